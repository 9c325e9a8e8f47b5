package lints

import (
	"strings"

	"github.com/gearc-dev/gearc/internal/program"
	"github.com/gearc-dev/gearc/internal/syntax"
	"github.com/gearc-dev/gearc/internal/types"
	"github.com/gearc-dev/gearc/lint/internal/analysis"
)

var idleRemoval = &analysis.Lint{
	Name:    "idle-removal",
	Summary: "A `-=` that removes nothing from its list",
	Doc:     `What it names is not there in any record that it applies to, under any variant. Usually it is spelled differently.`,
	Bad: `
gear rope { tags: ["bulky"] }
gear cord from rope { tags -= ["heavy"] }`,
	Good: `
gear rope { tags: ["bulky"] }
gear cord from rope { tags -= ["bulky"] }`,
	Run: func(p *analysis.Pass) {
		var removals []*program.Edit
		origins := map[*program.Edit]*program.Origin{}
		for owner, body := range p.Bodies() {
			target := owner.Record
			if owner.Change != nil {
				target = owner.Change.Record
			}
			if owner.Origin.Pack != p.Root() || owner.Origin.Test != nil || p.Named(target) || idleChanges.Of(p)[owner.Change] != 0 {
				continue
			}
			for i := range body.Edits {
				edit := &body.Edits[i]
				if _, isList := types.Required(edit.Value.Type()).(types.List); isList && edit.Op == syntax.Subtract {
					removals, origins[edit] = append(removals, edit), owner.Origin
				}
			}
		}
		effects := p.Effects(origins)
		for _, edit := range removals {
			if effects[edit] == analysis.Idle {
				p.Textf(edit.Span, "this removes nothing from `%s`", strings.Join(append([]string{p.Members.Name(edit.Member)}, edit.Path...), ".")).
					Hintf("check the spelling against what the list holds, or delete the line")
			}
		}
	},
}
