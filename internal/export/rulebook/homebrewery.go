package rulebook

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gearc-dev/gearc/internal/export/catalog"
)

// Homebrewery returns a catalog as pages for Homebrewery's V3 renderer, and what it leaves out.
func Homebrewery(c *catalog.Catalog) (text []byte, notes []string) {
	b := compose(c)
	pages, overlong := paginate(b.blocks)
	footer := "{{footnote " + entity.text(c.Title) + "}}\n{{pageNumber,auto}}\n"
	written := make([]string, len(pages))
	for i, page := range pages {
		written[i] = brewPage(page) + "\n\n" + footer
	}
	b.notes = append(b.notes, overlong...)
	return b.finish(strings.Join(written, "\n\\page\n\n"))
}

func brewPage(page []block) string {
	title := ""
	var blocks []string
	for _, next := range page {
		switch next := next.(type) {
		case heading:
			if next.level == 1 {
				title = entity.heading(next) + "\n\n" // outside, or the line below would get a drop cap
			} else {
				blocks = append(blocks, entity.heading(next))
			}
		case paragraph:
			blocks = append(blocks, entity.paragraph(next))
		case *table:
			blocks = append(blocks, brewTable(next))
		}
	}
	return title + "{{wide\n" + strings.Join(blocks, "\n\n") + "\n\n}}"
}

// brewTable fixes the columns' widths, so that they are the same on every page and heights can be foreseen.
func brewTable(t *table) string {
	header := make([]string, len(t.columns))
	for i, c := range t.columns {
		header[i] = entity.text(c.Title)
	}
	percents := t.percents()
	return groupHeader(t) + newGrid(t, header, entity).write(func(column, width int) string {
		share := fmt.Sprintf("-%d%%-", percents[column])
		return share + strings.Repeat("-", max(0, width-len(share)))
	})
}

// groupHeader is a row above the header, in which a struct's title spans its columns.
func groupHeader(t *table) string {
	if !t.grouped() {
		return ""
	}
	line := "|"
	for i, c := range t.columns {
		if c.Group != "" && t.columns[i-1].Group == c.Group {
			line += "|"
		} else {
			line += " " + entity.text(c.Group) + " |"
		}
	}
	return line + "\n"
}

func (t *table) grouped() bool {
	return slices.ContainsFunc(t.columns, func(c *column) bool { return c.Group != "" })
}

// percents returns each column's share of the page's width.
func (t *table) percents() []int {
	percents := make([]int, len(t.columns))
	whole, before := span(t.columns), 0
	for i := range t.columns {
		upTo := (100*span(t.columns[:i+1]) + whole/2) / whole
		percents[i], before = min(99, max(1, upTo-before)), upTo // Homebrewery reads 1% to 99%
	}
	return percents
}
