package dice

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/gearc-dev/gearc/internal/limit"
	"github.com/gearc-dev/gearc/internal/num"
	"github.com/gearc-dev/gearc/internal/seeded"
)

func TestMain(m *testing.M) { seeded.Main(m, 500) }

// chances is the oracle: odds found by trying every way the dice can fall.
type chances map[int64]num.Num

func (c chances) add(result int64, chance num.Num) { c[result] = c[result].Add(chance) }

func uniform(low, high int64) chances {
	c := chances{}
	for face := low; face <= high; face++ {
		c[face] = num.Frac(1, high-low+1)
	}
	return c
}

func explode(sides int64, left int) chances {
	c := uniform(1, sides)
	if left > 0 {
		delete(c, sides)
		for more, chance := range explode(sides, left-1) {
			c.add(sides+more, chance.Div(num.Int(sides)))
		}
	}
	return c
}

// throw visits each way that the rolls can fall, with the results sorted.
func throw(rolls []chances, visit func(sorted []int64, chance num.Num)) {
	if len(rolls) == 0 {
		visit(nil, num.Int(1))
		return
	}
	throw(rolls[1:], func(rest []int64, restChance num.Num) {
		for result, chance := range rolls[0] {
			visit(slices.Sorted(slices.Values(append([]int64{result}, rest...))), chance.Mul(restChance))
		}
	})
}

func enumerate(read func(sorted []int64) int64, rolls ...chances) chances {
	c := chances{}
	throw(rolls, func(sorted []int64, chance num.Num) { c.add(read(sorted), chance) })
	return c
}

func total(results []int64) (sum int64) {
	for _, result := range results {
		sum += result
	}
	return sum
}

func drawGroup(t *rapid.T) (Dice, chances) {
	count, sides := rapid.IntRange(1, 4).Draw(t, "count"), rapid.Int64Range(1, 5).Draw(t, "sides")
	name, die := fmt.Sprint(sides), uniform(1, sides)
	switch rapid.SampledFrom([]string{"numbered", "numbered", "numbered", "fudge", "exploding"}).Draw(t, "faces") {
	case "fudge":
		name, die = "F", uniform(-1, 1)
	case "exploding":
		count, sides = 1+count/4, 2+sides%2
		return roll(fmt.Sprintf("%dd%d!", count, sides)), enumerate(total, slices.Repeat([]chances{explode(sides, 10)}, count)...)
	}
	dropped, thrown := rapid.IntRange(0, count-1).Draw(t, "dropped"), slices.Repeat([]chances{die}, count)
	if rapid.Bool().Draw(t, "highest") {
		return roll(fmt.Sprintf("%dd%skh%d", count, name, count-dropped)),
			enumerate(func(r []int64) int64 { return total(r[dropped:]) }, thrown...)
	}
	return roll(fmt.Sprintf("%dd%skl%d", count, name, count-dropped)),
		enumerate(func(r []int64) int64 { return total(r[:count-dropped]) }, thrown...)
}

func drawRoll(t *rapid.T, depth int) (Dice, chances) {
	if depth == 0 {
		if n := rapid.Int64Range(-15, 15).Draw(t, "constant"); n%5 == 4 || n%5 == -4 {
			return must(Constant(num.Int(n / 3))), uniform(n/3, n/3)
		}
		return drawGroup(t)
	}
	a, aChances := drawRoll(t, depth-1)
	b, bChances := drawRoll(t, rapid.IntRange(0, depth-1).Draw(t, "depth"))
	if len(aChances)*max(len(aChances), len(bChances)) > 2000 {
		return a, aChances
	}
	switch rapid.SampledFrom([]string{"add", "best", "worst", "times", "neg", "repeat", "best twice"}).Draw(t, "operation") {
	case "add":
		return must(a.Add(b)), enumerate(total, aChances, bChances)
	case "best":
		return must(Best(a, b)), enumerate(slices.Max, aChances, bChances)
	case "worst":
		return must(Worst(a, b)), enumerate(slices.Min, aChances, bChances)
	case "times":
		n := rapid.SampledFrom([]int64{2, -3, 0, 1000}).Draw(t, "factor")
		return must(a.Times(num.Int(n))), enumerate(func(r []int64) int64 { return r[0] * n }, aChances)
	case "neg":
		return a.Neg(), enumerate(func(r []int64) int64 { return -r[0] }, aChances)
	case "repeat":
		n := rapid.IntRange(0, 2).Draw(t, "rolls")
		return must(a.Repeat(num.Int(int64(n)))), enumerate(total, slices.Repeat([]chances{aChances}, n)...)
	default:
		return must(Best(a, a)), enumerate(slices.Max, aChances, aChances)
	}
}

func same(a, b num.Num) bool { return a.Cmp(b) == 0 }

// checkSummaries checks everything that is found without the odds against them.
func checkSummaries(t rapid.TB, d Dice, odds []Outcome) {
	var certainty, mean num.Num
	for i, o := range odds {
		if o.Chance.Sign() <= 0 || i > 0 && o.Result <= odds[i-1].Result {
			t.Fatalf("%s: outcome %v is impossible or out of order", d, o)
		}
		certainty, mean = certainty.Add(o.Chance), mean.Add(o.Chance.Mul(num.Int(o.Result)))
	}
	got := []num.Num{certainty, must(d.Mean(nil)), d.Lowest(), d.Highest()}
	want := []num.Num{num.Int(1), mean, num.Int(odds[0].Result), num.Int(odds[len(odds)-1].Result)}
	if !slices.EqualFunc(got, want, same) {
		t.Fatalf("%s: total chance, mean, lowest and highest are %v, want %v", d, got, want)
	}
	if bound := d.estimate().outcomes; bound < float64(len(odds)) {
		t.Fatalf("%s has %d outcomes, but at most %v were expected", d, len(odds), bound)
	}
}

