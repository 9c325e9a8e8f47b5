package dice

import (
	"math"
	"strconv"

	"github.com/gearc-dev/gearc/internal/limit"
)

// estimate is the size of a distribution and the cost of working it out. Each
// method here mirrors the one that does the work. The figures only decide
// whether that is done, so floats serve.
type estimate struct {
	outcomes float64 // at most
	span     float64 // from the least result to the greatest
	stride   int64   // results differ by multiples of this
	bits     float64 // of the total
	steps    float64
}

// approve checks the limits, then announces the work.
func (e estimate) approve(meter Meter) error {
	if e.outcomes > limit.Outcomes {
		return exceeded("outcomes of one roll", strconv.FormatFloat(e.outcomes, 'f', 0, 64), limit.Outcomes)
	}
	if e.bits >= limit.NumberBits {
		return limit.Exceeded("bits in the odds of one roll", int(e.bits)+1, limit.NumberBits)
	}
	return meter.charge(e.steps)
}

func (m Meter) charge(steps float64) error {
	if m == nil {
		return nil
	}
	return m(int(min(math.Ceil(steps), math.MaxInt/4))) // room for the meter to add up
}

func (d Dice) estimate() estimate {
	sum := estimate{outcomes: 1}
	for i, t := range d.terms {
		e := t.estimate()
		factor := max(t.factor, -t.factor)
		e.span *= float64(factor)
		e.stride *= factor
		if i == 0 {
			sum = e
		} else {
			sum = sum.plus(e)
		}
	}
	return sum
}

func (t term) estimate() estimate {
	if t.options != nil {
		return t.choiceEstimate()
	}
	sides, count, kept := float64(t.sides), float64(t.count), float64(t.kept)
	if t.faces == exploding {
		const throws = explosions + 1
		one := estimate{outcomes: throws*(sides-1) + 1, span: throws*sides - 1, stride: 1, bits: throws * log2(t.sides)}
		sum := one
		for range t.count - 1 {
			sum = sum.plus(one)
		}
		sum.steps += one.outcomes * allocating
		return sum
	}
	e := estimate{outcomes: kept*(sides-1) + 1, span: kept * (sides - 1), stride: 1, bits: count * log2(t.sides)}
	recurrence := allocating + 2*multiplying(e.bits, wordBits)
	e.steps = e.outcomes * recurrence
	if t.pick != all {
		sums := (kept-1)*sides/4 + 1 // on average, for one face and number of dice above it
		split := sums*(recurrence+multiplying(e.bits/2, e.bits/2)) + kept*recurrence/2 + 8*allocating + multiplying(e.bits, e.bits)
		e.steps += sides * kept * split
	}
	return e
}

func (t term) choiceEstimate() estimate {
	low, high := t.bounds()
	e := estimate{span: float64(high) - float64(low), stride: 1}
	for _, option := range t.options {
		o := option.estimate()
		e.outcomes += o.outcomes
		e.steps += o.steps + e.outcomes*(2*allocating+multiplying(e.bits, o.bits))
		e.bits += o.bits
		// An option has to be worked out in full, however little of it survives.
		if o.outcomes > limit.Outcomes {
			return o
		}
		e.outcomes = min(e.outcomes, max(e.span+1, o.outcomes))
	}
	return e
}

func (e estimate) plus(other estimate) estimate {
	sum := estimate{span: e.span + other.span, stride: gcd(e.stride, other.stride), bits: e.bits + other.bits}
	pairs := e.outcomes * other.outcomes
	// The sum has no fewer outcomes than either part, which is worked out first.
	sum.outcomes = max(e.outcomes, other.outcomes, min(pairs, math.Floor(sum.span/float64(sum.stride))+1))
	sum.steps = e.steps + other.steps + pairs*(1+multiplying(e.bits, other.bits)) + sum.outcomes*4*allocating
	return sum
}

const (
	wordBits   = 64
	allocating = 3 // steps to make a big integer
)

// multiplying returns the steps to multiply two numbers and add up the product.
func multiplying(bits, otherBits float64) float64 {
	return 1 + (1+bits/wordBits)*(1+otherBits/wordBits)/16
}

// reducing returns the steps to bring a fraction to lowest terms.
func reducing(bits float64) float64 {
	if bits < wordBits-1 {
		return 2 + bits/8
	}
	words := bits / wordBits
	return 8*allocating + 12*words + words*words/6
}

func log2(n int) float64 { return math.Log2(float64(n)) }

func gcd(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}
