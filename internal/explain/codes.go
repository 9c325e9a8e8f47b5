package explain

import (
	_ "embed"
	"strings"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/gearc-dev/gearc/internal/diag"
)

//go:embed codes.txtar
var catalog []byte

// Entry says what a diagnostic means.
type Entry struct {
	Code    diag.Code
	Meaning string
	Files   []txtar.File // which, put in the pack that `gearc init` writes, make the mistake
	Command string       // that then reports it; empty if text cannot show the mistake
}

// Codes returns an entry for each diagnostic that is not a lint.
func Codes() []Entry {
	var entries []Entry
	for _, file := range txtar.Parse(catalog).Files {
		code, name, isExample := strings.Cut(file.Name, "/")
		switch text := strings.TrimSpace(string(file.Data)); {
		case !isExample:
			entries = append(entries, Entry{Code: diag.Code(code), Meaning: text, Command: "gearc check"})
		case name == "command":
			entries[len(entries)-1].Command = text
		default:
			entries[len(entries)-1].Files = append(entries[len(entries)-1].Files, txtar.File{Name: name, Data: []byte(text + "\n")})
		}
	}
	return entries
}

func (e Entry) String() string {
	p := &page{}
	p.linef("%s", e.Code)
	p.linef("")
	p.doc(e.Meaning)
	if e.Command == "" {
		return p.String()
	}
	p.linef("")
	if len(e.Files) == 0 {
		p.linef("For example, in the pack that `gearc init` writes: `%s`", e.Command)
		return p.String()
	}
	p.linef("For example, in the pack that `gearc init` writes, `%s` reports it for", e.Command)
	for _, file := range e.Files {
		p.linef("")
		p.linef("%s:", file.Name)
		p.doc(string(file.Data))
	}
	return p.String()
}
