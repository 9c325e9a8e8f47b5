package cell

import (
	"strings"

	"github.com/gearc-dev/gearc/internal/unit"
)

// shortUnits gives the usual name of a unit that is spelt out or written as a sign.
var shortUnits = map[string]string{
	"pound": "lb", "#": "lb", "ounce": "oz", "kilo": "kg", "kilogram": "kg", "gram": "g",
	"foot": "ft", "feet": "ft", "'": "ft", "in": "inch", `"`: "inch", "yard": "yd", "mile": "mi",
	"meter": "m", "metre": "m", "centimeter": "cm", "centimetre": "cm", "kilometer": "km", "kilometre": "km",
	"copper": "cp", "silver": "sp", "electrum": "ep", "gold": "gp", "platinum": "pp",
	"$": "dollar", "€": "euro", "£": "sterling", "¥": "yen",
}

// UnitName returns the name that a pack would give to a unit as a cell writes it.
func UnitName(written string) string {
	word := plainUnit(written)
	if short, ok := shortUnits[word]; ok {
		return short
	}
	return word
}

func plainUnit(written string) string {
	word := strings.ToLower(strings.TrimRight(written, ". "))
	return strings.TrimSuffix(Singular(word), " piece")
}

// FindUnit returns the unit that a cell or a header means, or nil. Of the units
// that it could mean, one of the wanted dimension comes first.
func FindUnit(units *unit.Table, written string, wanted unit.Dimension) *unit.Unit {
	found := units.Units[written]
	if found != nil && found.Dimension == wanted {
		return found
	}
	word := plainUnit(written)
	for _, name := range []string{strings.ToLower(written), word, word + "s", UnitName(written), strings.ToUpper(word)} {
		if u := units.Units[name]; u != nil && (found == nil || found.Dimension != wanted && u.Dimension == wanted) {
			found = u
		}
	}
	return found
}

// IsMetric reports whether u is a built-in unit of the countries that write a decimal comma.
func IsMetric(u *unit.Unit) bool {
	switch u.Name {
	case "kg", "g", "m", "cm", "km":
		return u.Dimension == unit.Mass || u.Dimension == unit.Length
	}
	return false
}
