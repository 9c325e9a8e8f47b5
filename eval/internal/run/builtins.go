package run

import (
	"slices"
	"strings"

	"github.com/gearc-dev/gearc/internal/diag"
	"github.com/gearc-dev/gearc/internal/dice"
	"github.com/gearc-dev/gearc/internal/limit"
	"github.com/gearc-dev/gearc/internal/num"
	"github.com/gearc-dev/gearc/internal/program"
	"github.com/gearc-dev/gearc/internal/syntax"
	"github.com/gearc-dev/gearc/internal/types"
	"github.com/gearc-dev/gearc/internal/value"
)

var one = num.Int(1)

func (w *World) builtin(f *frame, e *program.Builtin) value.Value {
	switch e.Function {
	case program.Mean, program.Chance, program.Lowest, program.Highest:
		return w.odds(f, e)
	case program.Floor, program.Ceil, program.Round:
		return value.Number(w.round(e, w.eval(f, e.Args[0]).(num.Num), w.eval(f, e.Args[1]).(num.Num)))
	case program.Abs:
		return w.eval(f, e.Args[0]).(num.Num).Abs()
	case program.Range:
		return w.numberRange(e, w.eval(f, e.Args[0]).(num.Num), w.eval(f, e.Args[1]).(num.Num))
	case program.Repeat, program.Best, program.Worst:
		return w.combineDice(e, w.evalAll(f, e.Args))
	case program.Parts:
		return w.parts(e, w.eval(f, e.Args[0]).(dice.Dice))
	case program.Replace:
		args := w.evalAll(f, e.Args)
		return w.replace(e, args[0].(string), args[1].(string), args[2].(string))
	case program.Distinct:
		list := w.eval(f, e.Args[0]).(value.List)
		w.spend(size(list) * stepsPerKept)
		seen := value.Set{}
		return slices.DeleteFunc(slices.Clone(list), func(v value.Value) bool { return !seen.Add(v) })
	}
	return w.reduce(f, e)
}

// reduce evaluates the functions that boil a list down to one value. They read a
// comprehension as it goes, so `any` and `first` stop at the first that settles it.
func (w *World) reduce(f *frame, e *program.Builtin) (result value.Value) {
	each := func(visit func(value.Value) bool) { w.each(f, e.Args[0], visit) }
	switch e.Function {
	case program.Sum:
		if e.Of == types.Dice {
			var total dice.Dice
			each(func(v value.Value) bool { total = w.roll(e.Span, syntax.Add, total, v); return true })
			return total
		}
		var total num.Num
		each(func(v value.Value) bool { total = w.compute(e.Span, syntax.Add, total, v.(num.Num)); return true })
		return total
	case program.CountOf:
		count := int64(0)
		each(func(v value.Value) bool {
			if truth, isBool := v.(bool); truth || !isBool {
				count++
			}
			return true
		})
		return num.Int(count)
	case program.Any, program.All:
		settling := e.Function == program.Any
		result = !settling
		each(func(v value.Value) bool { result = v; return v != settling })
	case program.First:
		each(func(v value.Value) bool { result = v; return false })
	default:
		each(func(v value.Value) bool { result = w.extreme(e.Function == program.Min, result, v); return true })
	}
	return result
}

// extreme returns the lesser or the greater of two numbers, of which the first may be none.
func (w *World) extreme(least bool, soFar, v value.Value) value.Value {
	if soFar == nil || (w.compare(v, soFar) < 0) == least {
		return v
	}
	return soFar
}

// each visits the elements of a list until told to stop.
func (w *World) each(f *frame, list program.Expr, visit func(value.Value) bool) {
	if e, ok := list.(*program.Comprehension); ok {
		w.loop(f, e.Clauses, one, func(num.Num) bool { return visit(w.eval(f, e.Result)) })
		return
	}
	for _, v := range w.eval(f, list).(value.List) {
		if w.spend(1); !visit(v) {
			return
		}
	}
}

func (w *World) comprehension(f *frame, e *program.Comprehension) value.List {
	list := value.List{}
	w.each(f, e, func(v value.Value) bool {
		w.spend(stepsPerKept)
		w.within(e.Span, "elements in one list", len(list)+1, limit.ListLength)
		list = append(list, v)
		return true
	})
	return list
}

func (w *World) round(e *program.Builtin, x, step num.Num) num.Num {
	if step.Sign() <= 0 {
		w.fail(diag.Errorf(diag.WrongArguments, e.Args[1].Place(), "the step of `%s` must be more than zero, but is %s", e.Function, w.show(step, e.Of)))
	}
	steps := w.compute(e.Span, syntax.Divide, x, step)
	switch e.Function {
	case program.Floor:
		steps = steps.Floor()
	case program.Ceil:
		steps = steps.Ceil()
	default:
		steps = steps.Round()
	}
	return w.compute(e.Span, syntax.Multiply, steps, step)
}

func (w *World) numberRange(e *program.Builtin, first, last num.Num) value.List {
	if !first.IsInt() || !last.IsInt() {
		w.fail(diag.Errorf(diag.WrongArguments, e.Span, "`range` needs whole numbers, but is given %v and %v", first, last))
	}
	count := last.Sub(first).Add(one)
	if count.Cmp(num.Int(limit.ListLength)) > 0 {
		w.refuse(e.Span, &limit.Error{What: "elements in one list", Size: limit.Group(count.String()), Limit: limit.ListLength})
	}
	list := value.List{}
	for n := first; n.Cmp(last) <= 0; n = w.compute(e.Span, syntax.Add, n, one) {
		w.spend(stepsPerKept)
		list = append(list, n)
	}
	return list
}

func (w *World) combineDice(e *program.Builtin, args []value.Value) dice.Dice {
	var result dice.Dice
	var err error
	if e.Function == program.Repeat {
		result, err = args[1].(dice.Dice).Repeat(args[0].(num.Num))
	} else {
		rolls := make([]dice.Dice, len(args))
		for i, arg := range args {
			rolls[i] = arg.(dice.Dice)
		}
		if e.Function == program.Best {
			result, err = dice.Best(rolls...)
		} else {
			result, err = dice.Worst(rolls...)
		}
	}
	w.refuse(e.Span, err)
	w.spend(stepsPerKept)
	return result
}

func (w *World) parts(e *program.Builtin, roll dice.Dice) *value.Struct {
	count, sides, modifier, plain := roll.Parts()
	if !plain {
		w.fail(diag.Errorf(diag.WrongArguments, e.Span, "`parts` needs plain dice of one size, such as 2d6+1, but is given %v", roll))
	}
	fields := []value.Value{num.Int(int64(count)), nil, num.Int(modifier)}
	if count > 0 {
		fields[1] = num.Int(int64(sides))
	}
	return &value.Struct{Type: e.Of.(*types.Struct), Fields: fields}
}

func (w *World) replace(e *program.Builtin, text, old, with string) string {
	if old == "" {
		w.fail(diag.Errorf(diag.WrongArguments, e.Args[1].Place(), "`replace` needs something to look for, but this text is empty"))
	}
	length := len(text) + strings.Count(text, old)*(len(with)-len(old))
	w.within(e.Span, "bytes of text", length, limit.TextBytes)
	w.spend(len(text) + length)
	return strings.ReplaceAll(text, old, with)
}
