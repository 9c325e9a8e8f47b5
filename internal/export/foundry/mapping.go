package foundry

import (
	"cmp"
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/gearc-dev/gearc/internal/diag"
	"github.com/gearc-dev/gearc/internal/dice"
	"github.com/gearc-dev/gearc/internal/limit"
	"github.com/gearc-dev/gearc/internal/model"
	"github.com/gearc-dev/gearc/internal/num"
	"github.com/gearc-dev/gearc/internal/program"
	"github.com/gearc-dev/gearc/internal/source"
	"github.com/gearc-dev/gearc/internal/types"
	"github.com/gearc-dev/gearc/internal/value"
)

// object is a JSON object whose keys remember where they were set.
type object map[string]entry

type entry struct {
	value any // nil, a bool, a string, a json.Number, a []any or an object
	origin
}

// origin is a key in one rule of the mapping.
type origin struct {
	rule *program.Rule
	path string // such as "system.cost"
	at   source.Span
}

// mappingOf returns the rules that map a kind, each before those it outranks. For
// nil, they are the rules that describe the module.
func (e *exporter) mappingOf(kind *types.Record) []model.Member {
	mapping, known := e.mappings[kind]
	if known {
		return mapping
	}
	for _, m := range e.world.Members(kind) {
		if m.Rule == nil || !m.Rule.Mapping() {
			continue
		}
		if _, isStruct := types.Required(m.Type).(*types.Struct); isStruct {
			mapping = append(mapping, m)
		} else {
			e.errorf(m.Rule.Span, "`%s` is part of the mapping to Foundry, so it must be a struct", m.Rule.FullName()).
				Hintf("write `{ key: … }`, or give a helper a name that does not start with `%s`", program.MappingName)
		}
	}
	slices.SortFunc(mapping, func(a, b model.Member) int {
		return cmp.Or(slices.Compare(e.rank(b.Rule), e.rank(a.Rule)), cmp.Compare(a.Name, b.Name))
	})
	e.mappings[kind] = mapping
	return mapping
}

// rank is a total order that agrees with outranks.
func (e *exporter) rank(r *program.Rule) []int {
	depth := 0
	if r.On != nil {
		depth = len(r.On.Supers)
	}
	return []int{depth, slices.Index(e.world.Variants(), r.Origin.Variant), r.Origin.Pack.Number}
}

// outranks reports whether a is for a more specific type than b or else builds on it.
func outranks(a, b *program.Rule) bool {
	switch {
	case a.On != b.On:
		return a.On.Is(b.On)
	case a.Origin.Standing() != b.Origin.Standing():
		return b.Origin.Standing()
	}
	return a.Origin.Sees(b.Origin) && !b.Origin.Sees(a.Origin)
}

// fieldsOf merges what the rules of a mapping give for one record.
func (e *exporter) fieldsOf(r value.Record, mapping []model.Member) object {
	if len(e.open) == 0 {
		e.values = 0
	}
	e.open = append(e.open, r)
	merged := object{}
	for _, m := range mapping {
		v, ok := r.Get(m.Name)
		e.failed = e.failed || !ok
		if fields, ok := e.convert(v, m.Type, origin{rule: m.Rule, at: m.Rule.Span}).(object); ok {
			e.fill(merged, fields)
		}
	}
	e.open = e.open[:len(e.open)-1]
	return merged
}

// fill adds the keys of a later rule, which cannot outrank those that merged has.
func (e *exporter) fill(merged, later object) {
	for _, key := range slices.Sorted(maps.Keys(later)) {
		kept, taken := merged[key]
		next := later[key]
		keptInside, keptIsObject := kept.value.(object)
		nextInside, nextIsObject := next.value.(object)
		switch {
		case !taken:
			merged[key] = next
		case keptIsObject && nextIsObject:
			e.fill(keptInside, nextInside)
		case !outranks(kept.rule, next.rule) && !reflect.DeepEqual(plain(kept.value), plain(next.value)):
			e.errorf(next.at, "`%s` and `%s` both set `%s`, and neither is more specific", kept.rule.FullName(), next.rule.FullName(), next.path).
				Seef(kept.at, "also set here").Hintf("set it in only one of them")
		}
	}
}

// convert returns a value in the forms of an entry.
func (e *exporter) convert(v value.Value, t types.Type, from origin) any {
	if e.values++; e.values > limit.ListLength {
		e.errorf(e.open[0].Place(), "the document of `%s` would hold more than 1,000,000 values", e.open[0].Path())
		return nil
	}
	switch v := v.(type) {
	case num.Num:
		return e.number(v, t, from)
	case dice.Dice:
		return v.String()
	case value.List:
		elems := make([]any, len(v))
		for i, elem := range v {
			elems[i] = e.convert(elem, types.Required(t).(types.List).Elem, from)
		}
		return elems
	case *value.Struct:
		fields := object{}
		for i, field := range v.Type.Fields {
			inner := origin{from.rule, strings.TrimPrefix(from.path+"."+field.Name, "."), from.at}
			if v.Type.Name == "" && field.Span.File != nil {
				inner.at = field.Span
			}
			fields[field.Name] = entry{e.convert(v.Fields[i], field.Type, inner), inner}
		}
		return fields
	case value.Record:
		return e.embed(v, from)
	}
	return v
}

func (e *exporter) number(n num.Num, t types.Type, from origin) json.Number {
	if quantity, _ := types.Required(t).(types.Number); quantity.Dimension != "" {
		e.errorf(from.at, "`%s` is in units of %s, but Foundry takes plain numbers", from.path, quantity).
			Hintf("divide the quantity by one of the unit that the system counts it in, as in `weight / 1 lb`")
	}
	text, exact := n.AppendJSON(nil)
	if !exact {
		e.rounded[from.path] = true
	}
	return json.Number(text)
}

// embed returns what a record's own mapping gives, which is how one list can
// hold objects of several shapes.
func (e *exporter) embed(r value.Record, from origin) any {
	var d *diag.Diagnostic
	switch mapping := e.mappingOf(r.Type()); {
	case len(mapping) == 0:
		d = e.errorf(from.at, "`%s` holds the record `%s`, but there is no `rule %s.%s` to say what Foundry gets of it", from.path, r.Path(), r.Type(), program.MappingName)
	case slices.Contains(e.open, r):
		d = e.errorf(from.at, "`%s` would put `%s` inside itself", from.path, r.Path())
	case len(e.open) >= limit.Nesting:
		d = e.errorf(from.at, "`%s` nests records more than %d deep", from.path, limit.Nesting)
	default:
		e.mapped[r] = true
		return e.fieldsOf(r, mapping).setBy(from.rule)
	}
	d.Hintf("to refer to a record, give its `.id` or its `.name`")
	return nil
}

// setBy credits all the keys to the rule that embeds them.
func (o object) setBy(rule *program.Rule) object {
	for key, field := range o {
		if inside, ok := field.value.(object); ok {
			inside.setBy(rule)
		}
		field.rule = rule
		o[key] = field
	}
	return o
}

// plain returns an entry's value for encoding/json, without the keys that are none.
func plain(v any) any {
	switch v := v.(type) {
	case []any:
		elems := make([]any, len(v))
		for i, elem := range v {
			elems[i] = plain(elem)
		}
		return elems
	case object:
		fields := map[string]any{}
		for key, field := range v {
			if field.value != nil {
				fields[key] = plain(field.value)
			}
		}
		return fields
	}
	return v
}
