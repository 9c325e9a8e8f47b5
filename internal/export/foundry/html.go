package foundry

import (
	"html"
	"regexp"
	"strings"
)

// enriched is what Foundry needs to see to make a link or a roll of `@UUID[…]`,
// `[[…]]` or an address. It searches each text node after parsing the HTML, so a
// character reference would not stop it, but an element's boundary does.
var enriched = regexp.MustCompile(`(?i)\[|://|\bwww\.`)

// paragraphs returns HTML that shows a text as it is written, a line to a paragraph.
func paragraphs(text string) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" {
			out.WriteString("<p>" + enriched.ReplaceAllString(html.EscapeString(line), "<span>$0</span>") + "</p>")
		}
	}
	return out.String()
}

// toHTML rewrites the texts at a path, in each element of any list on the way. It
// reports whether the path leads to a text, or to a place that could hold one.
func toHTML(v any, path []string) (_ any, found bool) {
	switch v := v.(type) {
	case string:
		if len(path) == 0 {
			return paragraphs(v), true
		}
	case []any:
		found = len(v) == 0
		for i, elem := range v {
			var inElem bool
			v[i], inElem = toHTML(elem, path)
			found = found || inElem
		}
	case object:
		if len(path) == 0 {
			break
		}
		if field, ok := v[path[0]]; ok {
			field.value, found = toHTML(field.value, path[1:])
			v[path[0]] = field
		}
	case nil:
		found = true
	}
	return v, found
}
