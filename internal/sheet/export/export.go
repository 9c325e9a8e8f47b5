// Package export lays a build's records out as tables, one for each kind, and
// writes them as CSV or as a workbook. Package sheet reads them back unchanged.
//
// A nested record is a row under its parent's, so that one table holds all of
// an item and keeps the order of its strike modes.
package export

import (
	"fmt"
	"maps"
	"slices"

	"github.com/gearc-dev/gearc/internal/diag"
	"github.com/gearc-dev/gearc/internal/model"
	"github.com/gearc-dev/gearc/internal/types"
	"github.com/gearc-dev/gearc/internal/value"
)

// Table is the records of one kind.
type Table struct {
	Kind    string
	columns []*column
	rows    int
}

type columnKey struct {
	name    string
	derived bool
}

type builder struct {
	*Table
	world model.World
	index map[columnKey]*column
	seen  map[*types.Record]bool // the kinds that have their columns
}

// Tables returns a table for each kind that has records, by name, and what is
// left out. The world must be verified.
func Tables(world model.World) (tables []*Table, notes []string) {
	byName := map[string]*types.Record{}
	loadouts := 0
	for _, r := range world.Records() {
		if r.Type() == world.Program().Schema.Loadout {
			loadouts++
		} else {
			byName[r.Type().Kind] = r.Type()
		}
	}
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		tables = append(tables, TableOf(world, byName[name]))
	}
	if loadouts > 0 {
		notes = append(notes, fmt.Sprintf("sheets hold no loadouts, so this leaves out %s", diag.Plural(loadouts, "loadout")))
	}
	return tables, notes
}

// TableOf returns the table of one kind's top-level records.
func TableOf(world model.World, kind *types.Record) *Table {
	b := &builder{Table: &Table{Kind: kind.Kind}, world: world, index: map[columnKey]*column{}, seen: map[*types.Record]bool{}}
	for _, name := range []string{"id", "kind", "parent", "name"} {
		b.column(name, false)
	}
	b.addColumns(kind)
	for _, r := range world.Records() {
		if r.Type() == kind {
			b.addRow(r, "")
		}
	}
	if len(b.column("parent", false).cells) == 0 {
		b.columns = slices.DeleteFunc(b.columns, func(c *column) bool { return c.name == "parent" })
	}
	// What a designer edits comes first.
	slices.SortStableFunc(b.columns, func(a, b *column) int { return rank(a) - rank(b) })
	for _, c := range b.columns {
		c.chooseUnit(world.Program().Root().Units)
	}
	return b.Table
}

func rank(c *column) int {
	switch {
	case c.derived:
		return 2
	case c.name == "description":
		return 1
	}
	return 0
}

func (b *builder) column(name string, derived bool) *column {
	key := columnKey{name, derived}
	if b.index[key] == nil {
		b.index[key] = &column{name: name, derived: derived}
		b.columns = append(b.columns, b.index[key])
	}
	return b.index[key]
}

// addColumns gives a column to each field of a kind, even one that no record fills.
func (b *builder) addColumns(kind *types.Record) {
	var add func(name string, t types.Type)
	add = func(name string, t types.Type) {
		group, isStruct := types.Required(t).(*types.Struct)
		if !isStruct {
			b.column(name, false).admit(t)
			return
		}
		for _, f := range group.Fields {
			add(name+"."+f.Name, f.Type)
		}
	}
	for _, f := range kind.Fields {
		if !f.Nested && f.Name != "kind" {
			add(f.Name, f.Type)
		}
	}
	b.seen[kind] = true
}

func (b *builder) addRow(r value.Record, parent string) {
	if !b.seen[r.Type()] {
		b.addColumns(r.Type())
	}
	b.rows++
	path := r.ID()
	if parent != "" {
		b.set("parent", false, datum{parent, types.Text})
		path = parent + "." + path
	}
	b.set("id", false, datum{r.ID(), types.Text})
	b.set("kind", false, datum{r.Type().Kind, types.Text})
	var nested value.List
	for _, m := range b.world.Members(r.Type()) {
		v, _ := r.Get(m.Name) // the world is verified
		switch {
		case m.Name == "id" || m.Name == "kind":
		case m.Field != nil && m.Field.Nested:
			records, _ := v.(value.List)
			nested = append(nested, records...)
		case m.Field != nil:
			b.setField(m.Name, m.Field, m.Rule != nil, v)
		case m.Rule.Report == nil:
			if m.Stored() && v != nil {
				b.setDerived(m.Name, datum{v, m.Type})
			}
			if b.overrides(r, m.Name) {
				b.set(m.Name, false, datum{v, m.Type})
				b.column(m.Name, false).overrides = true
			}
		}
	}
	for _, inner := range nested {
		b.addRow(inner.(value.Record), path)
	}
}

// overrides reports whether a record has its own value for a derived field, which reading could not derive again.
func (b *builder) overrides(r value.Record, member string) bool {
	return slices.ContainsFunc(b.world.History(r, member), func(step model.Step) bool {
		return step.Rule == nil && (step.Owner != nil || step.Change != nil)
	})
}

// setField leaves a cell empty only where reading it so gives the same value.
func (b *builder) setField(name string, f *types.Field, hasRule bool, v value.Value) {
	defaults, _ := f.Default.([]any)
	switch v := v.(type) {
	case nil:
		if !hasRule && f.Default == nil {
			return
		}
	case value.List:
		if len(v) == 0 && !hasRule && len(defaults) == 0 && !types.IsOptional(f.Type) {
			return
		}
	case *value.Struct:
		for i, part := range v.Type.Fields {
			b.setField(name+"."+part.Name, part, false, v.Fields[i])
		}
		return
	}
	b.set(name, false, datum{v, f.Type})
}

func (b *builder) setDerived(name string, d datum) {
	group, isStruct := d.value.(*value.Struct)
	if !isStruct {
		b.set(name, true, d)
		return
	}
	for i, part := range group.Type.Fields {
		if group.Fields[i] != nil {
			b.setDerived(name+"."+part.Name, datum{group.Fields[i], part.Type})
		}
	}
}

func (b *builder) set(name string, derived bool, d datum) {
	c := b.column(name, derived)
	c.admit(d.typ)
	c.cells = append(c.cells, make([]datum, b.rows-len(c.cells))...)
	c.cells[b.rows-1] = d
}
