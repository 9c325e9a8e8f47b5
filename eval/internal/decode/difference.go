package decode

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/gearc-dev/gearc/internal/diag"
	"github.com/gearc-dev/gearc/internal/jsontext"
	"github.com/gearc-dev/gearc/internal/model"
	"github.com/gearc-dev/gearc/internal/num"
	"github.com/gearc-dev/gearc/internal/types"
	"github.com/gearc-dev/gearc/internal/value"
)

// comparer finds where records in JSON differ from those of a world. Keys that
// it does not know are no difference.
type comparer struct {
	world model.World
	same  func(jsontext.Value, num.Num) bool
	// partial is for a loadout, of which only the derived figures that it does give count.
	partial bool
	found   []difference
}

type difference struct {
	has   jsontext.Value // Absent if it is left out of the object around it
	in    jsontext.Value
	name  string
	gives value.Value
	of    types.Type
}

func (d difference) edited(world model.World) *diag.Diagnostic {
	gives := value.Brief(d.gives, d.of, world.Program().Root().Units)
	if d.has.Kind() == jsontext.Absent {
		return disagrees(opening(d.in), fmt.Sprintf("this has no `%s`", d.name), gives)
	}
	return disagrees(d.has.Span, fmt.Sprintf("`%s` is %s", d.name, brief(d.has)), gives)
}

func (c *comparer) record(v jsontext.Value, r value.Record) {
	members := c.world.Members(r.Type())
	given := make([]jsontext.Value, len(members))
	for key, part := range v.Parts() {
		name := key.Unquoted()
		if i := slices.IndexFunc(members, func(m model.Member) bool { return m.Name == name }); i >= 0 {
			given[i] = part
		}
	}
	for i, m := range members {
		nested := m.Field != nil && m.Field.Nested
		if !m.Stored() || c.partial && (given[i].Kind() == jsontext.Absent || m.Field != nil && !nested) {
			continue
		}
		if cell, ok := r.Get(m.Name); ok && !c.equal(given[i], cell, nested) {
			c.found = append(c.found, difference{given[i], v, m.Name, cell, m.Type})
		}
	}
}

// equal compares one value. Of nested records it compares only the number, and notes their own differences.
func (c *comparer) equal(v jsontext.Value, cell value.Value, nested bool) bool {
	switch cell := cell.(type) {
	case nil:
		return v.Kind() == jsontext.Absent || v.Kind() == jsontext.Null
	case bool:
		return v.Text() == strconv.FormatBool(cell)
	case num.Num:
		return v.Kind() == jsontext.Number && c.same(v, cell)
	case value.List:
		return v.Kind() == jsontext.Array && slices.EqualFunc(v.Elements(), cell, func(v jsontext.Value, elem value.Value) bool { return c.equal(v, elem, nested) })
	case *value.Struct:
		for i, field := range cell.Type.Fields {
			if !c.equal(v.Get(field.Name), cell.Fields[i], false) {
				return false
			}
		}
		return v.Kind() == jsontext.Object
	case value.Record:
		if nested {
			c.record(v, cell)
			return v.Kind() == jsontext.Object
		}
	}
	return v.Kind() == jsontext.String && v.Unquoted() == value.Plain(cell)
}
