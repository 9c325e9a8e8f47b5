package unit

import (
	"cmp"
	"maps"
	"slices"

	"github.com/gearc-dev/gearc/internal/num"
	"github.com/gearc-dev/gearc/internal/source"
)

// Unit is a named amount of one dimension.
type Unit struct {
	Name      string
	Dimension Dimension
	Size      num.Num     // in the dimension's base unit
	Span      source.Span // of its name where it is declared; zero if built in
	Doc       string
}

// Table holds the units that one pack can write.
type Table struct {
	Units map[string]*Unit
	Bases map[Dimension]*Unit
}

// Builtin returns a new table of the units that need no declaring. Their sizes
// follow the international pound (0.45359237 kg) and foot (0.3048 m).
func Builtin() *Table {
	t := &Table{Units: map[string]*Unit{}, Bases: map[Dimension]*Unit{}}
	add := func(name string, of Dimension, n, d int64) {
		t.Units[name] = &Unit{Name: name, Dimension: of, Size: num.Frac(n, d)}
	}
	add("lb", Mass, 1, 1)
	add("oz", Mass, 1, 16)
	add("kg", Mass, 100_000_000, 45_359_237)
	add("g", Mass, 100_000, 45_359_237)
	add("ft", Length, 1, 1)
	add("inch", Length, 1, 12)
	add("yd", Length, 3, 1)
	add("mi", Length, 5280, 1)
	add("m", Length, 10_000, 3048)
	add("cm", Length, 100, 3048)
	add("km", Length, 10_000_000, 3048)
	t.Bases[Mass], t.Bases[Length] = t.Units["lb"], t.Units["ft"]
	return t
}

// Of returns the units of a dimension, smallest first.
func (t *Table) Of(d Dimension) []*Unit {
	units := slices.DeleteFunc(slices.Collect(maps.Values(t.Units)), func(u *Unit) bool { return u.Dimension != d })
	slices.SortFunc(units, func(a, b *Unit) int { return cmp.Or(a.Size.Cmp(b.Size), cmp.Compare(a.Name, b.Name)) })
	return units
}

// Format writes an amount, counted in base units, as a designer would: in the
// base, or in a unit of the pack's own if that is shorter and loses nothing.
func (t *Table) Format(amount num.Num, d Dimension) string {
	if d.IsRate() {
		return t.formatRate(amount, d)
	}
	base := t.Bases[d]
	if base == nil {
		return amount.String()
	}
	best, bestUnit := amount.String(), base
	for _, u := range t.Of(d) {
		in := amount.Div(u.Size)
		if u.Span.File != nil && in.IsInt() && len(in.String()) < len(best) {
			best, bestUnit = in.String(), u
		}
	}
	return best + " " + bestUnit.Name
}

func (t *Table) formatRate(amount num.Num, d Dimension) string {
	above, below := d.Factors()
	text := amount.String()
	if len(above) > 0 {
		text, above = t.Format(amount, Dimension(above[0])), above[1:]
	}
	for _, factor := range above {
		text += " * " + t.Format(num.Int(1), Dimension(factor))
	}
	for _, factor := range below {
		text += " / " + t.Format(num.Int(1), Dimension(factor))
	}
	return text
}
