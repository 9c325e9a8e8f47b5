package fold

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/gearc-dev/gearc/internal/diag"
	"github.com/gearc-dev/gearc/internal/source"
)

var (
	reservedWords = strings.Fields("if then else in is and or not for every true false none self previous")
	keywords      = strings.Fields("change check expect from remove rule template test unit variant where with")
	builtInFields = strings.Fields("parent loadout all_entries valid")

	diceWord = regexp.MustCompile(`^[dD](\d+(k[hl]\d*)?|F)$`)
)

// snakeCase turns "#StrikeMode" into "strike_mode" and "#NPCGear" into "npc_gear".
func snakeCase(label string) string {
	letters := []rune(strings.TrimLeft(label, "_#"))
	var name strings.Builder
	for i, r := range letters {
		if i > 0 && unicode.IsUpper(r) && letters[i-1] != '_' &&
			(!unicode.IsUpper(letters[i-1]) || i+1 < len(letters) && unicode.IsLower(letters[i+1])) {
			name.WriteByte('_')
		}
		name.WriteRune(unicode.ToLower(r))
	}
	return name.String()
}

// isIdentifier reports whether a .gear file can write a word without quotes.
func isIdentifier(word string) bool {
	for i, r := range word {
		if r != '_' && !unicode.In(r, unicode.L, unicode.Nl) && (i == 0 || !unicode.In(r, unicode.Nd, unicode.Mn, unicode.Mc)) {
			return false
		}
	}
	return word != ""
}

// unusable says why a word cannot be a name in a .gear file, if it cannot.
func unusable(word string) string {
	switch {
	case !isIdentifier(word):
		return "a name has only letters, digits and `_`, and does not start with a digit"
	case slices.Contains(reservedWords, word):
		return "it is a reserved word in .gear files"
	case diceWord.MatchString(word):
		return "a .gear file would read it as dice"
	}
	return ""
}

// UnusableToDeclare says why a word cannot start a line of a .gear file, as a
// kind or a state does, if it cannot.
func UnusableToDeclare(word string) string {
	if slices.Contains(keywords, word) {
		return "it is a keyword in .gear files"
	}
	return unusable(word)
}

func (s *Schema) checkFieldName(name string, at source.Span, ofRecord bool) {
	why := unusable(name)
	if ofRecord && slices.Contains(builtInFields, name) {
		why = "gearc itself gives records a field of that name"
	}
	if why != "" {
		s.diags.Errorf(diag.SchemaBadName, at, "a field cannot be called `%s`", name).Hintf("%s", why)
	}
}
