package html

import (
	"strings"

	"github.com/gearc-dev/gearc/internal/dice"
	"github.com/gearc-dev/gearc/internal/export/catalog"
	"github.com/gearc-dev/gearc/internal/num"
	"github.com/gearc-dev/gearc/internal/types"
	"github.com/gearc-dev/gearc/internal/value"
)

// columnKey is the same for a column in every build, so that a variant's cells line up with the base's.
type columnKey struct {
	section, table, key string
	typ                 types.Type
}

func (e *editor) addColumns(section string, table *catalog.Table, within string) {
	for _, c := range table.Columns {
		key := columnKey{section, table.Key, c.Key, c.Type}
		if _, has := e.columns[key]; !has {
			e.columns[key] = len(e.data.Columns)
			e.data.Columns = append(e.data.Columns, column{c.Title, c.Group, within, c.Doc, e.holds(table, c)})
		}
	}
	for _, nested := range table.Nested {
		e.addColumns(section, nested, nested.Title)
	}
}

// holds tells the script how to show, sort and filter a column.
func (e *editor) holds(table *catalog.Table, c *catalog.Column) string {
	_, isList := c.Type.(types.List)
	switch {
	case table.Type == e.world.Program().Schema.Entry && c.Key == "count":
		return "count"
	case (c.Key == flexible || c.Key == rigid) && e.body.isLocations(c.Type) && e.draws(table.Type):
		return "coverage"
	case c.Numeric():
		return "number"
	case c.Type == types.Dice:
		return "dice"
	case c.Type == types.Bool:
		return "flag"
	case c.Type == types.List{Elem: types.Dice}:
		return "rolls"
	case isList:
		return "list"
	}
	return "text"
}

func (e *editor) row(section string, r *catalog.Row) row {
	kind := r.Record.Type()
	made := row{ID: r.Record.Path(), Name: r.Name, Description: r.Description, Checks: e.firedChecks(r.Record, kind)}
	if kind == e.world.Program().Schema.Entry {
		made.Item = r.Record.ID()
	} else {
		made.Kind = strings.ReplaceAll(kind.Kind, "_", " ")
	}
	for i, c := range r.Table.Columns {
		if r.Cells[i].Text != "" {
			made.Cells = append(made.Cells, e.cell(e.columns[columnKey{section, r.Table.Key, c.Key, c.Type}], r.Cells[i], c.Type))
		}
	}
	for _, nested := range r.Nested {
		made.Nested = append(made.Nested, e.row(section, nested))
	}
	return made
}

func (e *editor) cell(column int, from catalog.Cell, t types.Type) cell {
	c := cell{Column: column, reading: reading{from.Text, e.size(from.Value)}}
	switch v := from.Value.(type) {
	case value.Record:
		c.Links = []string{v.Path()}
	case value.List:
		for _, elem := range v {
			c.Parts = append(c.Parts, e.printer.Text(elem, t.(types.List).Elem))
			if roll, isDice := elem.(dice.Dice); isDice {
				e.chart(roll)
			}
			if r, isRecord := elem.(value.Record); isRecord && e.data.Columns[column].Holds != "coverage" {
				c.Links = append(c.Links, r.Path())
			}
		}
	}
	return c
}

// size returns what a value is sorted and shaded by.
func (e *editor) size(v value.Value) float64 {
	switch v := v.(type) {
	case num.Num:
		return v.Float()
	case dice.Dice:
		if chart := e.chart(v); chart != nil {
			return chart.mean
		}
		return v.Lowest().Add(v.Highest()).Float() / 2
	}
	return 0
}
