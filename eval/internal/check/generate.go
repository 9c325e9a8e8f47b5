package check

import (
	"math/big"
	"slices"
	"strings"

	"github.com/gearc-dev/gearc/internal/diag"
	"github.com/gearc-dev/gearc/internal/limit"
	"github.com/gearc-dev/gearc/internal/program"
	"github.com/gearc-dev/gearc/internal/syntax"
	"github.com/gearc-dev/gearc/internal/types"
)

// looped is a declaration with `for`: the prototype of the records it makes, and
// the variables that their shared body can read.
type looped struct {
	prototype *program.Record
	variables []local
}

// generate runs each declaration with `for` once the ids that it lists exist,
// since one may list what another makes.
func (d *declarer) generate(waiting []*program.Record) {
	for len(waiting) > 0 {
		before := len(waiting)
		waiting = slices.DeleteFunc(waiting, func(prototype *program.Record) bool {
			ready := !slices.ContainsFunc(prototype.Decl.Loops, func(loop syntax.Loop) bool { return !d.resolvable(loop, prototype.Origin) })
			if ready {
				d.run(prototype)
			}
			return ready
		})
		if len(waiting) == before {
			d.run(waiting[0]) // to report what it lacks
			waiting = waiting[1:]
		}
	}
}

func (d *declarer) resolvable(loop syntax.Loop, from *program.Origin) bool {
	return d.enumWith(loop.Values) != nil ||
		!slices.ContainsFunc(loop.Values, func(id syntax.Ident) bool { return d.scope.find(id.Name, from) == nil })
}

func (d *declarer) run(prototype *program.Record) {
	decl := prototype.Decl
	lists := make([][]program.Binding, len(decl.Loops))
	variables := make([]local, len(decl.Loops))
	count := big.NewInt(1)
	for i, loop := range decl.Loops {
		var t types.Type
		if lists[i], t = d.loopValues(loop, prototype.Origin); t == nil {
			d.loseRecord(decl)
			return
		}
		if slices.ContainsFunc(variables, func(v local) bool { return v.Name == loop.Variable.Name }) {
			d.diags.Errorf(diag.BadLoop, loop.Variable.Span, "two loops use the name `%s`", loop.Variable.Name)
		}
		variables[i] = local{loop.Variable, t}
		d.sawLocal(loop.Variable.Span, variables[i])
		count.Mul(count, big.NewInt(int64(len(lists[i]))))
	}
	if count.Cmp(big.NewInt(limit.Records)) > 0 {
		size := &limit.Error{What: "records", Size: limit.Group(count.String()), Limit: limit.Records}
		d.diags.Errorf(diag.LimitExceeded, decl.Loops[0].To(decl.Loops[len(lists)-1].Span), "these loops make %v", size)
		d.loseRecord(decl)
		return
	}
	d.scope.loops = append(d.scope.loops, looped{prototype, variables})
	if n := int(count.Int64()); d.makeRoom(decl, n) {
		for i := range n {
			d.declare(instance(*prototype, lists, i))
		}
	}
}

// instance returns the nth combination of loop values as a record.
func instance(r program.Record, lists [][]program.Binding, n int) *program.Record {
	r.Bindings = make([]program.Binding, len(lists))
	words := make([]string, len(lists)+1)
	for i, list := range slices.Backward(lists) {
		r.Bindings[i], n = list[n%len(list)], n/len(list)
		words[i+1] = r.Bindings[i].Word
		// What is made from a variant's record belongs to that variant.
		if from := r.Bindings[i].Record; from != nil && from.Origin.Variant != nil && r.Origin.Standing() {
			r.Origin = from.Origin
		}
	}
	if words[0] = r.ID; r.ID == "" {
		words = words[1:]
	}
	r.ID = strings.Join(words, "_")
	return &r
}

// loopValues returns what a loop runs over, and their type; nil after an error.
func (d *declarer) loopValues(loop syntax.Loop, from *program.Origin) ([]program.Binding, types.Type) {
	if loop.Every.Name != "" {
		return d.everyValue(loop.Every, from)
	}
	var values []program.Binding
	var common types.Type = types.Nothing
	for _, id := range loop.Values {
		d.offerRecords(id, from, nil)
		r := d.scope.find(id.Name, from)
		if r == nil {
			if enum := d.enumWith(loop.Values); enum != nil {
				for _, word := range loop.Values {
					d.sawChoice(word, enum)
				}
				return words(names(loop.Values)), enum
			}
			d.unknownRecord(d.diags, id, from, nil)
			return nil, nil
		}
		d.sawRecord(id.Span, r)
		joined := types.Join(common, typeOfRecord(r))
		if joined == nil {
			d.diags.Errorf(diag.BadLoop, id.Span, "`%s` is %s, but what comes before it is %s", id.Name, describe(typeOfRecord(r)), describe(common))
			return nil, nil
		}
		values, common = append(values, program.Binding{Record: r, Word: r.ID}), joined
	}
	if len(values) == 0 {
		d.diags.Errorf(diag.BadLoop, loop.Span, "this list is empty, so the loop makes nothing")
		return nil, nil
	}
	return values, common
}

func (d *declarer) everyValue(name syntax.Ident, from *program.Origin) ([]program.Binding, types.Type) {
	switch t := d.everyType(d.diags, name).(type) {
	case *types.Enum:
		return words(t.Values), t
	case *types.Record:
		var values []program.Binding
		for in := d.scope; in != nil; in = in.outer {
			for _, r := range in.all {
				written := len(r.Bindings) == 0 && !r.Template && r.Replacement == nil && r.Origin.Test == nil
				if written && r.Type.Is(t) && (from.Test == nil || from.Sees(r.Origin)) {
					values = append(values, program.Binding{Record: r, Word: r.ID, Found: true})
				}
			}
		}
		return values, t
	}
	return nil, nil
}

// enumWith returns the only enum that has all these words, or nil.
func (c *Checker) enumWith(ids []syntax.Ident) *types.Enum {
	enums := slices.DeleteFunc(c.enums(), func(e *types.Enum) bool {
		return slices.ContainsFunc(ids, func(id syntax.Ident) bool { return !e.Has(id.Name) })
	})
	if len(enums) != 1 {
		return nil
	}
	return enums[0]
}

func names(ids []syntax.Ident) []string {
	texts := make([]string, len(ids))
	for i, id := range ids {
		texts[i] = id.Name
	}
	return texts
}

func words(texts []string) []program.Binding {
	bindings := make([]program.Binding, len(texts))
	for i, text := range texts {
		bindings[i].Word = text
	}
	return bindings
}
