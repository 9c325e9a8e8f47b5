package table

import (
	"bytes"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync/atomic"

	"golang.org/x/text/encoding/htmlindex"

	"github.com/gearc-dev/gearc/internal/diag"
	"github.com/gearc-dev/gearc/internal/limit"
	"github.com/gearc-dev/gearc/internal/source"
)

// Options say how to read a file.
type Options struct {
	Sheet    string // read only the tables of this name
	Encoding string // of a text file that is not UTF-8
	Wording  Wording
	At       source.Span // what names the file, for mistakes that have no place inside it
}

type reader struct {
	Options
	name   string
	book   Book
	diags  diag.List
	others []string      // the names of the tables that Sheet passed over
	cells  *atomic.Int64 // shared by the sheets of a workbook, which are scanned in parallel
}

// Read returns the tables of a file, whose format its name tells. If the file
// cannot be read as tables, the diagnostics say why and the book is nil.
func Read(name string, data []byte, options Options) (*Book, diag.List) {
	r := &reader{Options: options, name: name, cells: new(atomic.Int64)}
	if r.read(data); !r.diags.HasErrors() {
		r.checkFound()
	}
	if r.diags.HasErrors() {
		return nil, r.diags.Errors()
	}
	return &r.book, r.diags
}

// CheckSize reports a file that is too large to be worth reading, or returns nil.
func CheckSize(name string, size int64, at source.Span) *diag.Diagnostic {
	if size <= limit.SheetBytes {
		return nil
	}
	return tooLarge(name, at, limit.Exceeded("bytes", int(size), limit.SheetBytes))
}

func tooLarge(name string, at source.Span, err *limit.Error) *diag.Diagnostic {
	return diag.Errorf(diag.LimitExceeded, at, "`%s` has %v", name, err).Hintf("split it into several files")
}

func (r *reader) read(data []byte) {
	if d := CheckSize(r.name, int64(len(data)), r.At); d != nil {
		r.diags.Add(d)
		return
	}
	var readText func(*source.File)
	switch strings.ToLower(path.Ext(r.name)) {
	case ".xlsx", ".xlsm":
		r.workbook(data)
		return
	case ".csv", ".tsv", ".tab", ".txt":
		readText = r.delimited
	case ".md", ".markdown":
		readText = r.markdown
	case ".json":
		readText = r.json
	default:
		r.diags.Errorf(diag.BadSheet, r.At, "`%s` is not a kind of file that gearc reads tables from", r.name).
			Hintf("save it as .xlsx, .csv, .tsv, .md or .json")
		return
	}
	if file := r.decode(data); file != nil {
		file.Sheet = &source.Sheet{}
		readText(file)
	}
}

func (r *reader) decode(data []byte) *source.File {
	if bytes.HasPrefix(data, []byte("PK\x03\x04")) {
		r.diags.Errorf(diag.BadSheet, r.At, "`%s` is a workbook or an archive, not text", r.name).
			Hintf("if it is a workbook, end its name in .xlsx")
		return nil
	}
	if r.Encoding != "" {
		encoding, err := htmlindex.Get(r.Encoding)
		if err == nil {
			data, err = encoding.NewDecoder().Bytes(data)
		}
		if err != nil {
			r.diags.Errorf(diag.BadEncoding, r.At, "there is no encoding called `%s`", r.Encoding).
				Hintf("usual ones are `windows-1252`, `macintosh`, `windows-1251`, `shift_jis` and `utf-16le`")
			return nil
		}
	}
	file, err := source.Decode(r.name, data)
	if err != nil {
		at := r.At
		if bad, ok := errors.AsType[*source.EncodingError](err); ok {
			at = bad.At
		}
		r.diags.Errorf(diag.BadEncoding, at, "%v", err).Hintf("save it as UTF-8, or %s",
			r.Wording.Add("an encoding such as "+r.Wording.Option("encoding", "windows-1252")))
	}
	return file
}

// wants reports whether the table of this name is to be read.
func (r *reader) wants(name string) bool {
	if r.Sheet == "" || strings.EqualFold(tidy(name), tidy(r.Sheet)) {
		return true
	}
	if name != "" && !slices.Contains(r.others, name) {
		r.others = append(r.others, name)
	}
	return false
}

// spend counts the cells that a row is about to grow by, the blank ones before
// its last included, and reports whether the file is still within its limits.
func (r *reader) spend(cells, width int, at source.Span) bool {
	switch {
	case width > limit.SheetColumns:
		r.diags.Add(tooLarge(r.name, at, limit.Exceeded("columns", width, limit.SheetColumns)))
	case r.cells.Add(int64(cells)) > limit.SheetCells:
		r.tooManyCells(at)
	default:
		return true
	}
	return false
}

func (r *reader) tooManyCells(at source.Span) {
	r.diags.Add(tooLarge(r.name, at, limit.Exceeded("cells or more", limit.SheetCells+1, limit.SheetCells)))
}

func (r *reader) notef(format string, args ...any) {
	r.book.Notes = append(r.book.Notes, fmt.Sprintf(format, args...))
}

// checkFound sets aside a workbook's pages of prose, and insists on a table.
func (r *reader) checkFound() {
	isProse := func(t *Table) bool { return len(t.Columns) == 1 && !namesRows(t.Columns[0].Title) }
	if slices.ContainsFunc(r.book.Tables, func(t *Table) bool { return !isProse(t) }) {
		r.book.Tables = slices.DeleteFunc(r.book.Tables, func(t *Table) bool {
			if isProse(t) {
				r.diags.Warningf(diag.LeftOut, t.Header, "`%s` has one column and no names, so it is taken for notes and left out", t.Name).
					Hintf("to read one sheet only, %s", r.Wording.Add(r.Wording.Option("sheet", "NAME")))
			}
			return isProse(t)
		})
	}
	switch {
	case len(r.book.Tables) > 0:
	case len(r.others) > 0:
		d := r.diags.Errorf(diag.UnknownSheet, r.At, "`%s` has no table called `%s`", r.name, r.Sheet).
			Hintf("it has %s", diag.AllOf(r.others))
		if closest, ok := diag.Closest(r.Sheet, slices.Values(r.others)); ok {
			d.Hintf("did you mean `%s`?", closest)
		}
	case r.Sheet != "":
		r.diags.Errorf(diag.UnknownSheet, r.At, "`%s` has no table called `%s`", r.name, r.Sheet).
			Hintf("its tables have no names: leave out %s", r.Wording.Option("sheet", r.Sheet))
	default:
		r.diags.Errorf(diag.BadSheet, r.At, "`%s` is empty or has no table in it", r.name).
			Hintf("a table has a row of headers, then a row for each item")
	}
}
