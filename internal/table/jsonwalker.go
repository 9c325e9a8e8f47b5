package table

import (
	"encoding/json"
	"iter"
	"slices"
	"strings"

	"github.com/gearc-dev/gearc/internal/limit"
)

// jsonWalker finds the places of the values in JSON that is known to be valid,
// which json.Decoder does not tell.
type jsonWalker struct {
	text    string
	at      int
	tooDeep *int
	stack   []jsonValue // the parts of the values that are still open
}

func (w *jsonWalker) value(depth int) (v jsonValue) {
	w.skipPunctuation()
	start := w.at
	switch first := w.text[start]; first {
	case '[', '{':
		v.opens, v.parts = first, w.parts(depth)
	case '"':
		v.Text = w.quoted()
	default:
		for w.at < len(w.text) && !strings.ContainsRune(",]} \t\r\n", rune(w.text[w.at])) {
			w.at++
		}
		if v.Text = w.text[start:w.at]; first == 'n' {
			v.Text = ""
		} else if first != 't' && first != 'f' {
			v.Form = Number
		}
	}
	v.Start, v.End = int32(start), int32(w.at)
	return v
}

func (w *jsonWalker) parts(depth int) []jsonValue {
	base := len(w.stack)
	for part := range w.members(depth) {
		w.stack = append(w.stack, part)
	}
	parts := slices.Clone(w.stack[base:])
	w.stack = w.stack[:base]
	return parts
}

// members yields the parts of the list or the object that starts here, until one nests too deep.
func (w *jsonWalker) members(depth int) iter.Seq[jsonValue] {
	return func(yield func(jsonValue) bool) {
		if depth == limit.Nesting {
			w.tooDeep = new(w.at)
			return
		}
		isObject := w.text[w.at] == '{'
		w.at++
		for w.skipPunctuation(); w.text[w.at] != ']' && w.text[w.at] != '}'; w.skipPunctuation() {
			var key Cell
			if isObject {
				key = w.value(depth + 1).Cell
			}
			part := w.value(depth + 1)
			if part.key = key; w.tooDeep != nil || !yield(part) {
				return
			}
		}
		w.at++
	}
}

func (w *jsonWalker) quoted() string {
	start, escaped := w.at, false
	for w.at++; w.text[w.at] != '"'; w.at++ {
		if w.text[w.at] == '\\' {
			escaped = true
			w.at++
		}
	}
	w.at++
	if !escaped {
		return tidy(w.text[start+1 : w.at-1])
	}
	var text string
	_ = json.Unmarshal([]byte(w.text[start:w.at]), &text) // the whole file is valid
	return tidy(text)
}

func (w *jsonWalker) skipPunctuation() {
	for w.text[w.at] <= ' ' || w.text[w.at] == ',' || w.text[w.at] == ':' {
		w.at++
	}
}
