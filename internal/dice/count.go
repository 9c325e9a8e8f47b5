package dice

import "math/big"

// waysToSum returns the ways for n dice to make each sum, from the least up.
//
// They are the coefficients of P = ((1-x^s)/(1-x))^n. Differentiating gives
//
//	(1-x)(1-x^s) P' = n (1 - s x^(s-1) + (s-1) x^s) P
//
// so each follows from three earlier ones, however many dice there are.
func waysToSum(n, s int) []big.Int {
	ways := make([]big.Int, n*(s-1)+1)
	ways[0].SetInt64(1)
	var sum, part, factor big.Int
	add := func(times, earlier int) {
		if earlier >= 0 {
			sum.Add(&sum, part.Mul(&ways[earlier], factor.SetInt64(int64(times))))
		}
	}
	for k := 1; k < len(ways); k++ {
		if mirror := len(ways) - 1 - k; mirror < k {
			ways[k].Set(&ways[mirror])
			continue
		}
		sum.SetInt64(0)
		add(n+k-1, k-1)
		add(k-s-n*s, k-s)
		add(n*(s-1)-(k-s-1), k-s-1)
		ways[k].Quo(&sum, factor.SetInt64(int64(k)))
	}
	return ways
}

// waysToKeep returns the ways for the highest kept of n dice to make each sum,
// from the least up. It splits the throws by the face of the lowest kept die
// and by how many dice are above it; those are a plain sum of smaller dice.
func waysToKeep(n, sides, kept int) []big.Int {
	ways := make([]big.Int, kept*(sides-1)+1)
	var part big.Int
	for face := 1; face <= sides; face++ {
		places := big.NewInt(1) // for the dice above, among all n
		for above := 0; above < kept && (above == 0 || face < sides); above++ {
			rest := waysToTopOut(n-above, face, kept-above)
			rest.Mul(rest, places)
			least := kept*(face-1) + above
			sums := waysToSum(above, sides-face)
			for i := range sums {
				ways[least+i].Add(&ways[least+i], part.Mul(rest, &sums[i]))
			}
			nextBinomial(places, n, above)
		}
	}
	return ways
}

// waysToTopOut returns the ways for n dice to show nothing above face, and that
// face at least atLeast times.
func waysToTopOut(n, face, atLeast int) *big.Int {
	// By Horner's rule, the sum of C(n, hits) (face-1)^(n-hits) over too few hits.
	tooFew, places, lower := new(big.Int), big.NewInt(1), big.NewInt(int64(face-1))
	for hits := range atLeast {
		tooFew.Add(tooFew.Mul(tooFew, lower), places)
		nextBinomial(places, n, hits)
	}
	tooFew.Mul(tooFew, power(face-1, n-atLeast+1))
	return tooFew.Sub(power(face, n), tooFew)
}

// nextBinomial turns C(n, k) into C(n, k+1).
func nextBinomial(c *big.Int, n, k int) {
	c.Quo(c.Mul(c, big.NewInt(int64(n-k))), big.NewInt(int64(k+1)))
}

func power(base, exponent int) *big.Int {
	return new(big.Int).Exp(big.NewInt(int64(base)), big.NewInt(int64(exponent)), nil)
}
