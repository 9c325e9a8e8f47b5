package table

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"github.com/gearc-dev/gearc/internal/diag"
	"github.com/gearc-dev/gearc/internal/source"
)

// addGrid makes a table of a spreadsheet's rows, none of which is blank.
func (r *reader) addGrid(t *Table, grid []Row) {
	if len(grid) == 0 {
		return
	}
	at := findHeader(grid)
	header, rows := &grid[at], grid[at+1:]
	t.setHeader(header)
	above := grid[:at]
	if at > 0 && grid[at-1].number == header.number-1 && t.takeGroups(&grid[at-1]) {
		r.notef("`%s` is read as the upper row of the header", excerpt(&grid[at-1]))
		above = grid[:at-1]
	}
	if len(rows) > 1 && rows[0].number == header.number+1 && t.takeSecondRow(header, &rows[0], &rows[1]) {
		rows = rows[1:]
	}
	t.File.Sheet.Locate = t.locator(grid, header.number)
	for i := range above {
		if above[i].filled() == 1 {
			r.notef("`%s` stands above the header, so it is taken for a title", excerpt(&above[i]))
		} else {
			r.diags.Warningf(diag.LeftOut, t.RowSpan(&above[i]), "this row stands above the header, so it is left out").
				Seef(t.Header, "this is taken for the header")
		}
	}
	r.addRows(t, header, rows)
}

func (t *Table) setHeader(header *Row) {
	t.Header = t.RowSpan(header)
	for _, c := range header.Cells {
		t.Columns = append(t.Columns, Column{Span: t.Span(c), Title: strings.Join(strings.Fields(c.Text), " ")})
	}
}

// findHeader returns the first row that has no numbers and is about as wide as
// the rows near it. A row that heads a column of names needs only half that.
func findHeader(grid []Row) int {
	const searched, sampled = 20, 60
	var widths []int
	for i := range grid[:min(len(grid), sampled)] {
		if n := grid[i].filled(); n > 1 {
			widths = append(widths, n)
		}
	}
	if len(widths) == 0 {
		return max(0, slices.IndexFunc(grid[:min(len(grid), searched)], func(r Row) bool { return namesRows(r.first().Text) }))
	}
	slices.Sort(widths)
	usual := widths[len(widths)/2]
	top := grid[:min(len(grid), searched)]
	if end := slices.IndexFunc(top, func(r Row) bool { return r.filled() >= usual && r.hasNumber() }); end >= 0 {
		top = top[:end+1]
	}
	for _, fits := range []func(Row) bool{
		func(r Row) bool {
			return 2*r.filled() >= usual && r.filled() > 1 && slices.ContainsFunc(r.Cells, func(c Cell) bool { return namesRows(c.Text) })
		},
		func(r Row) bool { return r.filled() >= max(2, usual-1) && !r.hasNumber() },
		func(r Row) bool { return r.filled() > 1 },
	} {
		if at := slices.IndexFunc(top, fits); at >= 0 {
			return at
		}
	}
	return 0
}

func namesRows(header string) bool {
	return slices.Contains([]string{"name", "id", "item"}, strings.ToLower(header))
}

// takeGroups reads the row over the header as names for runs of columns, if it
// looks like that rather than like a title or a `label: value` line.
func (t *Table) takeGroups(above *Row) bool {
	if above.hasNumber() || strings.HasSuffix(above.first().Text, ":") || above.filled() == 1 && above.Cell(0).Text != "" {
		return false
	}
	group := ""
	for i := range t.Columns {
		group = cmp.Or(above.Cell(i).Text, group)
		if column := &t.Columns[i]; column.Title == "" {
			column.Title = above.Cell(i).Text
		} else if column.Title != group {
			column.Group = group
		}
	}
	return true
}

// takeSecondRow reads the row under the header as its units or its subheadings,
// if it has no numbers and says nothing in the first column, where names go.
func (t *Table) takeSecondRow(header, second, next *Row) bool {
	for i, c := range second.Cells {
		names := namesRows(header.Cell(i).Text) || header.Cell(i).Start == header.first().Start
		if c.Text != "" && (i >= len(t.Columns) || !c.Merged && (names || strings.ContainsAny(c.Text, "0123456789"))) {
			return false
		}
	}
	columns := slices.Clone(t.Columns)
	group := ""
	for i := range columns {
		title, under := columns[i].Title, second.Cell(i)
		group = cmp.Or(title, group)
		spans := title == "" || header.Cell(i).Merged || header.Cell(i+1).Merged || header.Cell(i+1).Text == "" && second.Cell(i+1).Text != ""
		switch {
		case under.Text == "" || under.Merged || strings.Trim(under.Text, "-–—") == "":
		case spans:
			columns[i] = Column{Span: t.Span(under), Title: group + "." + under.Text}
		case isNumeric(next.Cell(i).Text) || strings.ContainsAny(under.Text[:1], "(["):
			columns[i].Title = title + " (" + strings.Trim(under.Text, "()[]") + ")"
		default:
			return false
		}
	}
	t.Columns = columns
	return true
}

// locator returns the function that finds the cell of an offset.
func (t *Table) locator(grid []Row, headerRow int) func(int) source.Cell {
	columns := slices.Clone(t.Columns)
	return func(offset int) source.Cell {
		after := sort.Search(len(grid), func(i int) bool { return int(grid[i].Start) > offset })
		row := grid[max(0, after-1)]
		place := source.Cell{Row: row.number, Column: 1}
		if t.File.Sheet.Rendered {
			place.Sheet = t.Name
		}
		for i, c := range row.Cells {
			if !c.Merged && int(c.Start) <= offset {
				place.Column = i + 1
			}
		}
		if row.number > headerRow && place.Column <= len(columns) {
			place.Header = columns[place.Column-1].Title
		}
		return place
	}
}
