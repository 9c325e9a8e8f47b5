package table

import (
	"iter"
	"slices"
	"strings"

	"github.com/gearc-dev/gearc/internal/diag"
	"github.com/gearc-dev/gearc/internal/source"
)

// flattener lays JSON objects out as rows.
type flattener struct {
	*reader
	file    *source.File
	columns map[tableKey]int
	failed  bool
}

type tableKey struct {
	table *Table
	path  string
}

func (f *flattener) span(c Cell) source.Span {
	return source.Span{File: f.file, Start: c.Start, End: c.End}
}

func (f *flattener) addTable(name string, list Cell, objects iter.Seq[jsonValue]) {
	if !f.wants(name) {
		return
	}
	t := &Table{Name: name, File: f.file, Header: f.file.Span(int(list.Start), int(list.Start)+1)}
	if f.addObjects(t, objects, 0); len(t.Rows) > 0 {
		f.book.Tables = append(f.book.Tables, t)
	}
}

func (f *flattener) addObjects(t *Table, objects iter.Seq[jsonValue], owner int) {
	for object := range objects {
		if f.failed {
			return
		}
		if object.opens != '{' {
			f.diags.Errorf(diag.BadRow, f.span(object.Cell), "this is not an object, so it cannot be a row").
				Hintf("write each item like `{\"name\": \"Rope\", \"weight\": 5}`")
			f.failed = true
			return
		}
		t.Rows = append(t.Rows, Row{Start: object.Start, End: object.End, Owner: owner, Cells: make([]Cell, 0, len(object.parts))})
		f.addMembers(t, "", &object)
	}
}

// addMembers puts what an object holds in the table's last row.
func (f *flattener) addMembers(t *Table, prefix string, object *jsonValue) {
	for i := range object.parts {
		member := &object.parts[i]
		path := prefix + member.key.Text
		switch member.opens {
		case '{':
			if cell, ok := f.condense(path, member); ok {
				f.set(t, path, member.key, cell)
			}
			f.addMembers(t, path+".", member)
		case '[':
			f.addList(t, path, member)
		default:
			f.set(t, path, member.key, member.Cell)
		}
	}
}

func (f *flattener) addList(t *Table, path string, list *jsonValue) {
	items := make([]Cell, 0, len(list.parts))
	texts := make([]string, 0, len(list.parts))
	for _, part := range list.parts {
		item := part.Cell
		switch part.opens {
		case '{':
			if item, _ = f.condense(path, &part); item.Text == "" || len(part.parts) > 0 {
				f.addObjects(f.inner(t, path, list.key), slices.Values(list.parts), len(t.Rows)-1)
				return
			}
		case '[':
			item.Text = f.span(item).Text()
		}
		items, texts = append(items, item), append(texts, item.Text)
	}
	f.set(t, path, list.key, Cell{Text: strings.Join(texts, ", "), Items: &items, Start: list.Start, End: list.End})
}

func (f *flattener) inner(t *Table, path string, key Cell) *Table {
	at := slices.IndexFunc(t.Inner, func(inner *Table) bool { return inner.Name == path })
	if at < 0 {
		at = len(t.Inner)
		t.Inner = append(t.Inner, &Table{Name: path, File: f.file, Header: f.span(key)})
	}
	return t.Inner[at]
}

func (f *flattener) set(t *Table, path string, key, cell Cell) {
	column, known := f.columns[tableKey{t, path}]
	if !known {
		column = len(t.Columns)
		f.columns[tableKey{t, path}] = column
		t.Columns = append(t.Columns, Column{Span: f.span(key), Title: path})
	}
	row := &t.Rows[len(t.Rows)-1]
	if f.failed = f.failed || !f.spend(max(0, column+1-len(row.Cells)), len(t.Columns), f.span(key)); f.failed {
		return
	}
	for len(row.Cells) <= column {
		row.Cells = append(row.Cells, Cell{Start: row.Start, End: row.Start})
	}
	if earlier := row.Cells[column]; earlier.End > earlier.Start {
		f.diags.Errorf(diag.DuplicateColumn, f.span(key), "this object has `%s` twice", path).Seef(f.span(earlier), "here is its first value")
	}
	row.Cells[column] = cell
}

// condense turns into one cell the members of an object that spell one value:
// an amount and its unit, the parts of a roll, or a link to another entry of a
// web service. It takes those members out of the object.
func (f *flattener) condense(path string, object *jsonValue) (Cell, bool) {
	cell := Cell{Start: object.Start, End: object.End}
	var used []*jsonValue
	if amount, unit := object.find("quantity", "amount", "value"), object.find("unit", "units", "currency"); isNumber(amount) && isScalar(unit) {
		cell.Text, cell.Form, used = tidy(amount.Text+" "+unit.Text), Number, []*jsonValue{amount, unit}
	} else if sides := object.find("die", "sides", "faces"); isNumber(sides) || isScalar(sides) && sides.Text == "" {
		cell.Text, used = roll(object, sides)
		f.noteOnce("`" + path + "` has the parts of a roll, which are read as dice")
	} else if id, link := object.find("index", "id", "slug"), object.find("url", "href"); isScalar(id) && isScalar(link) {
		if used = []*jsonValue{id, link}; object.find("name") != nil {
			used = append(used, object.find("name"))
		}
		if len(used) < len(object.parts) {
			return cell, false
		}
		cell.Text = id.Text
		f.noteOnce("`" + path + "` links to an entry elsewhere: its `" + id.key.Text + "` is kept, and the entry's name and address are left out")
	}
	if len(used) == 0 {
		return cell, false
	}
	var rest []jsonValue
	for i := range object.parts {
		if !slices.Contains(used, &object.parts[i]) {
			rest = append(rest, object.parts[i])
		}
	}
	object.parts = rest
	return cell, true
}

// roll writes dice notation from a count, a number of sides and a modifier.
func roll(object, sides *jsonValue) (notation string, used []*jsonValue) {
	count, modifier := "1", "0"
	if part := object.find("numdice", "count", "number", "dice"); isNumber(part) {
		count, used = part.Text, append(used, part)
	}
	if part := object.find("modifier", "bonus", "mod"); isNumber(part) {
		modifier, used = part.Text, append(used, part)
	}
	switch {
	case count == "0" || sides.Text == "" && count == "1":
		notation = modifier
	case modifier == "0":
		notation = count + "d" + sides.Text
	default:
		notation = count + "d" + sides.Text + strings.Replace("+"+modifier, "+-", "-", 1)
	}
	return notation, append(used, sides)
}

func isScalar(v *jsonValue) bool { return v != nil && v.opens == 0 }
func isNumber(v *jsonValue) bool { return v != nil && v.Form == Number }

func (r *reader) noteOnce(note string) {
	if !slices.Contains(r.book.Notes, note) {
		r.book.Notes = append(r.book.Notes, note)
	}
}
