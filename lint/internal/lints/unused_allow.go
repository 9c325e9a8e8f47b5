package lints

import (
	"github.com/gearc-dev/gearc/lint/internal/analysis"
)

var unusedAllow = &analysis.Lint{
	Name:    analysis.UnusedAllow,
	Summary: "An allow comment, or a path in the manifest, that silences nothing",
	Doc:     `It is either in the wrong place or left over, and would hide the next real mistake there.`,
	Bad: `
// gearc:allow duplicate-name Both are called that in the book.
gear rope "Rope"
gear silk_rope "Silk rope"`,
	Good: `
gear rope "Rope"
// gearc:allow duplicate-name Both are called that in the book.
gear silk_rope "Rope"`,
}
