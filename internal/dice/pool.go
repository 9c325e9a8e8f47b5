package dice

import (
	"iter"
	"math/big"

	"github.com/gearc-dev/gearc/internal/limit"
	"github.com/gearc-dev/gearc/internal/num"
)

// Pool yields each way that n separate rolls of d can fall, as the results in
// rising order, with its chance. The slice is reused between steps.
func (d Dice) Pool(n num.Num, meter Meter) (iter.Seq2[[]int64, num.Num], error) {
	if err := checkRolls(n); err != nil {
		return nil, err
	}
	if err := checkCount(n.Mul(num.Int(int64(max(1, d.count()))))); err != nil {
		return nil, err
	}
	rolls, _ := n.Int64()
	if rolls == 0 {
		d = Dice{} // what is never rolled need not be worked out
	}
	one := d.estimate()
	if err := one.approve(meter); err != nil {
		return nil, err
	}
	dist := d.distribution()
	results := int64(len(dist.results))
	outcomes := num.FromRat(new(big.Rat).SetInt(new(big.Int).Binomial(results+rolls-1, rolls)))
	if err := check("outcomes of one pool", outcomes, limit.Outcomes); err != nil {
		return nil, err
	}
	job := estimate{outcomes: outcomes.Float(), bits: one.bits * float64(rolls)}
	changed := float64(results+rolls) / float64(results) // rolls, from one outcome to the next
	job.steps = job.outcomes * (changed*2*multiplying(job.bits, one.bits) + reducing(job.bits))
	if err := job.approve(meter); err != nil {
		return nil, err
	}
	return dist.pool(int(rolls)), nil
}

// pool walks the rising sequences of n results, depth first.
func (d distribution) pool(n int) iter.Seq2[[]int64, num.Num] {
	total := new(big.Int).Exp(d.total, big.NewInt(int64(n)), nil)
	return func(yield func([]int64, num.Num) bool) {
		fall := make([]int64, n)
		ways := make([]big.Int, n+1) // for the first i rolls to fall as they do, in any order
		ways[0].SetInt64(1)
		var part, small big.Int
		// The roll before the ith showed result number least, for the run-th time.
		var visit func(i, least, run int) bool
		visit = func(i, least, run int) bool {
			if i == n {
				return yield(fall, ratio(&ways[n], total))
			}
			for r := least; r < len(d.results); r, run = r+1, 0 {
				fall[i] = d.results[r]
				next := ways[i+1].Mul(part.Mul(&ways[i], &d.ways[r]), small.SetInt64(int64(i+1)))
				if run > 0 {
					next.Quo(next, small.SetInt64(int64(run+1)))
				}
				if !visit(i+1, r, run+1) {
					return false
				}
			}
			return true
		}
		visit(0, 0, 0)
	}
}