func TestOddsEqualEnumeration(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d, want := drawRoll(t, rapid.IntRange(0, 3).Draw(t, "depth"))
		odds, got := must(d.Odds(nil)), chances{}
		for _, o := range odds {
			got[o.Result] = o.Chance
		}
		if !maps.EqualFunc(got, want, same) {
			t.Fatalf("%s has the odds %v, want %v", d, got, want)
		}
		checkSummaries(t, d, odds)
		if back := roll(d.String()); !back.Equal(d) {
			t.Fatalf("%s reads back as %s", d, back)
		}
	})
}

func TestPoolsEqualEnumeration(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d, one := drawRoll(t, rapid.IntRange(0, 1).Draw(t, "depth"))
		n := rapid.IntRange(0, min(4, 25/len(one)+1)).Draw(t, "rolls")
		got, want := map[string]num.Num{}, map[string]num.Num{}
		throw(slices.Repeat([]chances{one}, n), func(sorted []int64, chance num.Num) {
			want[fmt.Sprint(sorted)] = want[fmt.Sprint(sorted)].Add(chance)
		})
		visits := 0
		for fall, chance := range must(d.Pool(num.Int(int64(n)), nil)) {
			got[fmt.Sprint(fall)] = chance
			visits++
		}
		if visits != len(want) || !maps.EqualFunc(got, want, same) {
			t.Fatalf("pool(%d, %s) is %v in %d visits, want %v", n, d, got, visits, want)
		}
	})
}

func TestOrderDoesNotMatter(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, _ := drawRoll(t, 1)
		b, _ := drawRoll(t, 0)
		c, _ := drawRoll(t, 0)
		if x, y := must(must(a.Add(b)).Add(c)), must(must(c.Add(a)).Add(b)); !x.Equal(y) {
			t.Fatalf("one sum is both %s and %s", x, y)
		}
		if x, y := must(Best(must(Best(a, b)), c)), must(Best(c, b, a)); !x.Equal(y) {
			t.Fatalf("one choice is both %s and %s", x, y)
		}
		if a.Equal(b) != (a.String() == b.String()) {
			t.Fatalf("Equal and String disagree on %s and %s", a, b)
		}
	})
}

var errSpent = errors.New("out of steps")

func budget(left int) Meter {
	return func(steps int) error {
		if left -= steps; left < 0 {
			return errSpent
		}
		return nil
	}
}

var ordinaryRolls = []string{
	"1d10+3", "4d6kh3", "10d10kh3", "100d6", "1000d6", "100d20kl50", "2d10000kh1", "10d6!", "{1d8!,1d6!}kh1", "20d6+20d8-10d4*3",
}

func TestOrdinaryRollsFitInACell(t *testing.T) {
	for _, text := range ordinaryRolls {
		checkSummaries(t, roll(text), must(roll(text).Odds(budget(limit.CellSteps))))
	}
	outcomes, certainty := 0, num.Num{}
	for _, chance := range must(roll("d10").Pool(num.Int(10), budget(limit.CellSteps))) {
		outcomes, certainty = outcomes+1, certainty.Add(chance)
	}
	if outcomes != 92_378 || !same(certainty, num.Int(1)) {
		t.Errorf("pool(10, d10) has %d outcomes with a total chance of %s", outcomes, certainty)
	}
}

func TestKnownMeans(t *testing.T) {
	for text, want := range map[string]string{
		"4d6kh3": "15869/1296", "2d20kh1": "553/40", "2d20kl1": "287/40", "4dF": "0", "d2!": "6141/2048",
		"1000d10000": "5000500", // far too many outcomes to list
	} {
		if got := must(roll(text).Mean(budget(10_000))).Fraction(); got != want {
			t.Errorf("the mean of %s is %s, want %s", text, got, want)
		}
	}
}

// Each of these would run for minutes if the meter were asked afterwards.
func TestMeterIsAskedFirst(t *testing.T) {
	for name, err := range map[string]error{
		"odds": failure(roll("90d10000+90d9999").Odds(budget(limit.CellSteps))),
		"mean": failure(roll("1000d1000kh500").Mean(budget(limit.CellSteps))),
		"pool": failure(roll("d3").Pool(num.Int(1000), budget(limit.CellSteps))),
	} {
		if !errors.Is(err, errSpent) {
			t.Errorf("%s: got %v, want the meter's error", name, err)
		}
	}
}

func TestPoolStopsWhenAsked(t *testing.T) {
	for fall, chance := range must(roll("d6").Pool(num.Int(3), nil)) {
		if !slices.Equal(fall, []int64{1, 1, 1}) || !same(chance, num.Frac(1, 216)) {
			t.Errorf("the first outcome is %v with the chance %s", fall, chance)
		}
		break
	}
}

// BenchmarkSteps shows how well the estimates track the work: a step should
// take about the same time whatever is rolled.
func BenchmarkSteps(b *testing.B) {
	run := func(name string, work func(Meter)) {
		b.Run(name, func(b *testing.B) {
			steps := 0
			for b.Loop() {
				work(func(n int) error { steps += n; return nil })
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(steps), "ns/step")
		})
	}
	for _, text := range append(ordinaryRolls, "1000d20", "1000d6kh500", "30d6!", "d1000*1000+d999") {
		run(text, func(meter Meter) { must(roll(text).Odds(meter)) })
	}
	for text, n := range map[string]int64{"d10": 10, "d2": 1000, "d6": 30} {
		run("pool of "+text, func(meter Meter) {
			must(roll(text).Pool(num.Int(n), meter))(func([]int64, num.Num) bool { return true })
		})
	}
}
