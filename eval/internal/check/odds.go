package check

import (
	"github.com/gearc-dev/gearc/internal/program"
	"github.com/gearc-dev/gearc/internal/syntax"
	"github.com/gearc-dev/gearc/internal/types"
)

func (f *formula) repeat(e *syntax.Call, _ types.Type) program.Expr {
	return f.fixedCall(e, types.Dice, types.Number{}, types.Dice)
}

// rollParts is the type of what `parts` gives. A fixed number has no sides.
var rollParts = &types.Struct{Fields: []*types.Field{
	{Name: "count", Type: types.Number{}},
	{Name: "sides", Type: types.Optional{Elem: types.Number{}}},
	{Name: "modifier", Type: types.Number{}},
}}

func (f *formula) parts(e *syntax.Call, _ types.Type) program.Expr {
	return f.fixedCall(e, rollParts, types.Dice)
}

// keep checks best and worst.
func (f *formula) keep(e *syntax.Call, _ types.Type) program.Expr {
	if len(e.Args) < 2 {
		return f.misuse(e, e, "takes two or more rolls, but is given %d", len(e.Args))
	}
	rolls := make([]program.Expr, len(e.Args))
	for i, arg := range e.Args {
		rolls[i] = f.check(arg, types.Dice, "")
	}
	return builtin(e, types.Dice, rolls...)
}

func (f *formula) strayPool(e *syntax.Call, _ types.Type) program.Expr {
	return f.misuse(e, e, "can only follow a `for … in` inside `mean`, `chance`, `lowest` or `highest`")
}

// odds checks mean, chance, lowest and highest. Each takes a comprehension, whose
// clauses may run over dice, or a plain list; all but chance also take dice.
func (f *formula) odds(e *syntax.Call, _ types.Type) program.Expr {
	if len(e.Args) != 1 {
		return f.misuse(e, e, "takes 1 value, but is given %d", len(e.Args))
	}
	var over program.Expr
	if written, ok := e.Args[0].(*syntax.Comprehension); ok {
		over = f.comprehension(written, nil, true)
	} else {
		over = f.present(f.infer(e.Args[0], nil))
	}
	elem, isChance := elemHint(over), e.Name.Name == string(program.Chance)
	switch {
	case isChance && elem != types.Bool && elem != types.Invalid:
		return f.misuse(e, over, "needs a condition for each result, but %s is %s", quote(over), describe(over.Type()))
	case isChance:
		return builtin(e, types.Number{}, over)
	case elem == nil:
		return builtin(e, types.Number{}, f.fit(over, types.Dice, ""))
	case !f.numeric(e, over, elem):
		return invalid(e.Span)
	}
	return builtin(e, elem, over)
}
