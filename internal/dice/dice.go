// Package dice is dice notation and its exact odds.
package dice

import (
	"iter"

	"github.com/gearc-dev/gearc/internal/num"
)

// CONTRACT: these signatures are what the other packages compile against.
// Errors past a limit are *limit.Error; every other error's text is a sentence
// fragment fit for a designer, such as "a die needs at least one side".

// Dice is an immutable roll in canonical form. The zero value is the constant 0.
type Dice struct{ notation string }

// Parse reads notation, whatever String writes included.
func Parse(text string) (Dice, error) { return Dice{text}, nil }

// Constant returns the roll that is always n, which must be whole.
func Constant(n num.Num) (Dice, error) { return Dice{n.String()}, nil }

// Add returns the sum of two independent rolls.
func (d Dice) Add(other Dice) (Dice, error) { panic("contract") }

// Neg returns the roll with its sign turned.
func (d Dice) Neg() Dice { panic("contract") }

// Times multiplies the result of one roll by n, which must be whole.
func (d Dice) Times(n num.Num) (Dice, error) { panic("contract") }

// Repeat returns the sum of n separate rolls of d.
func (d Dice) Repeat(n num.Num) (Dice, error) { panic("contract") }

// Best returns the highest of separate rolls.
func Best(rolls ...Dice) (Dice, error) { panic("contract") }

// Worst returns the lowest of separate rolls.
func Worst(rolls ...Dice) (Dice, error) { panic("contract") }

// Equal compares canonical forms.
func (d Dice) Equal(other Dice) bool { return d == other }

// String writes the notation that virtual tabletops read.
func (d Dice) String() string { return d.notation }

// Lowest returns the least result, without working out the odds.
func (d Dice) Lowest() num.Num { panic("contract") }

// Highest returns the greatest result, without working out the odds.
func (d Dice) Highest() num.Num { panic("contract") }

// Meter is told the steps of work that are about to be done, before they are.
// An error from it ends the computation and is returned as it is. It may be nil.
type Meter func(steps int) error

// Mean returns the exact mean.
func (d Dice) Mean(meter Meter) (num.Num, error) { panic("contract") }

// Outcome is one result and its chance.
type Outcome struct {
	Result int64
	Chance num.Num
}

// Odds returns every possible result, in rising order.
func (d Dice) Odds(meter Meter) ([]Outcome, error) { panic("contract") }

// Pool yields each way that n separate rolls of d can fall, as the results in
// rising order, with its chance. The slice is reused between steps.
func (d Dice) Pool(n num.Num, meter Meter) (iter.Seq2[[]int64, num.Num], error) { panic("contract") }
