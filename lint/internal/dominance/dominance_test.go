package dominance

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestFindsWhatTryingEveryPairDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for dimensions := range 9 {
		points := make([]Point, 1000)
		for i := range points {
			points[i].Traits = 1 << random.IntN(3)
			for range dimensions {
				points[i].Scores = append(points[i].Scores, float64(random.IntN(12)))
			}
		}
		index := New(points)
		for i, loser := range points {
			beats := func(winner Point) bool { return winner.reaches(loser) && !loser.reaches(winner) }
			found := index.Find(i, func(winner int) bool { return beats(points[winner]) })
			if want := slices.ContainsFunc(points, beats); want != (found >= 0) || want && !beats(points[found]) {
				t.Fatalf("in %d dimensions, %v: found %d, want one: %v", dimensions, loser, found, want)
			}
		}
	}
}

func TestASearchIsBounded(t *testing.T) {
	for size, want := range map[int]int{1000: 999, 50_000: Effort} {
		tried := 0
		New(make([]Point, size)).Find(0, func(int) bool { tried++; return false })
		if tried > want || tried < 900 || size == 1000 && tried != want {
			t.Errorf("among %d equal points it tried %d", size, tried)
		}
	}
}
