package cell

import (
	"regexp"
	"strings"

	"github.com/gearc-dev/gearc/internal/dice"
)

var (
	typesetDice = strings.NewReplacer("×", "*", "x", "*", "X", "*")
	diceForm    = regexp.MustCompile(`(?i)^[-+({\d\s*]*d[\d%f][-+*(){},!%\d\sdfkhl]*$`)
)

func plainDice(text string) string { return typesetDice.Replace(plainDigits(text)) }

// Dice reads dice as a table prints them, such as `1D6 − 1` and `2d6×10`.
func Dice(text string) (dice.Dice, error) {
	return dice.Parse(strings.TrimSuffix(plainDice(text), ".0"))
}

// LooksLikeDice reports whether text is meant as dice, though it may be a roll that cannot be made.
func LooksLikeDice(text string) bool {
	return strings.ContainsAny(text, "dD") && diceForm.MatchString(plainDice(text))
}
