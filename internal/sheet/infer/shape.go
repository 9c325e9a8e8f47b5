package infer

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/gearc-dev/gearc/internal/diag"
	"github.com/gearc-dev/gearc/internal/sheet/cell"
	"github.com/gearc-dev/gearc/internal/syntax"
	"github.com/gearc-dev/gearc/internal/table"
	"github.com/gearc-dev/gearc/internal/types"
	"github.com/gearc-dev/gearc/internal/unit"
)

// shape is the type of a field, with what the schema and the report need beside it.
type shape struct {
	typ      types.Type // of the field, or of each element if it is a list
	isList   bool
	negative bool   // some amount is
	anyFalse bool   // some box is marked as not
	isCore   bool   // the core schema declares the field already
	isMixed  bool   // it is text only because its cells disagree
	bareUnit string // taken for the numbers that have none
	why      string
	misfits  []value
}

// isMost reports whether enough cells agree for the rest to be called exceptions.
func isMost(agreeing, all int) bool { return 4*agreeing >= 3*all }

// reading is what one cell looks like on its own.
type reading struct {
	typ            types.Type // Bool, Dice, a Number, Text, or None for the word `none`
	unit           string     // the one that it writes, if it writes one
	size           string     // of that unit, which another may share
	slash          cell.Slash
	negative, zero bool
	whole, percent bool
}

func (in *inferrer) read(c table.Cell, headerUnit string) reading {
	text := cell.Unguard(c.Text)
	if _, ok := cell.Bool(text); ok {
		return reading{typ: types.Bool}
	}
	if cell.IsNone(text) {
		return reading{typ: types.None}
	}
	if terms, ok := cell.Terms(nil, text); ok && c.Form != table.Date {
		return in.readAmount(terms, headerUnit, c.Form == table.Number)
	}
	if _, err := cell.Dice(text); err == nil && cell.LooksLikeDice(text) {
		return reading{typ: types.Dice}
	}
	return reading{typ: types.Text}
}

func (in *inferrer) readAmount(terms []cell.Term, headerUnit string, isStored bool) reading {
	r := reading{negative: terms[0].Negative, percent: terms[0].Unit == "%"}
	for _, term := range terms {
		mark, _ := term.Mark()
		amount, err := term.Value(cmp.Or(mark, '.'))
		isCode := !isStored && len(term.Digits) > 1 && term.Digits[0] == '0' && mark == 0 // such as 007
		if err != nil || isCode {
			return reading{typ: types.Text}
		}
		r.zero, r.whole, r.slash = amount.Sign() == 0, amount.IsInt(), max(r.slash, term.Slash())
		var dimension unit.Dimension
		if written := cmp.Or(term.Unit, headerUnit); written != "" && !r.percent {
			u := cell.FindUnit(in.units.Table, written, "")
			if u == nil || in.units.unrated[cell.UnitName(written)] {
				return reading{typ: types.Text, unit: cell.UnitName(written)}
			}
			dimension, r.unit, r.size = u.Dimension, u.Name, u.Size.String()
		}
		if r.typ != nil && r.typ != (types.Number{Dimension: dimension}) {
			return reading{typ: types.Text}
		}
		r.typ = types.Number{Dimension: dimension}
	}
	return r
}

// tally is the readings of a field's cells.
type tally struct {
	cells    []table.Cell
	readings []reading
	counts   map[types.Type]int
}

func (in *inferrer) tally(values []value, split func(table.Cell) []table.Cell) tally {
	type key struct {
		text, unit string
		form       table.Form
	}
	t, known := tally{counts: map[types.Type]int{}}, map[key]reading{}
	for _, v := range values {
		for _, c := range split(*v.cell()) {
			k := key{c.Text, v.column.unit, c.Form}
			r, ok := known[k]
			if !ok {
				r = in.read(c, v.column.unit)
				known[k] = r
			}
			t.cells, t.readings = append(t.cells, c), append(t.readings, r)
		}
	}
	t.judgeSlashes()
	for _, r := range t.readings {
		t.counts[r.typ]++
	}
	return t
}

