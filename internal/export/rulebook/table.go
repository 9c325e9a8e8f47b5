package rulebook

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mattn/go-runewidth"

	"github.com/gearc-dev/gearc/internal/export/catalog"
	"github.com/gearc-dev/gearc/internal/num"
)

// Widths, in characters.
const (
	pageWidth = 122 // of a table, which is what a letter page holds in a rulebook's type
	wrapWidth = 36  // of a column; a longer cell wraps
	gutter    = 2
	indent    = 2 // of a nested row
)

// measure ignores the locale, which would make the output differ between machines.
var measure = &runewidth.Condition{StrictEmojiNeutral: true}

// table has a row for each record, and under it those that it holds. The first column is the names.
type table struct {
	title   string
	columns []*column
	rows    []row
}

type column struct {
	*catalog.Column
	width  int
	nested bool // only nested rows fill it
}

type row struct {
	depth int
	cells []string // one for each column
}

func fullTitle(c *catalog.Column) string {
	if c.Group == "" {
		return c.Title
	}
	return c.Group + ": " + c.Title
}

// legendTitle names a whole struct if its parts have no documentation of their own.
func (t *table) legendTitle(c *column) string {
	if c.Group != "" && slices.ContainsFunc(t.columns, func(other *column) bool { return other != c && other.Group == c.Group && other.Doc == c.Doc }) {
		return c.Group
	}
	return fullTitle(c.Column)
}

type placedRow struct {
	*catalog.Row
	depth int
}

func flatten(all []placedRow, rows []*catalog.Row, depth int) []placedRow {
	for _, r := range rows {
		all = flatten(append(all, placedRow{r, depth}), r.Nested, depth+1)
	}
	return all
}

// tabulate puts rows and all that they hold in one table, however wide.
func tabulate(title string, rows []*catalog.Row) *table {
	all := flatten(nil, rows, 0)
	t := &table{title: title, columns: []*column{{Column: &catalog.Column{Title: "Name"}}}}
	var sources []*catalog.Table
	bySource := map[*catalog.Table][]placedRow{}
	for _, r := range all {
		if bySource[r.Table] == nil {
			sources = append(sources, r.Table)
		}
		bySource[r.Table] = append(bySource[r.Table], r)
	}
	places := map[*catalog.Column]int{}
	mixed := map[*catalog.Table]bool{}
	for _, source := range sources {
		own := bySource[source]
		mixed[source] = slices.ContainsFunc(own, func(r placedRow) bool { return r.Record.Type() != own[0].Record.Type() })
		for i, c := range source.Columns {
			if slices.ContainsFunc(own, func(r placedRow) bool { return tells(r.Cells[i]) }) {
				places[c] = t.place(c, own[0].depth > 0)
			}
		}
	}
	for _, r := range all {
		t.addRow(r, places, mixed[r.Table])
	}
	t.measureColumns()
	return t
}

// tells reports whether a cell is reason enough to print its column.
func tells(cell catalog.Cell) bool {
	n, isNumber := cell.Value.(num.Num)
	return cell.Text != "" && (!isNumber || n.Sign() != 0)
}

// place returns the position of a column. An item and what it holds share those of one name.
func (t *table) place(c *catalog.Column, nested bool) int {
	if i := slices.IndexFunc(t.columns, func(other *column) bool { return other.Key == c.Key }); i >= 0 {
		return i
	}
	t.columns = append(t.columns, &column{Column: c, nested: nested})
	return len(t.columns) - 1
}

// addRow writes a dash where a row has no value, and nothing where the column is not about it.
func (t *table) addRow(r placedRow, places map[*catalog.Column]int, withKind bool) {
	cells := make([]string, len(t.columns))
	cells[0] = oneLine(r.Name)
	if kind := catalog.Title(r.Record.Type().Kind); withKind && !strings.EqualFold(kind, r.Name) {
		cells[0] += " (" + strings.ToLower(kind) + ")"
	}
	for i, cell := range r.Cells {
		at, shown := places[r.Table.Columns[i]]
		if !shown {
			continue
		}
		if text := oneLine(cell.Text); text != "" || cells[at] == "" {
			cells[at] = cmp.Or(text, dash)
		}
	}
	t.rows = append(t.rows, row{r.depth, cells})
}

const dash = "—"

func (t *table) measureColumns() {
	for i, c := range t.columns {
		for word := range strings.FieldsSeq(c.Title) { // a header wraps sooner than widen its column
			c.width = max(c.width, measure.StringWidth(word))
		}
		for _, r := range t.rows {
			c.width = max(c.width, min(wrapWidth, r.width(i)))
		}
	}
}

func (r row) width(cell int) int {
	if cell == 0 {
		return indent*r.depth + measure.StringWidth(r.cells[0])
	}
	return measure.StringWidth(r.cells[cell])
}

// span returns the width of some columns side by side.
func span(columns []*column) (width int) {
	for _, c := range columns {
		width += c.width + gutter
	}
	return width
}
