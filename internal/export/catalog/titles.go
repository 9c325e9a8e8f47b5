package catalog

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gearc-dev/gearc/internal/model"
	"github.com/gearc-dev/gearc/internal/value"
)

// Name returns what readers call a record or an entry's item: its name or, if
// it was given none, its id as words.
func Name(r value.Record) string {
	if name := value.Name(r); name != r.ID() && strings.TrimSpace(name) != "" {
		return name
	}
	return Title(r.ID())
}

// Title turns a name into a heading: "arm_harness" into "Arm harness".
func Title(name string) string {
	first, size := utf8.DecodeRuneInString(name)
	if size == 0 {
		return ""
	}
	return string(unicode.ToTitle(first)) + words(name[size:])
}

var wordBreaks = strings.NewReplacer("_", " ", ".", " ")

func words(name string) string { return wordBreaks.Replace(name) }

// Title is the function Title, except that it knows the pack's acronyms: "xp_cost" is "XP cost".
func (p *Printer) Title(name string) string {
	parts := strings.Fields(words(name))
	for i, word := range parts {
		if p.acronyms[word] {
			parts[i] = strings.ToUpper(word)
		}
	}
	return Title(strings.Join(parts, " "))
}

// acronyms tells, by its lower case, whether the pack's documentation writes a word only in capitals.
func acronyms(world model.World) map[string]bool {
	found := map[string]bool{}
	read := func(doc string) {
		for word := range strings.FieldsFuncSeq(doc, func(r rune) bool { return !unicode.IsLetter(r) && r != '_' && r != '`' }) {
			lower := strings.ToLower(word)
			soFar, seen := found[lower]
			found[lower] = (soFar || !seen) && len(word) > 1 && word == strings.ToUpper(word)
		}
	}
	for _, t := range world.Program().Schema.Records {
		read(t.Doc)
		for _, f := range t.Fields {
			read(f.Doc)
		}
	}
	for _, r := range world.Rules() {
		read(r.Doc)
	}
	return found
}
