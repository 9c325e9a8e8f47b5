package lints

import (
	"github.com/gearc-dev/gearc/lint/internal/analysis"
)

var coversNothing = &analysis.Lint{
	Name:    "covers-nothing",
	Summary: "Armor that covers no location",
	Doc:     "A record that embeds `#Coverage` and lists nothing as `flexible` or `rigid` never stops a blow.\n",
	Bad: `
armor helm { rating: 4 }`,
	Good: `
location skull
armor helm { rating: 4; rigid: [skull] }`,
	Run: func(p *analysis.Pass) {
		for r := range p.Each(p.Core("coverage")) {
			if isEmpty(r, "flexible") && isEmpty(r, "rigid") {
				p.Recordf(r, r.Place(), "covers no location").Because(r.Type()).
					Hintf("list what it protects under `flexible` or `rigid`")
			}
		}
	},
}

// isEmpty reports whether a list is known to be empty. In a variant that is not
// selected, it may have failed to evaluate.
func isEmpty(r analysis.Record, list string) bool {
	_, ok := r.Get(list)
	return ok && len(r.List(list)) == 0
}
