package lints

import (
	"github.com/gearc-dev/gearc/lint/internal/analysis"
)

var badAllow = &analysis.Lint{
	Name:    analysis.BadAllow,
	Summary: "An allow comment with no lint or no reason",
	Doc: `The reason tells the next reader that the oddity is meant. The comment starts with two slashes, since
three would make it documentation.`,
	Bad: `
// gearc:allow no-strike-mode
weapon net`,
	Good: `
// gearc:allow no-strike-mode It entangles, and never strikes.
weapon net`,
}
