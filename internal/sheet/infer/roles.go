package infer

import (
	"slices"
	"strings"

	"github.com/gearc-dev/gearc/internal/sheet/cell"
	"github.com/gearc-dev/gearc/internal/source"
	"github.com/gearc-dev/gearc/internal/table"
)

// headers returns a table's titles after the column map. One that is left out has no Text.
func (in *inferrer) headers(t *table.Table, prefix string) []cell.Header {
	headers := make([]cell.Header, len(t.Columns))
	for at, column := range t.Columns {
		title := column.Title
		if title == "" {
			title = "column " + source.ColumnName(at+1)
		}
		isRepeated := slices.ContainsFunc(t.Columns, func(other table.Column) bool { return other != column && other.Title == title })
		if isRepeated && column.Group != "" {
			title = column.Group + "." + title
		}
		if header, kept := in.sheet.Header(prefix, title); kept {
			headers[at] = header
		}
	}
	return headers
}

// roles are the columns that say which record a row is, or -1.
type roles struct{ id, name, kind int }

// findRoles finds ids and names by their headers. With neither, a table's first
// column of words names its rows.
func findRoles(t *table.Table, headers []cell.Header) roles {
	r := namedRoles(t, headers)
	for at := 0; at < len(headers) && r.id < 0 && r.name < 0; at++ {
		if headers[at].Text != "" && at != r.kind && isWords(t, at) {
			r.name = at
		}
	}
	return r
}

func namedRoles(t *table.Table, headers []cell.Header) roles {
	first := func(tests ...func(at int, word string) bool) int {
		for _, test := range tests {
			for at, h := range headers {
				if h.Text != "" && !strings.Contains(strings.TrimSuffix(h.Text, "."), ".") && test(at, cell.Fold(h.Text)) {
					return at
				}
			}
		}
		return -1
	}
	is := func(words ...string) func(int, string) bool {
		return func(at int, word string) bool {
			return word == words[0] || slices.Contains(words, word) && isWords(t, at)
		}
	}
	return roles{
		id: first(is("id"), is("id", "index", "slug")),
		name: first(is("name"), is("name", "item", "itemname", "title"),
			func(_ int, word string) bool { return t.Name != "" && cell.SameNoun(word, t.Name) },
			func(_ int, word string) bool { return strings.HasSuffix(word, "name") }),
		kind: first(is("kind")),
	}
}

// isWords reports whether most of a column's cells are there, and are not amounts, dice or marks.
func isWords(t *table.Table, at int) bool {
	words := 0
	for i := range t.Rows {
		text := t.Rows[i].Cell(at).Text
		_, isAmount := cell.Terms(nil, text)
		if _, isBool := cell.Bool(text); !isAmount && !isBool && !cell.IsNothing(text) && !cell.LooksLikeDice(text) {
			words++
		}
	}
	return 2*words > len(t.Rows)
}

// typeColumn finds a column that sorts the rows into kinds, though it is not
// called `kind`. `Type` does, unless it follows dice and so tells their type.
// `Category` and the like do if the sorts of row fill different columns.
func typeColumn(t *table.Table, headers []cell.Header, rows []int) int {
	const mostKinds = 30
	sorts := func(at int) map[string][]int {
		groups, blanks := map[string][]int{}, 0
		for _, i := range rows {
			c := t.Rows[i].Cell(at)
			if cell.IsNothing(c.Text) && 2*(blanks+1) <= len(rows) {
				blanks++
				continue
			}
			if c.Items != nil || !isLabel(c.Text) || len(cell.Split(c.Text)) > 1 || len(groups) > mostKinds {
				return nil
			}
			groups[cell.Fold(c.Text)] = append(groups[cell.Fold(c.Text)], i)
		}
		return groups
	}
	found := -1
	for at, h := range headers {
		switch word := cell.Fold(h.Text); {
		case word == "type" || word == "itemtype":
			followsDice := slices.ContainsFunc(rows, func(i int) bool { return cell.LooksLikeDice(t.Rows[i].Cell(at - 1).Text) })
			if groups := sorts(at); groups != nil && (!followsDice || fillDifferently(t, groups)) {
				return at
			}
		case found < 0 && strings.HasSuffix(word, "category") && fillDifferently(t, sorts(at)):
			found = at
		}
	}
	return found
}

// fillDifferently reports whether some column is full in one group of several rows, and empty in another.
func fillDifferently(t *table.Table, groups map[string][]int) bool {
	for at := range t.Columns {
		var full, empty bool
		for _, rows := range groups {
			isBlank := func(i int) bool { return cell.IsNothing(t.Rows[i].Cell(at).Text) }
			full = full || len(rows) > 1 && !slices.ContainsFunc(rows, isBlank)
			empty = empty || len(rows) > 1 && !slices.ContainsFunc(rows, func(i int) bool { return !isBlank(i) })
		}
		if full && empty {
			return true
		}
	}
	return false
}
