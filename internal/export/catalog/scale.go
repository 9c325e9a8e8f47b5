package catalog

import (
	"math/big"
	"slices"
	"strings"
	"unicode"

	"github.com/gearc-dev/gearc/internal/model"
	"github.com/gearc-dev/gearc/internal/num"
	"github.com/gearc-dev/gearc/internal/types"
	"github.com/gearc-dev/gearc/internal/unit"
	"github.com/gearc-dev/gearc/internal/value"
)

// money is the dimension of the core's #Money, the one that is counted out in coins.
const money unit.Dimension = "money"

// scale is how the amounts of one dimension are written.
type scale struct {
	main  *unit.Unit
	all   []*unit.Unit
	coins []*unit.Unit // main and the change for it, largest first; only main if this is not money
}

func newScale(main *unit.Unit, all []*unit.Unit) scale {
	s := scale{main, all, []*unit.Unit{main}}
	if main.Dimension != money {
		return s
	}
	for i, u := range slices.Backward(all) {
		step := s.coins[len(s.coins)-1].Size.Div(u.Size)
		if step.IsInt() && step.Cmp(num.Int(1)) > 0 && (i == 0 || !isMinor(u, all)) {
			s.coins = append(s.coins, u)
		}
	}
	return s
}

// isMinor reports whether a unit is a half or a third of another. Price lists pass over such coins.
func isMinor(u *unit.Unit, all []*unit.Unit) bool {
	return u.Dimension == money && slices.ContainsFunc(all, func(other *unit.Unit) bool {
		times, whole := other.Size.Div(u.Size).Int64()
		return whole && (times == 2 || times == 3)
	})
}

// bestScale picks the main unit in which the amounts are shortest, of the base and the pack's own.
func bestScale(units *unit.Table, of unit.Dimension, amounts []num.Num) scale {
	all := units.Of(of)
	best := newScale(units.Bases[of], all)
	shortest := best.length(amounts)
	for _, u := range all {
		if u.Span.File == nil || isMinor(u, all) {
			continue
		}
		s := newScale(u, all)
		if n := s.length(amounts); n < shortest || n == shortest && n > 0 && u.Size.Cmp(best.main.Size) > 0 {
			best, shortest = s, n
		}
	}
	return best
}

// length leaves out the units' names, so that a long one is not held against it.
func (s scale) length(amounts []num.Num) (n int) {
	for _, amount := range amounts {
		for _, r := range s.write(amount) {
			if !unicode.IsLetter(r) {
				n++
			}
		}
	}
	return n
}

func (s scale) write(amount num.Num) string {
	if amount.Sign() < 0 {
		return strings.Replace("-"+s.write(amount.Neg()), "-≈", "≈-", 1)
	}
	var parts []string
	last := s.coins[len(s.coins)-1]
	for _, coin := range s.coins[:len(s.coins)-1] {
		if count := amount.Div(coin.Size).Floor(); count.Sign() > 0 {
			parts = append(parts, grouped(count.String())+" "+coin.Name)
			amount = amount.Sub(count.Mul(coin.Size))
		}
	}
	switch {
	case amount.Sign() > 0:
		parts = append(parts, s.measure(amount, last))
	case len(parts) == 0:
		return "0 " + s.main.Name
	}
	return strings.Join(parts, " ")
}

// measure writes an amount in a unit, unless only another is exact, like 1 kg
// among pounds, or is on another scale altogether, like 24 mi among feet.
func (s scale) measure(amount num.Num, in *unit.Unit) string {
	text, exact := figure(amount.Div(in.Size))
	for _, u := range slices.Backward(s.all) {
		other := amount.Div(u.Size)
		better := !exact || u.Dimension != money && u.Size.Div(in.Size).Cmp(num.Int(1000)) >= 0
		if better && other.Cmp(num.Int(1)) >= 0 && other.Mul(num.Int(100)).IsInt() {
			return grouped(other.String()) + " " + u.Name
		}
	}
	return grouped(text) + " " + in.Name
}

// figure writes a short decimal or a simple fraction exactly, and rounds any other number.
func figure(x num.Num) (text string, exact bool) {
	if x.Mul(num.Int(10_000)).IsInt() {
		return x.String(), true
	}
	r := x.Rat()
	if r.Denom().Cmp(big.NewInt(12)) <= 0 || r.Num().CmpAbs(big.NewInt(1)) == 0 && r.Denom().IsInt64() {
		if whole := x.Abs().Floor(); whole.Sign() > 0 {
			return whole.Mul(num.Int(int64(x.Sign()))).String() + " " + x.Abs().Sub(whole).Fraction(), true
		}
		return x.Fraction(), true
	}
	places := 2
	for scaled := x.Abs(); scaled.Cmp(num.Int(1)) < 0; scaled = scaled.Mul(num.Int(10)) {
		places++ // to keep three digits
	}
	return "≈" + r.FloatString(places), false
}

// grouped puts commas between the thousands of the number that text starts with.
func grouped(text string) string {
	rest := strings.TrimPrefix(text, "≈")
	start := len(text) - len(rest)
	for at := len(text) - len(strings.TrimLeft(rest, "0123456789")) - 3; at > start; at -= 3 {
		text = text[:at] + "," + text[at:]
	}
	return text
}

// amountsIn samples the quantities in the fields of a world's records.
func amountsIn(world model.World) map[unit.Dimension][]num.Num {
	const sample = 1000
	amounts := map[unit.Dimension][]num.Num{}
	var add func(v value.Value, f *types.Field)
	addRecord := func(r value.Record) {
		for _, f := range r.Type().Fields {
			v, _ := r.Get(f.Name)
			add(v, f)
		}
	}
	add = func(v value.Value, f *types.Field) {
		switch v := v.(type) {
		case num.Num:
			if number, ok := types.Required(f.Type).(types.Number); ok && v.Sign() != 0 {
				amounts[number.Dimension] = append(amounts[number.Dimension], v)
			}
		case *value.Struct:
			for i, part := range v.Type.Fields {
				add(v.Fields[i], part)
			}
		case value.List:
			for i := 0; f.Nested && i < len(v); i++ {
				addRecord(v[i].(value.Record))
			}
		}
	}
	records := world.Records()
	for i := 0; i < len(records); i += 1 + len(records)/sample {
		addRecord(records[i])
	}
	return amounts
}
