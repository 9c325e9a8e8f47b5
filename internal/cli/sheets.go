package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gearc-dev/gearc/internal/diag"
	"github.com/gearc-dev/gearc/internal/manifest"
	"github.com/gearc-dev/gearc/internal/report"
	"github.com/gearc-dev/gearc/internal/sheet"
	"github.com/gearc-dev/gearc/internal/source"
	"github.com/gearc-dev/gearc/internal/table"
)

// sheetFlags say of a file on the command line what a manifest says of its sheets.
type sheetFlags struct {
	Kind     string   `placeholder:"KIND" help:"The kind of each row, unless a column tells it."`
	Sheet    string   `placeholder:"NAME" help:"Read only this sheet of a workbook, or the table under this heading."`
	Column   []string `placeholder:"HEADER=FIELD" sep:"none" help:"Send a column to a field or, with no field, leave it out. May be repeated."`
	Encoding string   `placeholder:"NAME" help:"The encoding of a file that is not UTF-8, such as windows-1252."`
	Decimal  string   `placeholder:"MARK" help:"The decimal mark, \".\" or \",\", where the table does not show it."`
	Dates    string   `placeholder:"keep" help:"Read as text what the spreadsheet took for a date."`
}

func (f sheetFlags) options(file string) (manifest.Sheet, error) {
	text := func(value string) manifest.Text { return manifest.Text{Value: value} }
	options := manifest.Sheet{
		File: text(file), Kind: text(f.Kind), Sheet: text(f.Sheet), Encoding: text(f.Encoding), Decimal: text(f.Decimal), Dates: text(f.Dates),
	}
	if !slices.Contains([]string{"", ".", ","}, f.Decimal) {
		return options, fmt.Errorf("--decimal must be \".\" or \",\", but is %q", f.Decimal)
	}
	if f.Dates != "" && f.Dates != "keep" {
		return options, fmt.Errorf("--dates can only be \"keep\", but is %q", f.Dates)
	}
	for _, column := range f.Column {
		at := strings.LastIndexByte(column, '=')
		if at < 0 {
			return options, fmt.Errorf("--column needs a header and a field, as in \"Cost=value\", but is %q", column)
		}
		header, field := strings.TrimSpace(column[:at]), strings.TrimSpace(column[at+1:])
		options.Columns = append(options.Columns, manifest.Column{Header: text(header), Field: text(field)})
	}
	return options, nil
}

// open reads the tables of a file. If they cannot be read, the diagnostics have an error.
func (f sheetFlags) open(file string) (sheet.Sheet, diag.List, error) {
	name := filepath.ToSlash(file)
	options, err := f.options(name)
	if err != nil {
		return sheet.Sheet{}, nil, err
	}
	switch info, err := os.Stat(file); {
	case errors.Is(err, fs.ErrNotExist):
		return sheet.Sheet{}, nil, fmt.Errorf("there is no file `%s`", file)
	case err != nil:
		return sheet.Sheet{}, nil, err
	case !info.Mode().IsRegular():
		return sheet.Sheet{}, nil, fmt.Errorf("`%s` is not a file", file)
	default:
		if d := table.CheckSize(name, info.Size(), source.Span{}); d != nil {
			return sheet.Sheet{}, diag.List{d}, nil
		}
	}
	data, err := os.ReadFile(file)
	if err != nil {
		return sheet.Sheet{}, nil, err
	}
	opened, found := sheet.Open(name, data, options, table.OnCommandLine)
	return opened, found, nil
}

// warn prints diagnostics that do not stop a command.
func (s *session) warn(found diag.List) {
	report.Text(s.err, found.Sorted(), s.err.colored)
}

// warnOfLeftOut prints the warnings that say that a pack lacks part of a sheet, or may have a row too
// many or under another id. Other warnings wait for the linter, but these must not go without a word.
func (s *session) warnOfLeftOut(found diag.List) {
	s.warn(slices.DeleteFunc(slices.Clone(found), func(d *diag.Diagnostic) bool {
		return d.Code != diag.LeftOut && d.Code != diag.DoubtfulRow && d.Code != diag.RepeatedName
	}))
}

// note prints what a command passed over.
func (s *session) note(notes []string) {
	for _, note := range notes {
		s.err.printf("note: %s\n", report.Printable(note))
	}
}
