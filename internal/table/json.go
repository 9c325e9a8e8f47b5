package table

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gearc-dev/gearc/internal/diag"
	"github.com/gearc-dev/gearc/internal/limit"
	"github.com/gearc-dev/gearc/internal/source"
)

// json reads an array of objects, an object of such arrays, or an object of
// objects by id. An object inside a row gives columns such as `range.long`,
// and a list of objects gives an inner table.
func (r *reader) json(file *source.File) {
	if strings.TrimSpace(file.Text) == "" || !r.validJSON(file) {
		return
	}
	walker := &jsonWalker{text: file.Text}
	root := walker.value(0)
	if walker.tooDeep != nil {
		r.diags.Errorf(diag.LimitExceeded, file.Span(*walker.tooDeep, *walker.tooDeep+1), "lists and objects nest more than %d deep here", limit.Nesting)
		return
	}
	f := &flattener{reader: r, file: file, columns: map[tableKey]int{}}
	switch {
	case root.opens == '[':
		f.addTable("", &root)
	case slices.ContainsFunc(root.parts, jsonValue.holdsObjects):
		for i, part := range root.parts {
			if part.holdsObjects() {
				f.addTable(part.key.Text, &root.parts[i])
			} else if r.Sheet == "" {
				r.diags.Warningf(diag.LeftOut, f.span(part.key), "`%s` is not a list of objects, so it is left out", part.key.Text)
			}
		}
	case root.opens == '{':
		for i := range root.parts {
			if part := &root.parts[i]; part.opens == '{' && part.find("id") == nil {
				id := jsonValue{Cell: part.key, key: Cell{Text: "id", Start: part.key.Start, End: part.key.End}}
				part.parts = slices.Insert(part.parts, 0, id)
			}
		}
		f.addTable("", &root)
	}
}

func (r *reader) validJSON(file *source.File) bool {
	data := []byte(file.Text)
	if json.Valid(data) {
		return true
	}
	at := len(data)
	if bad, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(data, new(any))); ok && !strings.Contains(bad.Error(), "unexpected end") {
		at = int(bad.Offset) - 1
	}
	for at < len(data) && !utf8.RuneStart(data[at]) {
		at--
	}
	letter, size := utf8.DecodeRune(data[at:])
	d := r.diags.Errorf(diag.BadSheet, file.Span(at, at+size), "this is not JSON: %q cannot stand here", letter)
	switch {
	case size == 0:
		d.Message = "this is not JSON: it ends before all of its brackets are closed"
	case strings.HasSuffix(strings.TrimSpace(file.Text[:at]), ",") && (letter == ']' || letter == '}'):
		d.Hintf("JSON allows no comma after the last item")
	case letter == '/':
		d.Hintf("JSON has no comments")
	case letter == '`':
		d.Hintf("remove the code fence around it")
	}
	return false
}

// jsonValue is a value with its place, and with its key if it is in an object.
type jsonValue struct {
	Cell
	key   Cell
	opens byte // '[' or '{' if it has parts
	parts []jsonValue
}

func (v jsonValue) holdsObjects() bool {
	return v.opens == '[' && slices.ContainsFunc(v.parts, func(part jsonValue) bool { return part.opens == '{' })
}

var keySeparators = strings.NewReplacer("_", "", "-", "")

// find returns the member with one of these keys, whatever its case and underscores.
func (v *jsonValue) find(keys ...string) *jsonValue {
	for i := range v.parts {
		if slices.Contains(keys, keySeparators.Replace(strings.ToLower(v.parts[i].key.Text))) {
			return &v.parts[i]
		}
	}
	return nil
}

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
		v.opens, v.parts = first, w.parts(first, depth)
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

func (w *jsonWalker) parts(opens byte, depth int) []jsonValue {
	if depth == limit.Nesting && w.tooDeep == nil {
		w.tooDeep = new(w.at)
	}
	w.at++
	base := len(w.stack)
	for w.skipPunctuation(); w.text[w.at] != ']' && w.text[w.at] != '}'; w.skipPunctuation() {
		var key Cell
		if opens == '{' {
			key = w.value(depth + 1).Cell
		}
		part := w.value(depth + 1)
		part.key = key
		w.stack = append(w.stack, part)
	}
	w.at++
	parts := slices.Clone(w.stack[base:])
	w.stack = w.stack[:base]
	return parts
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
