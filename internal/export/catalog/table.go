package catalog

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"github.com/gearc-dev/gearc/internal/model"
	"github.com/gearc-dev/gearc/internal/types"
	"github.com/gearc-dev/gearc/internal/value"
)

// Table is the records of one kind, or all those that its records hold in one field.
type Table struct {
	Key     string // the kind's word, or the field's name
	Title   string
	Doc     string
	Type    *types.Record
	Columns []*Column // those that some row fills; a row's name and description are not among them
	Rows    []*Row    // by name or, if nested, owner after owner in the order written
	Nested  []*Table  // one for each field that holds records; entries within entries share a table

	owner *Table
}

// Column is a field, a derived field or one part of a struct.
type Column struct {
	Key     string // "protection.blunt"
	Group   string // "Protection"; empty outside a struct
	Title   string // "Blunt"
	Doc     string
	Type    types.Type // never optional
	Derived bool
	Core    bool // a field that every pack has
}

// Numeric reports whether the column holds numbers or quantities.
func (c *Column) Numeric() bool {
	_, ok := c.Type.(types.Number)
	return ok
}

// Row is a record or an entry.
type Row struct {
	Record      value.Record
	Table       *Table
	Name        string
	Description string
	Cells       []Cell // one for each of its table's columns
	Nested      []*Row // the records that it holds, field after field
}

// Cell is a value and how it reads. None, false and [] have no Text.
type Cell struct {
	Value value.Value
	Text  string
}

type columnKey struct {
	table *Table
	key   string
	typ   types.Type // two nested kinds may each have a field of one name
}

type layout struct {
	world   model.World
	printer *Printer
	places  map[columnKey]int
}

func layOut(world model.World, printer *Printer, kind *types.Record, records []value.Record) *Table {
	l := layout{world, printer, map[columnKey]int{}}
	table := &Table{Key: kind.Kind, Title: printer.Title(kind.Kind), Doc: kind.Doc, Type: kind}
	l.addColumns(table)
	for _, r := range sortedByName(records) {
		l.addRow(table, r)
	}
	table.dropEmptyColumns()
	return table
}

// sortedByName puts "Épée" among the Es, and "Bow 40" before "Bow 100".
func sortedByName(records []value.Record) []value.Record {
	collator, buffer := collate.New(language.Und, collate.Numeric), &collate.Buffer{}
	keys := make(map[value.Record][]byte, len(records))
	for _, r := range records {
		keys[r] = collator.KeyFromString(buffer, strings.TrimSpace(Name(r)))
	}
	return slices.SortedStableFunc(slices.Values(records), func(a, b value.Record) int { return bytes.Compare(keys[a], keys[b]) })
}

// shown reports whether a member has a column: a row tells the others in its own way.
func (l layout) shown(t *Table, m model.Member) bool {
	switch {
	case !m.Stored() || m.Field != nil && m.Field.Nested:
		return false
	case t.Type == l.world.Program().Schema.Entry:
		return m.Name != "item"
	case t.Type.Kind == "location" && m.Name == "shape": // is for drawing
		return false
	}
	return !slices.Contains([]string{"id", "kind", "name", "description"}, m.Name)
}

// addColumns goes by the schema, so that the order does not depend on the records.
func (l layout) addColumns(t *Table) {
	for _, kind := range l.world.Program().Schema.Kinds(t.Type) {
		for _, m := range l.world.Members(kind) {
			if !l.shown(t, m) {
				continue
			}
			column := Column{Key: m.Name, Title: l.printer.Title(m.Name), Type: m.Type, Derived: m.Field == nil}
			if m.Field != nil {
				column.Doc, column.Core = m.Field.Doc, m.Field.Pack == 0
			}
			if column.Doc == "" && m.Rule != nil {
				column.Doc = m.Rule.Doc
			}
			l.addColumn(t, column)
		}
	}
}

func (l layout) addColumn(t *Table, c Column) {
	c.Type = types.Required(c.Type)
	if group, isStruct := c.Type.(*types.Struct); isStruct {
		for _, f := range group.Fields {
			l.addColumn(t, Column{c.Key + "." + f.Name, l.printer.Title(c.Key), l.printer.Title(f.Name), cmp.Or(f.Doc, c.Doc), f.Type, c.Derived, c.Core})
		}
		return
	}
	key := columnKey{t, c.Key, c.Type}
	if _, has := l.places[key]; !has {
		l.places[key] = len(t.Columns)
		t.Columns = append(t.Columns, &c)
	}
}

func (l layout) addRow(t *Table, r value.Record) *Row {
	row := &Row{Record: r, Table: t, Name: Name(r), Cells: make([]Cell, len(t.Columns))}
	t.Rows = append(t.Rows, row)
	for _, m := range l.world.Members(r.Type()) {
		if !m.Stored() {
			continue
		}
		switch v, _ := r.Get(m.Name); { // the world is verified
		case l.shown(t, m):
			l.fill(row, m.Name, v, m.Type)
		case m.Name == "description":
			row.Description, _ = v.(string)
		case m.Field != nil && m.Field.Nested:
			held, _ := v.(value.List)
			for _, inner := range held {
				row.Nested = append(row.Nested, l.addRow(l.tableFor(t, m.Field), inner.(value.Record)))
			}
		}
	}
	return row
}

func (l layout) fill(row *Row, key string, v value.Value, t types.Type) {
	switch v := v.(type) {
	case nil:
	case *value.Struct:
		for _, f := range types.Required(t).(*types.Struct).Fields {
			l.fill(row, key+"."+f.Name, v.Fields[v.Type.Index(f.Name)], f.Type)
		}
	default:
		cell := Cell{Value: v}
		if list, isList := v.(value.List); v != false && (!isList || len(list) > 0) {
			cell.Text = l.printer.Text(v, t)
		}
		row.Cells[l.places[columnKey{row.Table, key, types.Required(t)}]] = cell
	}
}

// tableFor returns the table of the records that those of owner hold in a field.
func (l layout) tableFor(owner *Table, f *types.Field) *Table {
	if owner.owner != nil && owner.Type == f.Holds() {
		return owner
	}
	for _, t := range owner.Nested {
		if t.Key == f.Name && t.Type == f.Holds() {
			return t
		}
	}
	t := &Table{Key: f.Name, Title: Title(f.Name), Doc: f.Doc, Type: f.Holds(), owner: owner}
	l.addColumns(t)
	owner.Nested = append(owner.Nested, t)
	return t
}

func (t *Table) dropEmptyColumns() {
	filled := make([]bool, len(t.Columns))
	for i := range filled {
		filled[i] = slices.ContainsFunc(t.Rows, func(r *Row) bool { return r.Cells[i].Text != "" })
	}
	t.Columns = keep(t.Columns, filled)
	for _, row := range t.Rows {
		row.Cells = keep(row.Cells, filled)
	}
	for _, nested := range t.Nested {
		nested.dropEmptyColumns()
	}
}

func keep[T any](all []T, wanted []bool) []T {
	kept := all[:0]
	for i, one := range all {
		if wanted[i] {
			kept = append(kept, one)
		}
	}
	return kept
}
