// Package infer makes a whole pack of a file that has no schema yet.
//
// It sorts the rows into kinds and the columns into fields, and gives each field
// the type that most of its cells have. Then it writes the schema, and a tidy
// copy of each table whose headers are the fields' names. The records come from
// reading that copy against that schema, as for any other sheet, so a cell is
// never read in two ways.
package infer

import (
	"context"
	"fmt"
	"slices"

	"github.com/gearc-dev/gearc/internal/diag"
	"github.com/gearc-dev/gearc/internal/sheet"
	"github.com/gearc-dev/gearc/internal/source"
	"github.com/gearc-dev/gearc/internal/syntax"
	"github.com/gearc-dev/gearc/internal/table"
	"github.com/gearc-dev/gearc/internal/types"
	"github.com/gearc-dev/gearc/schema"
)

// Pack is the files of an inferred pack, apart from its manifest.
type Pack struct {
	Files  map[string]string // by name
	Report string            // what was inferred and why, for people
}

type inferrer struct {
	sheet    *sheet.Sheet
	diags    diag.List
	notes    []string
	names    namer
	units    *units
	enums    map[string]*types.Enum // by their field's name and their values
	families []*family              // the items first
	titles   []string               // every header, as a column map names it

	kindHints map[*table.Table]string // for an inner table that was a sheet of its own
}

// Infer returns a pack for a sheet, or nil if there are errors.
func Infer(ctx context.Context, s sheet.Sheet, rates []Rate) (*Pack, diag.List) {
	in := &inferrer{sheet: &s, names: newNamer(), notes: slices.Clone(s.Book.Notes), enums: map[string]*types.Enum{}, kindHints: map[*table.Table]string{}}
	items := in.newFamily("item", holdsItems)
	tables := in.nest(s.Book.Tables)
	var copies []*tidyTable
	for _, t := range tables {
		copies = append(copies, in.addTable(items, t, "", len(tables) > 1))
	}
	in.diags = append(in.diags, s.UnusedColumns(in.titles)...)
	if items.count() == 0 && !in.diags.HasErrors() {
		in.diags.Errorf(diag.BadSheet, tables[0].Header, "there are no named rows under this header").Hintf("a schema is inferred from the rows, so it takes at least one")
	}
	if in.diags.HasErrors() {
		return nil, in.diags.Errors()
	}
	in.units = in.findUnits(rates)
	for _, f := range in.families {
		in.settle(f)
	}
	files := in.write(ctx, copies)
	if in.diags.HasErrors() {
		return nil, in.diags.Errors()
	}
	return &Pack{Files: files, Report: in.report()}, in.diags
}

// write returns the schema, the units, and a file of records for each kind.
func (in *inferrer) write(ctx context.Context, copies []*tidyTable) map[string]string {
	const schemaFile = "schema.cue"
	text := in.schema()
	if aligned, err := schema.Format(schemaFile, []byte(text)); err == nil { // or loading it says what is wrong
		text = string(aligned)
	}
	loaded, diags := schema.Load(ctx, [][]*source.File{{source.NewFile(schemaFile, text)}})
	if in.diags = append(in.diags, diags...); loaded == nil {
		return nil
	}
	tidy := *in.sheet
	tidy.Columns, tidy.Kind.Value, tidy.Book = nil, "", &table.Book{}
	for _, t := range copies {
		tidy.Book.Tables = append(tidy.Book.Tables, t.finish())
	}
	read := sheet.Read(sheet.Pack{Schema: loaded, Units: in.units.Table}, tidy)
	in.diags, in.notes = append(in.diags, read.Diags...), append(in.notes, read.Notes...)

	byKind := map[string][]syntax.Decl{}
	for _, d := range read.Decls() {
		if record, ok := d.(*syntax.Record); ok {
			byKind[record.Kind.Name] = append(byKind[record.Kind.Name], d)
		}
	}
	files := map[string]string{schemaFile: text}
	for kind, decls := range byKind {
		files[kind+".gear"] = sheet.Print(decls)
	}
	if units := in.units.declarations(); units != "" {
		files["units.gear"] = units
	}
	return files
}

func (in *inferrer) notef(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(in.notes, note) {
		in.notes = append(in.notes, note)
	}
}
