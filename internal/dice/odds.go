package dice

import (
	"math/big"

	"github.com/gearc-dev/gearc/internal/num"
)

// Meter is told the steps of work that are about to be done, before they are.
// An error from it ends the computation and is returned as it is. It may be nil.
type Meter func(steps int) error

// Outcome is one result and its chance.
type Outcome struct {
	Result int64
	Chance num.Num
}

// Odds returns every possible result, in rising order.
func (d Dice) Odds(meter Meter) ([]Outcome, error) {
	job := d.estimate()
	job.steps += job.outcomes * reducing(job.bits)
	if err := job.approve(meter); err != nil {
		return nil, err
	}
	dist := d.distribution()
	odds := make([]Outcome, len(dist.results))
	for i, result := range dist.results {
		odds[i] = Outcome{result, ratio(&dist.ways[i], dist.total)}
	}
	return odds, nil
}

// Mean returns the exact mean.
func (d Dice) Mean(meter Meter) (num.Num, error) {
	mean := num.Int(d.constant)
	for _, t := range d.terms {
		termMean, err := t.mean(meter)
		if err != nil {
			return num.Num{}, err
		}
		if bits := mean.Bits(); bits > wordBits {
			if err := meter.charge(reducing(float64(bits))); err != nil {
				return num.Num{}, err
			}
		}
		mean = mean.Add(termMean.Mul(num.Int(t.factor)))
		if err := mean.WithinLimit(); err != nil {
			return num.Num{}, err
		}
	}
	return mean, nil
}

// mean returns the term's mean, before the factor.
func (t term) mean(meter Meter) (num.Num, error) {
	if t.pick == all {
		return t.die.mean().Mul(num.Int(int64(t.count))), nil
	}
	job := t.estimate()
	job.steps += job.outcomes*multiplying(job.bits, wordBits) + reducing(job.bits)
	if err := job.approve(meter); err != nil {
		return num.Num{}, err
	}
	dist := t.distribution()
	var sum, part big.Int
	for i, result := range dist.results {
		sum.Add(&sum, part.Mul(&dist.ways[i], big.NewInt(result)))
	}
	return ratio(&sum, dist.total), nil
}

func (d die) mean() num.Num {
	if d.faces == fudge {
		return num.Num{}
	}
	throw := num.Frac(int64(d.sides)+1, 2)
	mean := throw
	if d.faces == exploding {
		for range explosions {
			mean = throw.Add(mean.Div(num.Int(int64(d.sides))))
		}
	}
	return mean
}

func ratio(ways, total *big.Int) num.Num {
	if ways.IsInt64() && total.IsInt64() {
		return num.Frac(ways.Int64(), total.Int64())
	}
	return num.FromRat(new(big.Rat).SetFrac(ways, total))
}
