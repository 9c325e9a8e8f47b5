package lints

import (
	"slices"
	"strings"

	"github.com/gearc-dev/gearc/internal/program"
	"github.com/gearc-dev/gearc/internal/value"
	"github.com/gearc-dev/gearc/lint/internal/analysis"
)

var identicalItems = &analysis.Lint{
	Name:    "identical-items",
	Summary: "Items that are the same but for their names",
	Doc: "One was copied and never edited, or the catalog has one thing twice. Pairs whose ids differ in the same words, such\n" +
		"as `cap` and `hat`, are one finding. An item that takes everything `from` another is meant to be the same. So may\n" +
		"be two whose kind adds no figure to `#Item`, like apples and flour, unless one's id is the other's with a number after it.\n",
	Bad: `
weapon club { price: 1 gp; melee bash { impact: 1d6 } }
weapon cudgel { price: 1 gp; melee bash { impact: 1d6 } }`,
	Good: `
weapon club { price: 1 gp; melee bash { impact: 1d6 } }
weapon cudgel from club`,
	Comparative: true,
	Run: func(p *analysis.Pass) {
		figures := sharedFigures.Of(p)
		type key struct {
			figures     int
			description value.Value
			stem        string
		}
		earlier := map[key][]analysis.Record{}
		for r := range p.Each(p.Schema.Item) {
			if r.Path() != r.ID() || isAlias(r.Root) {
				continue
			}
			same := key{figures: figures.record(r), description: r.Value("description")}
			if !purposeful(p, r) {
				same.stem = copySuffix.ReplaceAllString(r.ID(), "")
			}
			if twins := earlier[same]; len(twins) > 0 {
				twin := slices.MinFunc(twins, func(a, b analysis.Record) int {
					return len(differingWords(a.ID(), r.ID())) - len(differingWords(b.ID(), r.ID()))
				})
				if same.stem != "" && !isCopyOf(r.ID(), twin.ID()) {
					continue
				}
				var cause any = same
				if sharesAWord(twin.ID(), r.ID()) {
					cause = strings.Join(differingWords(twin.ID(), r.ID()), " ")
				}
				p.Recordf(r, r.Place(), "is the same as `%s` in all but its name", twin.ID()).Because(cause).Labelf("as `%s`", twin.ID()).
					Seef(twin.Place(), "the other").
					Hintf("change what should differ; if nothing should, write `%s %s from %s`", r.Type().Kind, r.ID(), twin.ID())
			}
			if mostCompared := 8; len(earlier[same]) < mostCompared {
				earlier[same] = append(earlier[same], r)
			}
		}
	},
}

// isAlias reports whether a record says no more of itself than its parents and its name.
func isAlias(r *program.Record) bool {
	return len(r.Parents) > 0 && len(r.Body.Nested) == 0 &&
		!slices.ContainsFunc(r.Body.Edits, func(edit program.Edit) bool { return edit.Member > program.Description })
}

// differingWords returns the words that only one of two ids has, in order.
func differingWords(a, b string) []string {
	left, right := strings.Split(a, "_"), strings.Split(b, "_")
	words := slices.DeleteFunc(slices.Concat(left, right), func(word string) bool { return slices.Contains(left, word) && slices.Contains(right, word) })
	slices.Sort(words)
	return words
}

func sharesAWord(a, b string) bool {
	return len(differingWords(a, b)) < strings.Count(a, "_")+strings.Count(b, "_")+2
}
