package rulebook

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mattn/go-runewidth"

	"github.com/gearc-dev/gearc/internal/export/catalog"
)

// Widths, in characters.
const (
	pageWidth = 114 // of a table, which is what a letter page holds in a rulebook's type
	wrapWidth = 36  // of a column; a longer cell wraps
	gutter    = 1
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
			if slices.ContainsFunc(own, func(r placedRow) bool { return r.Cells[i].Text != "" }) {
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

// split returns tables that each fit a page and start with the names. Short
// columns come before those that wrap, and a struct's or the nested rows' stay together.
func (t *table) split() []*table {
	if span(t.columns) <= pageWidth {
		return []*table{t}
	}
	room := pageWidth - span(t.columns[:1])
	var parts [][]*column
	for _, run := range runs(t.columns[1:], room) {
		fits := slices.IndexFunc(parts, func(part []*column) bool { return span(part)+span(run) <= room })
		if fits < 0 {
			fits, parts = len(parts), append(parts, nil)
		}
		parts[fits] = append(parts[fits], run...)
	}
	tables := make([]*table, len(parts))
	for i, part := range parts {
		tables[i] = t.only(part, i == 0)
	}
	return tables
}

// runs groups the columns that belong together, as far as they fit in room.
func runs(columns []*column, room int) [][]*column {
	var short, long [][]*column
	for len(columns) > 0 {
		first, n := columns[0], 1
		for n < len(columns) && span(columns[:n+1]) <= room && first.goesWith(columns[n]) {
			n++
		}
		if first.wraps() {
			long = append(long, columns[:n])
		} else {
			short = append(short, columns[:n])
		}
		columns = columns[n:]
	}
	return slices.Concat(short, long)
}

func (c *column) wraps() bool { return c.width >= wrapWidth }

func (c *column) goesWith(other *column) bool {
	return c.nested && other.nested || c.Group != "" && c.Group == other.Group || c.wraps() && other.wraps()
}

// only returns the names and some columns, for the rows that have something in
// them. The first part also has the rows that have nothing in any.
func (t *table) only(columns []*column, first bool) *table {
	part := &table{title: t.title, columns: slices.Concat(t.columns[:1], columns)}
	filled := func(cell string) bool { return cell != "" && cell != dash }
	wantedAbove := 0 // a wanted row further down is this deep, so its owners are wanted too
	for _, r := range slices.Backward(t.rows) {
		cells := make([]string, len(part.columns))
		for i, c := range part.columns {
			cells[i] = r.cells[slices.Index(t.columns, c)]
		}
		if r.depth < wantedAbove || slices.ContainsFunc(cells[1:], filled) ||
			first && (r.depth == 0 || !slices.ContainsFunc(r.cells[1:], filled)) {
			part.rows, wantedAbove = append(part.rows, row{r.depth, cells}), r.depth
		}
	}
	slices.Reverse(part.rows)
	return part
}