// judgeSlashes makes text of all of a column's fractions if one of them is more
// likely a pair, as `10/20` is anywhere and `1/10` is with no plain number near it.
func (t tally) judgeSlashes() {
	worst, plain := cell.NoSlash, false
	for _, r := range t.readings {
		_, isNumber := r.typ.(types.Number)
		worst, plain = max(worst, r.slash), plain || isNumber && r.slash == cell.NoSlash
	}
	for i, r := range t.readings {
		if r.slash != cell.NoSlash && (worst == cell.NoFraction || worst == cell.RareFraction && !plain) {
			t.readings[i] = reading{typ: types.Text, slash: r.slash}
		}
	}
}

func whole(c table.Cell) []table.Cell { return []table.Cell{c} }

func elements(c table.Cell) (items []table.Cell) {
	if c.Items != nil {
		return *c.Items
	}
	for _, part := range cell.Split(cell.Unguard(c.Text)) {
		items = append(items, table.Cell{Text: part, Form: c.Form})
	}
	return items
}

// best returns the type other than text that the most cells fit, and a test for fitting it.
func (t tally) best() (s shape, fits func(reading) bool, count int) {
	candidates := slices.SortedFunc(maps.Keys(t.counts), func(a, b types.Type) int { return cmp.Compare(a.String(), b.String()) })
	for _, typ := range candidates {
		if typ == types.Text || typ == types.None {
			continue
		}
		written := map[string]string{} // the first unit of each size
		for _, r := range t.readings {
			if r.typ == typ && r.unit != "" {
				written[r.size] = cmp.Or(written[r.size], r.unit)
			}
		}
		test := func(r reading) bool {
			isBare := r.typ == types.Number{} && !r.percent
			return r.typ == typ || r.typ == types.None || isBare && (typ == types.Dice && r.whole || len(written) == 1 || len(written) > 1 && r.zero)
		}
		n, candidate := 0, shape{typ: typ}
		for i, r := range t.readings {
			if !test(r) {
				continue
			}
			n++
			marked, _ := cell.Bool(t.cells[i].Text)
			candidate.negative, candidate.anyFalse = candidate.negative || r.negative, candidate.anyFalse || !marked
			if r.typ == (types.Number{}) && !r.zero && len(written) == 1 {
				candidate.bareUnit = slices.Collect(maps.Values(written))[0]
			}
		}
		if n > count {
			s, fits, count = candidate, test, n
		}
	}
	return s, fits, count
}

// shapeOf returns the type that most of a field's values have.
func (in *inferrer) shapeOf(values []value) shape {
	if slices.ContainsFunc(values, func(v value) bool { return v.cell().Items != nil }) {
		return in.listShape(values)
	}
	t := in.tally(values, whole)
	s, fits, count := t.best()
	if count > t.counts[types.None] && isMost(count, len(values)) {
		for i, r := range t.readings {
			if !fits(r) {
				s.misfits = append(s.misfits, values[i])
			}
		}
		return s
	}
	if isListed(values) {
		return in.listShape(values)
	}
	words := wordShape(t.cells)
	if count > t.counts[types.None] && words.typ == types.Text {
		odd := slices.IndexFunc(t.readings, func(r reading) bool { return !fits(r) })
		words.isMixed = true
		words.why = fmt.Sprintf("only %d of %s are %s; `%s` is not", count, diag.Plural(len(values), "cell"), plural(s.typ), brief(t.cells[odd].Text))
	}
	if at := slices.IndexFunc(t.readings, func(r reading) bool { return r.slash > cell.CommonFraction && r.typ == types.Text }); at >= 0 {
		words.why = fmt.Sprintf("`%s` looks like two numbers rather than a fraction", brief(t.cells[at].Text))
	}
	if at := slices.IndexFunc(t.readings, func(r reading) bool { return in.units.unrated[r.unit] }); at >= 0 {
		words.why = in.unratedHint(t.readings[at].unit)
	}
	return words
}

