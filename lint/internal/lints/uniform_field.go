package lints

import (
	"slices"

	"github.com/gearc-dev/gearc/internal/program"
	"github.com/gearc-dev/gearc/internal/value"
	"github.com/gearc-dev/gearc/lint/internal/analysis"
)

var uniformField = &analysis.Lint{
	Name:    "uniform-field",
	Summary: "A field that is written with the same value on every one of many records",
	Doc: `When ten or more records of a kind all spell out one value, it is often a placeholder that nobody filled in. If
it is meant, say it once, as the schema's default or in a template.`,
	Bad: `
gear bell { weight: 1 lb; price: 1 gp }
gear book { weight: 1 lb; price: 2 gp }
gear cage { weight: 1 lb; price: 3 gp }
gear drum { weight: 1 lb; price: 4 gp }
gear harp { weight: 1 lb; price: 5 gp }
gear horn { weight: 1 lb; price: 6 gp }
gear lamp { weight: 1 lb; price: 7 gp }
gear lock { weight: 1 lb; price: 8 gp }
gear lute { weight: 1 lb; price: 9 gp }
gear tent { weight: 1 lb; price: 9 gp }`,
	Good: `
template gear light { weight: 1 lb }
gear bell from light { price: 1 gp }
gear book from light { price: 2 gp }
gear tent { weight: 20 lb; price: 9 gp }`,
	Comparative: true,
	Run: func(p *analysis.Pass) {
		const many = 10
		for kind, records := range p.Kinds(p.Schema.Record) {
			if len(records) < many {
				continue
			}
			for _, field := range kind.Fields {
				if field.Nested || field.Name == "kind" {
					continue
				}
				for _, column := range columns(field) {
					first := column.of(records[0])
					if first == nil || column.forced() || slices.ContainsFunc(records, func(r analysis.Record) bool { return !value.Equal(column.of(r), first) }) {
						continue
					}
					if r, ok := spelledOut(p, records, column, many); ok {
						at := p.Written(r, field.Name)
						f := p.Reportf(kind.Kind+"."+column.name, at, "every %s has `%s: %s`", kind.Kind, column.name, p.Show(first, column.field.Type))
						f.Detailf("there are %d of them", len(records)).
							Hintf("fill in the real values; if they are all the same, say it once, as a default in the schema or in a template")
						if f.Record = r.Root.Place(); column.field == field {
							break // its parts are uniform too
						}
					}
				}
			}
		}
	},
}

// spelledOut reports whether enough of the records each write a column for
// themselves, and returns the first that does.
func spelledOut(p *analysis.Pass, records []analysis.Record, c column, enough int) (first analysis.Record, ok bool) {
	if !holdsSomething(c.of(records[0])) && c.field.Default != nil {
		return first, false // an explicit "none of that", as a sheet's full column gives
	}
	edits := map[*program.Edit]bool{}
	for _, r := range records {
		if edit := p.Source(r, c.member); edit != nil && analysis.Literal(edit.Value) && c.isIn(edit) {
			if edits[edit] = true; first.Root == nil {
				first = r
			}
		}
		if len(edits) == enough {
			return first, true
		}
	}
	return first, false
}
