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
		for r := range pieces(p) {
			if len(r.flexible)+len(r.rigid) == 0 {
				p.Recordf(r.Record, r.Place(), "covers no location").Because(r.Type()).
					Hintf("list what it protects under `flexible` or `rigid`")
			}
		}
	},
}
