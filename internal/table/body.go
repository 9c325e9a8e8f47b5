package table

import (
	"regexp"
	"slices"

	"github.com/gearc-dev/gearc/internal/diag"
)

// addRows gives a table those of the rows that hold an item.
func (r *reader) addRows(t *Table, header *Row, rows []Row) {
	t.Rows = make([]Row, 0, len(rows))
	sieve, shortest := r.newSieve(t, header, rows), 0
	if len(rows) > 1 {
		shortest = len(slices.MinFunc(rows, func(a, b Row) int { return len(a.Cells) - len(b.Cells) }).Cells)
	}
	for i := range rows {
		row := &rows[i]
		switch {
		case !sieve.keeps(i):
		case t.File.Sheet.Rendered:
			t.widen(row)
			t.Rows = append(t.Rows, *row)
		default:
			r.checkWidth(t, row, shortest)
			t.Rows = append(t.Rows, *row)
		}
	}
	r.book.Tables = append(r.book.Tables, t)
}

// widen gives a column to each cell beyond a workbook's header.
func (t *Table) widen(row *Row) {
	for i := len(t.Columns); i < len(row.Cells); i++ {
		t.Columns = append(t.Columns, Column{Span: t.Span(row.Cells[i])})
	}
}

var commaInCell = regexp.MustCompile(`\d,\d{3}\b|[^,"], [^",]`)

// checkWidth reports a line of text that has more cells than the header, where a
// separator inside a cell has pushed the rest to the right. If only blanks were
// pushed out, it takes a comma like that of `1,500` and other rows that are shorter.
func (r *reader) checkWidth(t *Table, row *Row, shortest int) {
	if len(row.Cells) <= len(t.Columns) {
		return
	}
	at := t.RowSpan(row)
	if i := slices.IndexFunc(row.Cells[len(t.Columns):], func(c Cell) bool { return c.Text != "" }); i >= 0 {
		at = t.Span(row.Cells[len(t.Columns)+i])
	} else if t.Separator != ',' || len(row.Cells) == shortest || !commaInCell.MatchString(at.Text()) {
		return
	}
	d := r.diags.Errorf(diag.BadRow, at, "this row has %d cells, but the header has %d", len(row.Cells), len(t.Columns)).
		Hintf("write `\\|` for a `|` inside a cell")
	if t.Separator != 0 {
		d.Hintf("put quotes around a cell that has a `%c` in it, or give the last column a header", t.Separator)
	}
}
