package export

import (
	"bytes"
	"encoding/csv"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/gearc-dev/gearc/internal/diag"
	"github.com/gearc-dev/gearc/internal/num"
	"github.com/gearc-dev/gearc/internal/sheet/cell"
	"github.com/gearc-dev/gearc/internal/types"
	"github.com/gearc-dev/gearc/internal/value"
)

// CSV returns the table as a CSV file. Unless it is all ASCII it starts with a
// byte order mark, without which Excel does not take it for UTF-8.
func (t *Table) CSV() []byte {
	var out bytes.Buffer
	w := csv.NewWriter(&out) // whose only errors are those of the buffer, which has none
	line := make([]string, len(t.columns))
	for i, c := range t.columns {
		line[i] = c.title()
	}
	_ = w.Write(line)
	for row := range t.rows {
		for i, c := range t.columns {
			line[i] = csvCell(c.content(row))
		}
		_ = w.Write(line)
	}
	w.Flush()
	if bytes.ContainsFunc(out.Bytes(), func(r rune) bool { return r >= utf8.RuneSelf }) {
		return append([]byte("\ufeff"), out.Bytes()...)
	}
	return out.Bytes()
}

func csvCell(content any) string {
	switch content := content.(type) {
	case bool:
		return strings.ToUpper(strconv.FormatBool(content))
	case num.Num:
		return content.String()
	case string:
		return cell.Guard(content, true)
	}
	return ""
}

// Notes say what is not as one might expect: that the table is empty, that it
// names templates, or that a text has a character that no sheet carries.
func (t *Table) Notes() (notes []string) {
	if t.rows == 0 {
		return []string{"there is no top-level `" + t.Kind + "`, so its table has only a header"}
	}
	isLost := func(r rune) bool { return r < ' ' && r != '\n' && r != '\t' }
	templates := map[string]bool{}
	for _, c := range t.columns {
		for row, d := range c.cells {
			if !c.derived {
				d.findTemplates(templates)
			}
			if text, ok := d.value.(string); ok && strings.ContainsFunc(text, isLost) {
				notes = append(notes, t.describe(c, row)+" has a control character, which a spreadsheet does not keep")
			}
		}
	}
	if len(templates) > 0 {
		notes = append(notes, "sheets hold no templates, so a pack that reads the `"+t.Kind+"` rows must declare "+diag.AllOf(slices.Sorted(maps.Keys(templates))))
	}
	return notes
}

func (d datum) findTemplates(found map[string]bool) {
	switch v := d.value.(type) {
	case value.Record:
		if _, ok := types.Required(d.typ).(types.Template); ok {
			found[v.Path()] = true
		}
	case value.List:
		of, _ := types.Required(d.typ).(types.List)
		for _, elem := range v {
			datum{elem, of.Elem}.findTemplates(found)
		}
	case *value.Struct:
		for i, f := range v.Type.Fields {
			datum{v.Fields[i], f.Type}.findTemplates(found)
		}
	}
}

func (t *Table) describe(c *column, row int) string {
	return "`" + c.name + "` of `" + t.columns[0].text(t.columns[0].cells[row]) + "`"
}
