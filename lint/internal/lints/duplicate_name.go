package lints

import (
	"regexp"
	"strings"

	"github.com/gearc-dev/gearc/internal/syntax"
	"github.com/gearc-dev/gearc/internal/value"
	"github.com/gearc-dev/gearc/lint/internal/analysis"
)

var duplicateName = &analysis.Lint{
	Name:    "duplicate-name",
	Summary: "Two items with one name",
	Doc: `Players and exported tables show names, not ids, so the two cannot be told apart. Case and spacing do not count
as a difference.`,
	Bad: `
gear pike "Pike"
gear pike_fish "Pike"`,
	Good: `
gear pike "Pike"
gear pike_fish "Pike (fish)"`,
	Comparative: true,
	Run: func(p *analysis.Pass) {
		first := map[string]analysis.Record{}
		for r := range p.Each(p.Schema.Item) {
			name, _ := r.Value("name").(string)
			key := strings.ToLower(strings.Join(strings.Fields(name), " "))
			switch other, taken := first[key]; {
			case r.Path() != r.ID(): // a nested item is known by what holds it
			case !taken:
				first[key] = r
			case name == r.ID() && value.Name(other) == other.ID(): // neither has a name, so it is their ids that are alike
			case r.Root.Origin.File.Sheet != nil && r.Root.Origin.File == other.Root.Origin.File && isCopyOf(r.ID(), other.ID()): // the sheet has said so
			default:
				p.Recordf(r, p.Written(r, "name"), "is called %s, and so is `%s`", syntax.Quote(name), other.ID()).Because(key).
					Seef(p.Written(other, "name"), "the other").Hintf("rename one, or delete it if they are the same thing")
			}
		}
	},
}

var copySuffix = regexp.MustCompile(`(_?\d+|_copy)+$`)

// isCopyOf reports whether an id is another with a number or the word "copy" after it.
func isCopyOf(id, original string) bool {
	return id != original && copySuffix.ReplaceAllString(id, "") == original
}
