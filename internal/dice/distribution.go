package dice

import (
	"maps"
	"math/big"
	"slices"
)

// distribution counts the ways to reach each result, out of total equally
// likely ways. Results rise, and each can happen.
type distribution struct {
	results []int64
	ways    []big.Int
	total   *big.Int
}

func (d Dice) distribution() distribution {
	if len(d.terms) == 0 {
		return consecutive(d.constant, []big.Int{*big.NewInt(1)}, big.NewInt(1))
	}
	sum := d.terms[0].distribution().times(d.terms[0].factor)
	for _, t := range d.terms[1:] {
		sum = sum.plus(t.distribution().times(t.factor))
	}
	for i := range sum.results {
		sum.results[i] += d.constant
	}
	return sum
}

// distribution returns the term's odds, before the factor.
func (t term) distribution() distribution {
	switch {
	case t.options != nil:
		return t.choiceDistribution()
	case t.faces == exploding:
		one := explodingDie(t.sides)
		sum := one
		for range t.count - 1 {
			sum = sum.plus(one)
		}
		return sum
	}
	low, _ := t.bounds()
	total := power(t.sides, t.count)
	if t.pick == all {
		return consecutive(low, waysToSum(t.count, t.sides), total)
	}
	ways := waysToKeep(t.count, t.sides, t.kept)
	if t.pick == lowest {
		slices.Reverse(ways) // turning every die over makes the highest the lowest
	}
	return consecutive(low, ways, total)
}

func (t term) choiceDistribution() distribution {
	sign := int64(1)
	if t.pick == lowest {
		sign = -1 // the lowest of some rolls is minus the highest of their negatives
	}
	best := t.options[0].distribution().times(sign)
	for _, option := range t.options[1:] {
		best = best.orHigher(option.distribution().times(sign))
	}
	return best.times(sign)
}

func consecutive(low int64, ways []big.Int, total *big.Int) distribution {
	results := make([]int64, len(ways))
	for i := range results {
		results[i] = low + int64(i)
	}
	return distribution{results, ways, total}
}

func explodingDie(sides int) distribution {
	d := distribution{total: power(sides, explosions+1)}
	for exploded := range explosions + 1 {
		ways := power(sides, explosions-exploded)
		for face := 1; face < sides || face == sides && exploded == explosions; face++ {
			d.add(int64(exploded*sides+face), ways)
		}
	}
	return d
}

// add appends a result. The ways are shared, so must not change afterwards.
func (d *distribution) add(result int64, ways *big.Int) {
	d.results = append(d.results, result)
	d.ways = append(d.ways, *ways)
}

// times multiplies each result, in place.
func (d distribution) times(factor int64) distribution {
	for i := range d.results {
		d.results[i] *= factor
	}
	if factor < 0 {
		slices.Reverse(d.results)
		slices.Reverse(d.ways)
	}
	return d
}

// plus returns the odds of the sum of two independent rolls. Sums are kept in
// a map because a factor can spread a few results very far apart.
func (d distribution) plus(other distribution) distribution {
	sums := make(map[int64]*big.Int, len(d.results)+len(other.results))
	var both big.Int
	for i, a := range d.results {
		for j, b := range other.results {
			ways := sums[a+b]
			if ways == nil {
				ways = new(big.Int)
				sums[a+b] = ways
			}
			ways.Add(ways, both.Mul(&d.ways[i], &other.ways[j]))
		}
	}
	sum := distribution{total: new(big.Int).Mul(d.total, other.total)}
	for _, result := range slices.Sorted(maps.Keys(sums)) {
		sum.add(result, sums[result])
	}
	return sum
}

// orHigher returns the odds of the higher of two independent rolls, which is at
// most a result in just the ways that both are.
func (d distribution) orHigher(other distribution) distribution {
	higher := distribution{total: new(big.Int).Mul(d.total, other.total)}
	var mine, theirs, below, upTo big.Int
	for i, j := 0, 0; i < len(d.results) || j < len(other.results); {
		var result int64
		if j == len(other.results) || i < len(d.results) && d.results[i] <= other.results[j] {
			result = d.results[i]
			mine.Add(&mine, &d.ways[i])
			i++
		} else {
			result = other.results[j]
		}
		if j < len(other.results) && other.results[j] == result {
			theirs.Add(&theirs, &other.ways[j])
			j++
		}
		if upTo.Mul(&mine, &theirs).Sign() > 0 {
			higher.add(result, new(big.Int).Sub(&upTo, &below))
			below.Set(&upTo)
		}
	}
	return higher
}
