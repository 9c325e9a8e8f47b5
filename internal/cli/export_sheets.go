package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/gearc-dev/gearc/internal/diag"
	"github.com/gearc-dev/gearc/internal/export/folder"
	"github.com/gearc-dev/gearc/internal/sheet/export"
)

// tableFlags say which records to export as tables.
type tableFlags struct {
	Pack string `arg:"" optional:"" default:"." help:"A folder, a built-in pack or a bundle."`
	Kind string `placeholder:"KIND" help:"Export only the records of this kind."`
	variantFlag
}

func (f tableFlags) tables(s *session) ([]*export.Table, error) {
	build, err := s.build(f.Pack, f.variantFlag)
	if err != nil {
		return nil, err
	}
	var tables []*export.Table
	var notes, words []string
	schema := build.Program().Schema
	for _, kind := range schema.Kinds(schema.Record) {
		if kind == schema.Loadout {
			continue
		}
		if words = append(words, kind.Kind); kind.Kind == f.Kind {
			tables = append(tables, export.TableOf(build, kind))
		}
	}
	if f.Kind == "" {
		tables, notes = export.Tables(build)
	}
	if len(tables) == 0 {
		return nil, f.noTables(words)
	}
	for _, t := range tables {
		notes = append(notes, t.Notes()...)
	}
	s.note(notes)
	return tables, nil
}

func (f tableFlags) noTables(kinds []string) error {
	if f.Kind == "" {
		return errors.New("the pack has no records to put in a sheet; with --kind you get the headers of an empty one")
	}
	if closest, ok := diag.Closest(f.Kind, slices.Values(kinds)); ok {
		return fmt.Errorf("there is no kind `%s` to export; did you mean `%s`?", f.Kind, closest)
	}
	return fmt.Errorf("there is no kind `%s` to export; there are %s", f.Kind, diag.AllOf(kinds))
}

type exportCSVCommand struct {
	tableFlags
	Output string `short:"o" placeholder:"PATH" help:"The file for one kind, which otherwise goes to standard output, or the folder for all."`
}

func (exportCSVCommand) Help() string {
	return `"gearc import" reads these files back.

Examples:

  gearc export csv osr --kind weapon
  gearc export csv mygear -o sheets`
}

func (c *exportCSVCommand) Run(s *session) error {
	errOneKind := errors.New("a CSV file holds one kind: add `--kind KIND`, or `-o FOLDER` for a file of each")
	toFile := c.Output != "" && c.Output != "-"
	if c.Kind == "" && !toFile {
		return errOneKind
	}
	tables, err := c.tables(s)
	switch {
	case err != nil:
		return err
	case c.Kind == "" && !strings.EqualFold(filepath.Ext(c.Output), ".csv"):
		return s.writeFolder(c.Output, "csv", csvFiles(tables))
	case len(tables) > 1:
		return errOneKind
	case toFile:
		return s.saveBytes(c.Output, tables[0].CSV())
	}
	_, err = s.out.Write(tables[0].CSV())
	return err
}

// deviceName matches what Windows takes for a device, whatever the extension.
var deviceName = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com\d|lpt\d)$`)

func csvFiles(tables []*export.Table) folder.Files {
	files := folder.Files{}
	for _, t := range tables {
		files[deviceName.ReplaceAllString(t.Kind, "$0-kind")+".csv"] = t.CSV()
	}
	return files
}

type exportXLSXCommand struct {
	tableFlags
	Output string `short:"o" required:"" placeholder:"FILE" help:"The workbook to write."`
}

func (exportXLSXCommand) Help() string {
	return `"gearc import" reads the workbook back, and a pack can list it under "sheets".

Example:

  gearc export xlsx osr -o osr.xlsx`
}

func (c *exportXLSXCommand) Run(s *session) error {
	tables, err := c.tables(s)
	if err != nil {
		return err
	}
	workbook, err := export.Workbook(tables)
	if err != nil {
		return err
	}
	return s.saveBytes(c.Output, workbook)
}
