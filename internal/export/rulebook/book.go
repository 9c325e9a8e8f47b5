// Package rulebook writes a catalog as a chapter of a rulebook, in GitHub's
// Markdown or in Homebrewery's. Both are made from one list of blocks.
package rulebook

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gearc-dev/gearc/internal/diag"
	"github.com/gearc-dev/gearc/internal/export/catalog"
)

// block is a heading, a paragraph or a *table. Its texts are not yet escaped.
type block any

type heading struct {
	level int
	text  string
}

// paragraph may start with a few words in bold.
type paragraph struct{ lead, text string }

type book struct {
	blocks    []block
	notes     []string
	explained map[paragraph]bool
}

func compose(c *catalog.Catalog) *book {
	b := &book{explained: map[paragraph]bool{}}
	b.add(heading{1, c.Title}, paragraph{text: "Version " + c.Version + "."})
	for _, v := range c.Variants {
		b.add(paragraph{sentence("Variant: " + v.Title), v.Doc})
	}
	for _, t := range c.Tables {
		b.kind(t)
	}
	if c.Loadouts != nil {
		b.loadouts(c.Loadouts)
	}
	b.rules(c.Rules)
	b.credits(c)
	return b
}

func (b *book) add(blocks ...block) {
	for _, next := range blocks {
		if p, ok := next.(paragraph); !ok || strings.TrimSpace(p.lead+p.text) != "" {
			b.blocks = append(b.blocks, next)
		}
	}
}

func (b *book) kind(t *catalog.Table) {
	b.add(heading{2, t.Title}, paragraph{text: t.Doc})
	b.listing(t.Title, t.Rows)
}

func (b *book) loadouts(t *catalog.Table) {
	b.add(heading{2, "Loadouts"})
	for _, loadout := range t.Rows {
		b.add(heading{3, loadout.Name})
		b.description("", loadout.Description)
		var figures []string
		for i, cell := range loadout.Cells {
			if cell.Text != "" {
				figures = append(figures, fullTitle(t.Columns[i])+": "+cell.Text)
			}
		}
		b.add(paragraph{text: sentence(strings.Join(figures, " · "))})
		b.listing(loadout.Name, loadout.Nested)
	}
}

// listing adds the tables of some rows, what their columns mean, and their descriptions.
func (b *book) listing(title string, rows []*catalog.Row) {
	if len(rows) == 0 {
		return
	}
	whole := tabulate(title, rows)
	for _, part := range whole.split() {
		b.add(part)
	}
	for _, c := range whole.columns {
		// A derived field's documentation is its rule's, and stands with the rules.
		if legend := (paragraph{whole.legendTitle(c) + ":", c.Doc}); c.Doc != "" && !c.Derived && !c.Core && !b.explained[legend] {
			b.explained[legend] = true
			b.add(legend)
		}
	}
	described := descriptions(nil, "", rows)
	if len(described) > 0 {
		b.add(heading{3, "Descriptions"})
	}
	for _, d := range described {
		b.description(sentence(d.lead), d.text)
	}
}

// descriptions names neighbours together if theirs is the same, as in a family made by `for`.
func descriptions(all []paragraph, owners string, rows []*catalog.Row) []paragraph {
	const longestLead = 200
	for _, row := range rows {
		name := owners + strings.TrimSpace(row.Name)
		switch last := len(all) - 1; {
		case strings.TrimSpace(row.Description) == "":
		case last >= 0 && all[last].text == row.Description && len(all[last].lead) < longestLead:
			all[last].lead += "; " + name
		default:
			all = append(all, paragraph{name, row.Description})
		}
		all = descriptions(all, name+": ", row.Nested)
	}
	return all
}

// description adds a paragraph for each line of a text.
func (b *book) description(lead, text string) {
	for line := range strings.Lines(strings.TrimSpace(text)) {
		b.add(paragraph{lead, line})
		lead = ""
	}
}

// rules adds those that have something to tell a player: a value or documentation.
func (b *book) rules(rules []catalog.Rule) {
	var told []block
	var untold []string
	section := ""
	for _, r := range slices.SortedStableFunc(slices.Values(rules), func(a, b catalog.Rule) int { return strings.Compare(a.On, b.On) }) {
		switch {
		case r.Value != "":
			told = append(told, paragraph{r.Title + ":", sentence(r.Value) + " " + r.Doc})
		case r.Doc == "":
			untold = append(untold, r.Key)
		default:
			if r.On != section {
				told, section = append(told, heading{3, r.On}), r.On
			}
			told = append(told, paragraph{r.Title + ".", r.Doc})
		}
	}
	if len(told) > 0 {
		b.add(heading{2, "Rules"})
		b.add(told...)
	}
	if len(untold) > 0 {
		b.notes = append(b.notes, fmt.Sprintf("a rulebook shows no formulas, so this leaves out %s with no `///` comment: %s",
			diag.Plural(len(untold), "rule"), diag.AllOf(untold)))
	}
}

func (b *book) credits(c *catalog.Catalog) {
	if len(c.Credits) == 0 && c.License == "" {
		return
	}
	b.add(heading{2, "Credits"})
	for _, credit := range c.Credits {
		b.add(paragraph{text: credit})
	}
	if c.License != "" {
		b.add(paragraph{"License:", c.License})
	}
}

// finish returns the book as it was written out, and its notes.
func (b *book) finish(text string) ([]byte, []string) {
	if strings.Contains(text, "≈") {
		b.notes = append(b.notes, "the figures marked ≈ are rounded")
	}
	return []byte(text), b.notes
}

// sentence ends a text with a full stop, unless it is empty or already has an end.
func sentence(text string) string {
	if text = strings.TrimSpace(text); text == "" || strings.ContainsAny(text[len(text)-1:], ".!?") {
		return text
	}
	return text + "."
}