func (in *inferrer) unratedHint(coin string) string {
	base := in.units.Bases[money].Name
	return fmt.Sprintf("nothing says what `%s` is worth in `%s`: %s", coin, base, in.sheet.Wording.Add(in.sheet.Wording.Option("rate", coin+" = N "+base)))
}

func (in *inferrer) listShape(values []value) shape {
	t := in.tally(values, elements)
	s, _, count := t.best()
	if count < len(t.cells) || t.counts[types.None] > 0 || count == 0 {
		s = wordShape(t.cells)
	}
	s.isList = true
	return s
}

// isListed reports whether cells are lists rather than prose with commas: their
// parts are short, and some part turns up in different company.
func isListed(values []value) bool {
	const longest = 4 // words
	company := map[string]string{}
	several, recurs := false, false
	for _, v := range values {
		parts := cell.Split(v.cell().Text)
		several = several || len(parts) > 1
		for _, part := range parts {
			outside, _, _ := strings.Cut(part, "(")
			if len(strings.Fields(outside)) > longest || len(parts) > 1 && strings.HasSuffix(part, ".") || strings.HasPrefix(part, "and ") || !strings.ContainsFunc(part, unicode.IsLetter) {
				return false
			}
			key := cell.Fold(outside)
			company[key] = cmp.Or(company[key], v.cell().Text)
			recurs = recurs || company[key] != v.cell().Text
		}
	}
	return several && recurs
}

// wordShape makes an enum of a few labels that repeat, and text of anything else.
func wordShape(cells []table.Cell) shape {
	const mostValues = 40
	enum := &types.Enum{}
	for _, c := range cells {
		if !isLabel(c.Text) {
			return shape{typ: types.Text, why: fmt.Sprintf("not numbers or simple labels: `%s`", brief(c.Text))}
		}
		if slices.ContainsFunc(enum.Values, func(value string) bool { return cell.Fold(value) == cell.Fold(c.Text) }) {
			continue
		}
		if enum.Values = append(enum.Values, cell.Slug(c.Text)); len(enum.Values) > mostValues {
			return shape{typ: types.Text, why: fmt.Sprintf("more than %d different values", mostValues)}
		}
	}
	switch {
	case len(enum.Values) < 2:
		return shape{typ: types.Text, why: "only one value, so no choice"}
	case 3*len(enum.Values) > 2*len(cells):
		return shape{typ: types.Text, why: "its values seldom repeat"}
	}
	return shape{typ: enum}
}

// isLabel reports whether text loses nothing as an enum value. `A+` would.
func isLabel(text string) bool {
	const longest = 5 // words
	text = strings.TrimSuffix(text, ".")
	letters := []rune(text)
	if len(letters) == 0 || !unicode.IsLetter(letters[0]) || !syntax.IsNamePart(letters[len(letters)-1]) || len(strings.Fields(text)) > longest {
		return false
	}
	return !cell.IsShortDate(text) && cell.Fold(cell.Slug(text)) == cell.Fold(text) &&
		!strings.ContainsFunc(text, func(r rune) bool { return !syntax.IsNamePart(r) && !strings.ContainsRune(" -/'’,", r) })
}

func plural(t types.Type) string {
	switch t {
	case types.Bool:
		return "yes or no"
	case types.Dice:
		return "dice"
	case types.Number{}:
		return "numbers"
	}
	return "amounts of " + t.String()
}

// brief is the start of a text, on one line.
func brief(text string) string {
	const most = 24
	letters := []rune(strings.Join(strings.Fields(text), " "))
	if len(letters) > most {
		return string(letters[:most]) + "…"
	}
	return string(letters)
}
