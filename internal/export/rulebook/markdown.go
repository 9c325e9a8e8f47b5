package rulebook

import (
	"strings"

	"github.com/gearc-dev/gearc/internal/export/catalog"
)

// Markdown returns a catalog in GitHub's Markdown, and what it leaves out.
func Markdown(c *catalog.Catalog) (text []byte, notes []string) {
	b := compose(c)
	blocks := make([]string, len(b.blocks))
	for i, next := range b.blocks {
		switch next := next.(type) {
		case heading:
			blocks[i] = backslash.heading(next)
		case paragraph:
			blocks[i] = backslash.paragraph(next)
		case *table:
			blocks[i] = markdownTable(next)
		}
	}
	return b.finish(strings.Join(blocks, "\n\n") + "\n")
}

func markdownTable(t *table) string {
	header := make([]string, len(t.columns))
	for i, c := range t.columns {
		header[i] = backslash.text(fullTitle(c.Column))
	}
	g := newGrid(t, header, backslash)
	return g.write(func(_, width int) string { return strings.Repeat("-", width) })
}

// grid is a table's escaped cells, the header's first, to be lined up in the source too.
type grid struct {
	columns []*column
	lines   [][]string
}

func newGrid(t *table, header []string, escape dialect) grid {
	g := grid{t.columns, [][]string{header}}
	for _, r := range t.rows {
		g.lines = append(g.lines, escape.cells(r))
	}
	return g
}

// write returns a pipe table. rule returns the hyphens under a column's header.
func (g grid) write(rule func(column, width int) string) string {
	widths, rules := make([]int, len(g.columns)), make([]string, len(g.columns))
	for i, c := range g.columns {
		for _, line := range g.lines {
			if width := measure.StringWidth(line[i]); width <= wrapWidth {
				widths[i] = max(widths[i], width)
			}
		}
		hyphens := rule(i, max(1, widths[i])+1)
		if widths[i], rules[i] = len(hyphens)-1, ":"+hyphens; c.Numeric() {
			rules[i] = hyphens + ":"
		}
	}
	var out strings.Builder
	for n, line := range g.lines {
		for i, cell := range line {
			padding := strings.Repeat(" ", max(0, widths[i]-measure.StringWidth(cell)))
			if g.columns[i].Numeric() {
				out.WriteString("| " + padding + cell + " ")
			} else {
				out.WriteString("| " + cell + padding + " ")
			}
		}
		if out.WriteString("|\n"); n == 0 {
			out.WriteString("|" + strings.Join(rules, "|") + "|\n")
		}
	}
	return strings.TrimSuffix(out.String(), "\n")
}
