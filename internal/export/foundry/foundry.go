// Package foundry exports a pack's items as a module for Foundry VTT.
//
// It knows Foundry's own format and none of its game systems. The pack supplies
// those in its mapping: private rules that give a struct for each record, which
// the compiler checks and evaluates like any others. docs/foundry.md has the form.
package foundry

import (
	"bytes"
	"encoding/json"

	"github.com/gearc-dev/gearc/internal/diag"
	"github.com/gearc-dev/gearc/internal/export/folder"
	"github.com/gearc-dev/gearc/internal/model"
	"github.com/gearc-dev/gearc/internal/source"
	"github.com/gearc-dev/gearc/internal/types"
	"github.com/gearc-dev/gearc/internal/value"
)

const compendium = "items"

type exporter struct {
	world    model.World
	mappings map[*types.Record][]model.Member
	module   *module
	files    folder.Files

	open   []value.Record // the records being mapped, each inside the one before
	values int            // made for the outermost of them

	mapped  map[value.Record]bool // all whose fields were carried over, nested ones too
	untyped []value.Record        // the items that the mapping gives no type
	rounded map[string]bool       // the keys at which a number had to be

	problems diag.List
	reported map[problem]bool
	failed   bool // some formula could not be evaluated
}

type problem struct {
	at     source.Span
	format string
}

// Export returns the files of the module and notes on what it leaves out, or else
// the mistakes in the mapping. The world must be verified.
func Export(world model.World) (files folder.Files, notes []string, problems diag.List) {
	e := &exporter{
		world: world, mappings: map[*types.Record][]model.Member{}, files: folder.Files{},
		mapped: map[value.Record]bool{}, rounded: map[string]bool{}, reported: map[problem]bool{},
	}
	if e.module = e.readModule(); e.sound() {
		e.addItems()
	}
	if e.failed {
		e.problems = append(e.problems, world.Inspect(world.Globals()).Errors()...)
	}
	if !e.sound() {
		return nil, nil, e.problems
	}
	e.addFile("module.json", e.module.manifest)
	return e.files, e.notes(), nil
}

func (e *exporter) sound() bool { return len(e.problems) == 0 && !e.failed }

// errorf reports a mistake once, however many records it affects.
func (e *exporter) errorf(at source.Span, format string, args ...any) *diag.Diagnostic {
	d := diag.Errorf(diag.BadMapping, at, format, args...)
	if !e.reported[problem{at, format}] {
		e.reported[problem{at, format}] = true
		e.problems.Add(d)
	}
	return d
}

func (e *exporter) addFile(name string, contents map[string]any) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(contents); err != nil {
		panic(err) // it holds only what plain returns
	}
	e.files[name] = text.Bytes()
}
