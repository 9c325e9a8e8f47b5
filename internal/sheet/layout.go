package sheet

import (
	"slices"

	"github.com/gearc-dev/gearc/internal/diag"
	"github.com/gearc-dev/gearc/internal/num"
	"github.com/gearc-dev/gearc/internal/sheet/cell"
	"github.com/gearc-dev/gearc/internal/source"
	"github.com/gearc-dev/gearc/internal/syntax"
	"github.com/gearc-dev/gearc/internal/types"
	"github.com/gearc-dev/gearc/internal/unit"
)

// layout is how a table's columns fill one kind of record, or one struct.
type layout struct {
	slots  []*slot // in the schema's order
	strays []*column
	broken bool // a header is in error, so that a missing field is no news
}

// slot is a field that has a column or, if it is a struct, whose parts have.
type slot struct {
	field  *types.Field // without a Type if it is derived
	column *column
	unit   *unit.Unit // of the numbers that name none
	scale  num.Num    // by which the header multiplies them, or zero
	inner  *inner
	parts  []*slot
}

func (g *grid) layout(owner types.Type) *layout {
	if g.layouts[owner] != nil {
		return g.layouts[owner]
	}
	type match struct {
		*target
		slot
	}
	l, fields := &layout{}, g.fieldsOf(owner)
	var matches []match
	add := func(c *column, in *inner) {
		t, written := fields.findWithUnit(c)
		if t == nil {
			l.strays = append(l.strays, c)
			return
		}
		scale, written := cell.Scale(written)
		if u, ok := g.headerUnit(c, t, written); ok {
			if u == nil && written != "" { // a plain number counts whatever its header says
				scale = num.Num{}
			}
			matches = append(matches, match{t, slot{field: t.field(), column: c, unit: u, scale: scale, inner: in}})
		} else {
			l.broken = true
		}
	}
	for _, c := range g.columns {
		add(c, nil)
	}
	for _, in := range g.inners {
		add(&in.list, in)
	}
	slices.SortStableFunc(matches, func(a, b match) int { return a.order - b.order })
	for _, m := range matches {
		if other := place(&l.slots, m.path, &m.slot); other != nil && !areOneKey(other.column, m.column) {
			l.broken = true
			g.Diags.Errorf(diag.DuplicateColumn, m.column.Span, "`%s` and `%s` both set `%s`", other.column.Title, m.column.Title, m.name()).
				Seef(other.column.Span, "here is the other column").Hintf("rename or remove one of them")
		} else if other != nil {
			other.inner = m.inner
		}
	}
	g.layouts[owner] = l
	return l
}

// areOneKey reports whether two columns are one JSON key, which is an empty
// list in some objects and a list of objects in others.
func areOneKey(a, b *column) bool { return b.at < 0 && a.Title == b.Title }

// place puts a slot at the end of a path, or returns the one that is in its way.
func place(slots *[]*slot, path []*types.Field, s *slot) *slot {
	at := slices.IndexFunc(*slots, func(other *slot) bool { return other.field == path[0] })
	switch {
	case at < 0 && len(path) == 1:
		*slots = append(*slots, s)
		return nil
	case at < 0:
		at, *slots = len(*slots), append(*slots, &slot{field: path[0]})
	case len(path) == 1:
		return (*slots)[at]
	}
	return place(&(*slots)[at].parts, path[1:], s)
}

// dimensionOf returns what a field measures, or each element of it does.
func dimensionOf(t types.Type) unit.Dimension {
	switch t := types.Required(t).(type) {
	case types.List:
		return dimensionOf(t.Elem)
	case types.Number:
		return t.Dimension
	}
	return ""
}

// headerUnit returns the unit that a header gives to bare numbers, if any.
func (g *grid) headerUnit(c *column, t *target, written string) (*unit.Unit, bool) {
	dimension := dimensionOf(t.field().Type)
	switch {
	case t.field().Type == nil:
		return cell.FindUnit(g.Units, written, ""), true
	case dimension == "":
		return nil, true
	case written == "":
		if units := g.Units.Of(dimension); len(units) == 1 {
			return units[0], true
		}
		return nil, true
	}
	u, d := g.findUnit(written, dimension, c, c.Span)
	if d != nil {
		g.Diags.Add(d)
	}
	return u, d == nil
}

// body reads the cells of a row.
func (g *grid) body(rec *record) []syntax.Stmt {
	if rec.kind == nil {
		return nil
	}
	l := g.layout(rec.kind)
	body := make([]syntax.Stmt, 0, len(l.slots))
	at := rowReader{g, rec.row, rec.kind, rec.inherits()}
	for _, s := range l.slots {
		body = at.appendEdits(body, nil, s)
	}
	if !g.checkStrays(l, rec.row, rec.kind) || l.broken {
		body = append(body, &syntax.BadStmt{Span: rec.span()})
	}
	return body
}

