package table

import (
	"slices"
	"strings"

	"github.com/gearc-dev/gearc/internal/diag"
	"github.com/gearc-dev/gearc/internal/jsontext"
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
	f := &flattener{reader: r, file: file, columns: map[tableKey]int{}}
	if walker.skipPunctuation(); file.Text[walker.at] == '[' {
		// An item at a time, since the whole tree would be larger than the table.
		f.addTable("", Cell{Start: int32(walker.at)}, walker.members(0))
	} else if root := walker.value(0); walker.tooDeep == nil {
		f.addObject(&root)
	}
	if at := walker.tooDeep; at != nil {
		r.diags.Errorf(diag.LimitExceeded, file.Span(*at, *at+1), "lists and objects nest more than %d deep here", limit.Nesting)
	}
}

// addObject reads a file that is an object: of lists by name, or of items by id.
func (f *flattener) addObject(root *jsonValue) {
	switch {
	case slices.ContainsFunc(root.parts, jsonValue.holdsObjects):
		for _, part := range root.parts {
			if part.holdsObjects() {
				f.addTable(part.key.Text, part.Cell, slices.Values(part.parts))
			} else if f.Sheet == "" {
				f.diags.Warningf(diag.LeftOut, f.span(part.key), "`%s` is not a list of objects, so it is left out", part.key.Text)
			}
		}
	case root.opens == '{':
		for i := range root.parts {
			if part := &root.parts[i]; part.opens == '{' && part.find("id") == nil {
				id := jsonValue{Cell: part.key, key: Cell{Text: "id", Start: part.key.Start, End: part.key.End}}
				part.parts = slices.Insert(part.parts, 0, id)
			}
		}
		f.addTable("", root.Cell, slices.Values(root.parts))
	}
}

func (r *reader) validJSON(file *source.File) bool {
	_, problem := jsontext.Parse(file, diag.BadSheet)
	if problem != nil {
		r.diags.Add(problem)
	}
	return problem == nil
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

// find returns the member with one of these keys, whatever its case and underscores.
func (v *jsonValue) find(keys ...string) *jsonValue {
	for i := range v.parts {
		key := strings.ToLower(v.parts[i].key.Text)
		if slices.Contains(keys, strings.ReplaceAll(key, "_", "")) {
			return &v.parts[i]
		}
	}
	return nil
}
