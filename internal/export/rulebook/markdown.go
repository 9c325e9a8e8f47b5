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
	styles := make([]columnStyle, len(t.columns))
	for i, c := range t.columns {
		if styles[i] = (columnStyle{fullTitle(c.Column), ":-", "-"}); c.Numeric() {
			styles[i].opener, styles[i].closer = "-", "-:"
		}
	}
	return backslash.table(t, styles)
}
