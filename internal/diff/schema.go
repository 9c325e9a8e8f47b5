package diff

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gearc-dev/gearc/internal/num"
	"github.com/gearc-dev/gearc/internal/types"
	"github.com/gearc-dev/gearc/internal/unit"
)

func (c comparison) manifests() {
	a, b := c.before.Program().Root().Manifest, c.after.Program().Root().Manifest
	c.note(Change{Section: Pack, ID: "name"}, a.Name, b.Name)
	c.note(Change{Section: Pack, ID: "version"}, a.Version, b.Version)
	c.note(Change{Section: Pack, ID: "title"}, a.Title, b.Title)
	c.note(Change{Section: Pack, ID: "license"}, a.License, b.License)
	c.note(Change{Section: Pack, ID: "credits"}, strings.Join(c.before.Program().Credits(), "; "), strings.Join(c.after.Program().Credits(), "; "))
}

func (c comparison) units() {
	a, b := c.before.units(), c.after.units()
	for _, dimension := range keys(a.Bases, b.Bases) {
		if from, to := a.Bases[dimension], b.Bases[dimension]; from != nil && to != nil {
			c.note(Change{Section: Units, ID: string(dimension), Field: "base", Breaking: true}, from.Name, to.Name)
		}
	}
	size := func(table *unit.Table, u *unit.Unit) string {
		if u == nil {
			return ""
		}
		return u.Size.String() + " " + table.Bases[u.Dimension].Name
	}
	for _, name := range keys(a.Units, b.Units) {
		from, to := a.Units[name], b.Units[name]
		if from == nil || to == nil || from.Dimension != to.Dimension || !c.sameAmount(from.Size, to.Size, from.Dimension) {
			c.note(Change{Section: Units, ID: name}, size(a, from), size(b, to))
		}
	}
}

// sameAmount lets 1 lb equal 0.45359237 kg where the base has changed.
func (c comparison) sameAmount(before, after num.Num, dimension unit.Dimension) bool {
	if base := c.before.units().Bases[dimension]; base != nil {
		now := c.after.units().Units[base.Name]
		if now == nil || now.Dimension != dimension {
			return false
		}
		before = before.Mul(now.Size)
	}
	return before.Cmp(after) == 0
}

// outline is what a consumer relies on: the types of the fields of each kind, by
// their paths, and the values of each enum.
type outline struct {
	kinds map[string]map[string]string
	enums map[string][]string
}

func outlineOf(s Side) outline {
	o := outline{map[string]map[string]string{}, map[string][]string{}}
	schema := s.Program().Schema
	for _, kind := range schema.Records {
		if kind.Kind == "" && kind != schema.Entry {
			continue
		}
		fields := map[string]string{}
		for _, member := range s.Members(kind) {
			if member.Stored() {
				o.add(fields, member.Name, member.Type)
			}
		}
		o.kinds[cmp.Or(kind.Kind, kind.Name)] = fields
	}
	return o
}

func (o outline) add(fields map[string]string, path string, t types.Type) {
	fields[path] = t.String()
	for t = types.Required(t); ; {
		switch inner := t.(type) {
		case types.List:
			t = types.Required(inner.Elem)
			continue
		case *types.Enum:
			o.enums[inner.Name] = inner.Values
		case *types.Struct:
			fields[path] = strings.Replace(fields[path], inner.String(), "struct", 1) // its fields speak for it
			for _, field := range inner.Fields {
				o.add(fields, path+"."+field.Name, field.Type)
			}
		}
		return
	}
}

func (c comparison) types() {
	a, b := outlineOf(c.before), outlineOf(c.after)
	for _, name := range keys(a.enums, b.enums) {
		if from, to := a.enums[name], b.enums[name]; from != nil && to != nil {
			if lost, gained := without(from, to), without(to, from); len(lost)+len(gained) > 0 {
				c.note(Change{Section: Types, ID: name, Lost: lost, Gained: gained, Breaking: len(lost) > 0}, strings.Join(from, " | "), strings.Join(to, " | "))
			}
		}
	}
	// One line of a schema can change a field of many kinds, which is one change here too.
	type retyping struct{ path, from, to string }
	var order []retyping
	kindsOf := map[retyping][]string{}
	for _, kind := range keys(a.kinds, b.kinds) {
		from, to := a.kinds[kind], b.kinds[kind]
		if from == nil || to == nil {
			c.note(Change{Section: Types, ID: kind, Breaking: true}, textIf(from != nil, "kind"), textIf(to != nil, "kind"))
			continue
		}
		for _, path := range keys(from, to) {
			r := retyping{path, from[path], to[path]}
			if kindsOf[r] = append(kindsOf[r], kind); len(kindsOf[r]) == 1 {
				order = append(order, r)
			}
		}
	}
	slices.SortStableFunc(order, func(a, b retyping) int { return cmp.Compare(a.path, b.path) })
	for _, r := range order {
		c.note(Change{Section: Fields, ID: r.path, Kinds: kindsOf[r], Breaking: breaks(r.from, r.to)}, r.from, r.to)
	}
}

// breaks reports whether a reader of one type may fail on the other. One that
// allowed for none does not mind that there always is a value.
func breaks(from, to string) bool { return from != to+"?" }

func textIf(present bool, text string) string {
	if present {
		return text
	}
	return ""
}
