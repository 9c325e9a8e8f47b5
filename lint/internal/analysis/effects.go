package analysis

import (
	"maps"
	"slices"

	"github.com/gearc-dev/gearc/internal/model"
	"github.com/gearc-dev/gearc/internal/program"
	"github.com/gearc-dev/gearc/internal/types"
	"github.com/gearc-dev/gearc/internal/value"
)

// Effect is what is known of an edit's doing.
type Effect uint8

// The effects.
const (
	Unapplied Effect = iota // it reaches no record
	Idle                    // wherever it applies, the cell would end up the same without it
	Alters
)

// Effects finds out what some edits do, in every build that has them. A variant's
// edit that alters nothing alone is tried beside each other variant too.
func (p *Pass) Effects(edits map[*program.Edit]*program.Origin) map[*program.Edit]Effect {
	effects := map[*program.Edit]Effect{}
	pending := maps.Clone(edits)
	for build := range p.Builds() {
		p.observe(build, pending, effects)
	}
	for _, v := range p.Variants {
		for _, other := range p.Variants {
			if other == v || !slices.ContainsFunc(slices.Collect(maps.Values(pending)), func(o *program.Origin) bool { return o.Variant == v }) {
				continue
			}
			if build := p.With(v, other); build != nil {
				p.observe(build, pending, effects)
			}
		}
	}
	return effects
}

// observe follows the pending edits through a build, until each has altered something.
func (p *Pass) observe(build model.Build, pending map[*program.Edit]*program.Origin, effects map[*program.Edit]Effect) {
	members := map[program.Member]int{} // how many of this build's pending edits each has
	for edit, origin := range pending {
		if origin.Variant == nil || slices.Contains(build.Variants(), origin.Variant) {
			members[edit.Member]++
		}
	}
	for r := range RecordsOf(build, p.Layered(build)) {
		if len(members) == 0 {
			return
		}
		for member := range members {
			history := build.History(r.Record, p.Members.Name(member))
			for i, step := range history {
				if pending[step.Edit] == nil {
					continue
				}
				if effects[step.Edit] = Idle; alters(history, i) {
					effects[step.Edit] = Alters
					delete(pending, step.Edit)
					if members[member]--; members[member] == 0 {
						delete(members, member)
					}
				}
			}
		}
	}
}

func alters(history []model.Step, i int) bool {
	if slices.ContainsFunc(history[i+1:], func(later model.Step) bool { return later.Edit.Absolute() }) {
		return false
	}
	return i == 0 || !history[i-1].Known || !history[i].Known || !value.Equal(history[i-1].Value, history[i].Value)
}

// Layered returns the declarations whose cells may have more than one edit in a
// build. In a large catalog they are often few, and histories are costly.
func (p *Pass) Layered(build model.Build) []*program.Record {
	changed := map[*program.Record]bool{}
	var every []*types.Record
	for _, change := range build.Changes() {
		if changed[change.Record] = true; change.Every != nil {
			every = append(every, change.Every)
		}
	}
	reached := map[*types.Record]bool{}
	for _, kind := range p.Schema.Records {
		reached[kind] = slices.ContainsFunc(every, func(t *types.Record) bool {
			return kind.Is(t) || slices.ContainsFunc(kind.Fields, func(f *types.Field) bool { return f.Nested })
		})
	}
	var layered []*program.Record
	for _, r := range p.Declared() {
		if len(r.Parents) > 0 || changed[r] || reached[r.Type] || builds(r.Body) {
			layered = append(layered, r)
		}
	}
	return layered
}

// builds reports whether a body builds on an earlier value, or on a parent of something that it holds.
func builds(body *program.Body) bool {
	return body != nil && (slices.ContainsFunc(body.Edits, func(edit program.Edit) bool { return !edit.Absolute() }) ||
		slices.ContainsFunc(body.Nested, func(line *program.Nested) bool { return len(line.Parents) > 0 || builds(line.Body) }))
}

// Ancestors returns the records and templates that r inherits from, directly or not.
func Ancestors(r *program.Record) map[*program.Record]bool {
	ancestors := map[*program.Record]bool{}
	var visit func(r *program.Record)
	visit = func(r *program.Record) {
		for _, mention := range r.Parents {
			if parent := mention.In(r.Bindings); !ancestors[parent] {
				ancestors[parent] = true
				visit(parent)
			}
		}
	}
	visit(r)
	return ancestors
}

// Literal reports whether an expression is the same for every record in every build.
func Literal(e program.Expr) bool {
	switch e := program.Written(e).(type) {
	case *program.Const, *program.Ref:
		return true
	case *program.List, *program.Struct, *program.Unary, *program.Binary:
		return !slices.ContainsFunc(program.Operands(e), func(operand program.Expr) bool { return !Literal(operand) })
	}
	return false
}
