package cli

import (
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/gearc-dev/gearc/internal/diag"
	"github.com/gearc-dev/gearc/internal/explain"
	"github.com/gearc-dev/gearc/internal/manifest"
	"github.com/gearc-dev/gearc/internal/report"
	"github.com/gearc-dev/gearc/internal/source"
	"github.com/gearc-dev/gearc/lint"
)

// formatFlag is the flag of the commands whose findings a CI service can show.
type formatFlag struct {
	Format string `enum:"text,json,github,sarif,gitlab" default:"text" placeholder:"FORMAT" help:"Print findings as text, json, github, sarif or gitlab."`
}

func (f formatFlag) forPeople() bool { return f.Format == "text" }

// placed returns a pack's findings as the format needs them. A CI service can show
// only what is in the repository, so one that is in a built-in file, or nowhere,
// moves to the first of its places that is the user's, or else to the manifest.
func (f formatFlag) placed(found diag.List, pack string) diag.List {
	if f.forPeople() {
		return found
	}
	onDisk := func(at source.Span) bool { return at.File != nil && !at.File.Builtin }
	found = slices.Clone(found)
	for i, d := range found {
		if onDisk(d.Span) {
			continue
		}
		moved := *d
		moved.Span, moved.Related = diag.Whole(path.Join(filepath.ToSlash(pack), manifest.FileName)), slices.Clone(d.Related)
		if first := slices.IndexFunc(d.Related, func(note diag.Note) bool { return onDisk(note.Span) }); first >= 0 {
			moved.Span = d.Related[first].Span
		}
		found[i] = moved.Seef(d.Span, "it shows here, in a built-in pack")
	}
	return found
}

// write prints findings for a program to read.
func (f formatFlag) write(s *session, found diag.List) error {
	dir, err := os.Getwd()
	if err != nil {
		return err
	}
	return report.Formats[f.Format](s.out, found.Sorted(), report.Run{Version: version(), Dir: dir, Meaning: meaningOf})
}

func meaningOf(code diag.Code) string {
	for _, entry := range explain.Codes() {
		if entry.Code == code {
			return entry.Meaning
		}
	}
	for _, l := range lint.All() {
		if l.Name == code {
			return l.Meaning()
		}
	}
	return ""
}
