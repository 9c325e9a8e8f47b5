package explain

import (
	"slices"
	"strings"

	"github.com/gearc-dev/gearc/internal/model"
	"github.com/gearc-dev/gearc/internal/program"
)

// formulas writes the tree below what was asked for. For a cell, an edit that
// only names literals is already told in full by its line in the chain.
func (p *page) formulas(top *model.Part, isCell bool) {
	if !isCell {
		p.branches(top, "")
		return
	}
	for _, part := range informative(top) {
		onlyPrevious := !slices.ContainsFunc(informative(part), func(inner *model.Part) bool {
			_, isPrevious := inner.Expr.(*program.Previous)
			return !isPrevious
		})
		if !onlyPrevious {
			p.linef("")
			p.linef("%s", p.label(part))
			p.branches(part, "")
		}
	}
}

func (p *page) branches(of *model.Part, indent string) {
	parts := informative(of)
	// A cell with one formula has that formula's value, so one line tells both.
	if of.Record != nil && len(parts) == 1 && parts[0].Record == nil {
		p.branches(parts[0], indent)
		return
	}
	for i, part := range parts {
		fork, below := "├─ ", "│  "
		if i == len(parts)-1 && of.Omitted == 0 {
			fork, below = "└─ ", "   "
		}
		p.linef("%s%s%s", indent, fork, p.label(part))
		p.branches(part, indent+below)
	}
	if of.Omitted > 0 {
		p.linef("%s└─ and %d more", indent, of.Omitted)
	}
}

func (p *page) label(part *model.Part) string {
	text := written(part.Expr.Place())
	if _, isPrevious := part.Expr.(*program.Previous); isPrevious {
		text = "previous"
	}
	if shown := p.show(part.Value, part.Type); shown != text {
		text += " = " + shown
	}
	if parts := informative(part); part.Record != nil && len(parts) == 1 && parts[0].Record == nil {
		text += "  ← " + written(parts[0].Expr.Place())
	}
	var bindings []string
	for _, binding := range part.Bindings {
		bindings = append(bindings, binding.Name+" = "+p.show(binding.Value, binding.Type))
	}
	if len(bindings) > 0 {
		return "for " + strings.Join(bindings, ", ") + ": " + text
	}
	return text
}

// informative returns the parts that say more than their own text does.
func informative(of *model.Part) []*model.Part {
	return slices.DeleteFunc(slices.Clone(of.Parts), func(part *model.Part) bool { return len(part.Bindings) == 0 && literal(part.Expr) })
}

func literal(e program.Expr) bool {
	switch e := program.Written(e).(type) {
	case *program.Const, *program.Ref, *program.Self, *program.Globals:
		return true
	case *program.List, *program.Struct:
		return !slices.ContainsFunc(program.Operands(e), func(operand program.Expr) bool { return !literal(operand) })
	}
	return false
}
