package run

import (
	"github.com/gearc-dev/gearc/internal/diag"
	"github.com/gearc-dev/gearc/internal/dice"
	"github.com/gearc-dev/gearc/internal/num"
	"github.com/gearc-dev/gearc/internal/program"
	"github.com/gearc-dev/gearc/internal/source"
	"github.com/gearc-dev/gearc/internal/syntax"
	"github.com/gearc-dev/gearc/internal/types"
	"github.com/gearc-dev/gearc/internal/value"
)

// loop runs the clauses of a comprehension, and calls body with the locals bound
// and the chance of that combination. It returns false once body has.
func (w *World) loop(f *frame, clauses []program.Clause, chance num.Num, body func(chance num.Num) bool) bool {
	if len(clauses) == 0 {
		return body(chance)
	}
	clause, rest := clauses[0], clauses[1:]
	if clause.Variable == "" {
		return !w.eval(f, clause.X).(bool) || w.loop(f, rest, chance, body)
	}
	next := func(v value.Value, chance num.Num) bool {
		w.spend(1)
		f.locals = append(f.locals[:clause.Local], v)
		return w.loop(f, rest, chance, body)
	}
	at := clause.X.Place()
	if pool, ok := clause.X.(*program.Builtin); ok && pool.Function == program.Pool {
		count := w.eval(f, pool.Args[0]).(num.Num)
		outcomes, err := w.eval(f, pool.Args[1]).(dice.Dice).Pool(count, w.meter)
		w.refuse(at, err)
		for faces, weight := range outcomes {
			list := make(value.List, len(faces))
			for i, face := range faces {
				list[i] = num.Int(face)
			}
			if w.spend(len(faces)); !next(list, w.compute(at, syntax.Multiply, chance, weight)) {
				return false
			}
		}
		return true
	}
	switch over := w.eval(f, clause.X).(type) {
	case dice.Dice:
		for _, outcome := range w.outcomes(over, at) {
			if !next(num.Int(outcome.Result), w.compute(at, syntax.Multiply, chance, outcome.Chance)) {
				return false
			}
		}
	case value.List:
		for _, v := range over {
			if !next(v, chance) {
				return false
			}
		}
	}
	return true
}

// outcomes returns the odds of a roll. A catalog has few different ones, so they are kept.
func (w *World) outcomes(roll dice.Dice, at source.Span) []dice.Outcome {
	notation := roll.String()
	if w.rolls[notation] == nil {
		w.needWholeWorld()
		outcomes, err := roll.Odds(w.meter)
		w.refuse(at, err)
		w.spend(len(outcomes) * stepsPerKept)
		w.rolls[notation] = outcomes
	}
	return w.rolls[notation]
}

// odds evaluates mean, chance, lowest and highest. An `if` clause leaves outcomes
// out, so the rest are weighed against one another: the odds are conditional.
func (w *World) odds(f *frame, e *program.Builtin) value.Value {
	over := e.Args[0]
	if over.Type() == types.Dice {
		return w.oddsOfRoll(e, w.eval(f, over).(dice.Dice))
	}
	var extreme value.Value
	var total, weighted num.Num
	visit := func(v value.Value, chance num.Num) bool {
		total = w.compute(e.Span, syntax.Add, total, chance)
		switch {
		case e.Function == program.Mean:
			weighted = w.compute(e.Span, syntax.Add, weighted, w.compute(e.Span, syntax.Multiply, chance, v.(num.Num)))
		case e.Function != program.Chance:
			extreme = w.extreme(e.Function == program.Lowest, extreme, v)
		case v.(bool):
			weighted = w.compute(e.Span, syntax.Add, weighted, chance)
		}
		return true
	}
	if written, ok := over.(*program.Comprehension); ok {
		w.loop(f, written.Clauses, one, func(chance num.Num) bool { return visit(w.eval(f, written.Result), chance) })
	} else {
		w.each(f, over, func(v value.Value) bool { return visit(v, one) })
	}
	switch {
	case total.Sign() == 0:
		w.fail(diag.Errorf(diag.DivisionByZero, e.Span, "`%s` has nothing to go through here", e.Function).
			Hintf("the list is empty, or the `if` leaves every outcome out"))
	case extreme != nil:
		return extreme
	}
	return w.compute(e.Span, syntax.Divide, weighted, total)
}

func (w *World) oddsOfRoll(e *program.Builtin, roll dice.Dice) num.Num {
	switch e.Function {
	case program.Lowest:
		return roll.Lowest()
	case program.Highest:
		return roll.Highest()
	}
	mean, err := roll.Mean(w.meter)
	w.refuse(e.Span, err)
	return mean
}