// checkStrays reports the values of a row that no field can take.
func (g *grid) checkStrays(l *layout, row int, owner types.Type) (ok bool) {
	ok = true
	for _, c := range l.strays {
		var at source.Span
		if i := slices.IndexFunc(g.inners, func(in *inner) bool { return &in.list == c }); i >= 0 && len(g.inners[i].byOwner[row]) > 0 {
			at = c.Span
		} else if value := g.Rows[row].Cell(c.at); !cell.IsNothing(value.Text) {
			at = g.Span(value)
		} else {
			continue
		}
		if ok = false; !c.reported {
			c.reported = true
			g.reportStray(c, at, owner)
		}
	}
	return ok
}

func (g *grid) reportStray(c *column, value source.Span, owner types.Type) {
	wording, names := g.sheet.Wording, g.fieldsOf(owner).names()
	d := g.Diags.Errorf(diag.UnknownColumn, c.Span, "`%s` has no field for the column `%s`", owner, c.Title)
	if g.kindAt >= 0 {
		d.Span = value // the column may suit the other rows
	}
	field := "FIELD"
	if closest, ok := diag.Closest(c.header.Words, slices.Values(names)); ok {
		field = closest
		d.Hintf("did you mean `%s`? ", closest)
	} else if len(names) > 0 {
		d.Detailf("its fields are %s", diag.AllOf(names))
	}
	d.Hint += wording.Add(wording.Column(g.prefix+c.Title, field)) + ", or " + wording.Column(g.prefix+c.Title, "") + " to leave it out"
}

// rowReader reads one row.
type rowReader struct {
	*grid
	row      int
	kind     *types.Record
	inherits bool
}

// appendEdits adds the edits for one slot. The parts of a struct are written as
// one value, unless that would wipe the parts that a template gives.
func (r rowReader) appendEdits(body []syntax.Stmt, path []string, s *slot) []syntax.Stmt {
	if r.inherits && s.column == nil && !types.IsOptional(s.field.Type) {
		for _, part := range s.parts {
			body = r.appendEdits(body, append(slices.Clip(path), s.field.Name), part)
		}
		return body
	}
	value := r.slotValue(s)
	if value == nil {
		return body
	}
	edit := &syntax.Edit{Field: syntax.Ident{Span: value.Place(), Name: s.field.Name}, Value: value}
	for i := len(path) - 1; i >= 0; i-- {
		edit.Path = slices.Insert(edit.Path, 0, edit.Field)
		edit.Field.Name = path[i]
	}
	return append(body, edit)
}

// slotValue returns a slot's value in this row, or nil if it has none.
func (r rowReader) slotValue(s *slot) syntax.Expr {
	if s.inner != nil && len(s.inner.byOwner[r.row]) > 0 {
		return r.structList(s)
	}
	if s.column != nil {
		if value := r.cellValue(s, r.Rows[r.row].Cell(s.column.at)); value != nil {
			return value
		}
	}
	if value := r.structValue(s.parts); value != nil {
		return value
	}
	return nil
}

func (r rowReader) structValue(parts []*slot) *syntax.Struct {
	var value *syntax.Struct
	said := false // an unmarked box alone does not call a struct into being
	for _, part := range parts {
		x := r.slotValue(part)
		if x == nil {
			continue
		}
		at := x.Place()
		if value == nil {
			value = &syntax.Struct{Span: at, Fields: make([]syntax.StructField, 0, len(parts))}
		}
		said = said || at.End > at.Start
		value.Start, value.End = min(value.Start, at.Start), max(value.End, at.End)
		value.Fields = append(value.Fields, syntax.StructField{Name: syntax.Ident{Span: at, Name: part.field.Name}, Value: x})
	}
	if !said {
		return nil
	}
	return value
}

// structList reads the rows of an inner table. Those that are records are read on their own.
func (r rowReader) structList(s *slot) syntax.Expr {
	if s.field.Nested {
		return nil
	}
	rows := s.inner.byOwner[r.row]
	list := &syntax.List{Span: s.inner.RowSpan(&s.inner.Rows[rows[0]]).To(s.inner.RowSpan(&s.inner.Rows[rows[len(rows)-1]]))}
	of, _ := types.Required(s.field.Type).(types.List)
	if !isStruct(of.Elem) {
		return r.bad(s.column, diag.Errorf(diag.BadCell, list.Span, "`%s` cannot hold a list of objects", s.column.Title))
	}
	l := s.inner.layout(types.Required(of.Elem))
	for _, row := range rows {
		at := s.inner.RowSpan(&s.inner.Rows[row])
		var elem syntax.Expr = &syntax.Struct{Span: at}
		if value := (rowReader{grid: s.inner.grid, row: row, kind: r.kind}).structValue(l.slots); value != nil {
			elem = value
		}
		if !s.inner.checkStrays(l, row, types.Required(of.Elem)) || l.broken {
			elem = &syntax.BadExpr{Span: at}
		}
		list.Elems = append(list.Elems, elem)
	}
	return list
}
