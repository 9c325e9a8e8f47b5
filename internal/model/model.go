// Package model is how the module's own tools (the command line, the linter, the
// exports, the editor) look inside a pack and a build. The public packages hand
// out opaque values; Inside opens them.
package model

import (
	"context"
	"io"

	"github.com/gearc-dev/gearc/internal/diag"
	"github.com/gearc-dev/gearc/internal/program"
	"github.com/gearc-dev/gearc/internal/source"
	"github.com/gearc-dev/gearc/internal/types"
	"github.com/gearc-dev/gearc/internal/value"
)

// Pack is a pack that has been loaded and checked, with or without errors.
type Pack interface {
	// Packs returns the sources, as far as they could be read.
	Packs() []*program.Pack
	// Program is nil if a manifest or the schema has errors.
	Program() *program.Program
	// Diagnostics returns what loading and checking found, warnings included.
	Diagnostics() diag.List
	// Build selects variants. It needs a Program, but tolerates errors in it: what
	// they touch stays unevaluated. The error is for a variant that does not exist.
	Build(ctx context.Context, variants []string) (Build, error)
}

// Build is a pack with its variants chosen. Cells are evaluated when first read,
// so it is not safe for concurrent use.
type Build interface {
	World
	// Check checks an expression that belongs to no record.
	Check(expression *source.File) (program.Expr, diag.List)
	// Eval checks and evaluates an expression.
	Eval(expression *source.File) (value.Value, types.Type, diag.List)
	// Test runs one of the program's tests, with this build's variants added to
	// its own, and returns why it failed.
	Test(test *program.Test) diag.List
	// Within returns the world in which a test runs.
	Within(test *program.Test) World
	// EncodeValue writes one value as a bundle would.
	EncodeValue(w io.Writer, v value.Value) error
	// Fractions returns what `exact` would say of that value, by JSON Pointers from it.
	Fractions(v value.Value) map[string]string
	// Fork returns the same build with no cell evaluated, under another context. It
	// only reads, so any number of goroutines may each fork one build.
	Fork(ctx context.Context) Build
	// ReadLoadout evaluates a loadout given as JSON, in a fork. The error is the
	// reader's or the context's.
	ReadLoadout(name string, r io.Reader) (Loadout, error)
	// Encode writes the bundle. Verify must have found no error.
	Encode(w io.Writer, compact bool) error
}

// Loadout is what became of a loadout given as JSON.
type Loadout struct {
	// Build has it under the id `it`. Build and Record are nil if it has mistakes.
	Build  Build
	Record value.Record
	// Findings are those mistakes, or else the checks that fire and any warning.
	Findings diag.List
}

// World is the records and cells of a build.
type World interface {
	Program() *program.Program
	// Variants returns those selected and those they need, in the order they apply.
	Variants() []*program.Variant
	// Changes returns those in force, in the order they apply.
	Changes() []*program.Change
	// Problems returns what is wrong with the choice of variants, before anything is evaluated.
	Problems() diag.List
	// Verify evaluates every cell that a bundle holds and runs every check. It
	// returns all that evaluation has found, warnings included; the error is the
	// context's.
	Verify() (diag.List, error)
	// VerifyFile is Verify for the records that one file declares.
	VerifyFile(file *source.File) (diag.List, error)
	// Inspect evaluates all that a bundle would hold of one record, and returns the
	// mistakes found so far, without the checks that fire.
	Inspect(r value.Record) diag.List
	// EvalFor evaluates a formula with r as its `self`: what a check says, or a
	// call of a function.
	EvalFor(r value.Record, e program.Expr) (v value.Value, ok bool, why diag.List)

	// Records returns the top-level records, by id, without templates.
	Records() []value.Record
	// Record returns the record or template for a declaration, or nil if this build lacks it.
	Record(declared *program.Record) value.Record
	// Globals returns the record whose members are the rules with no type.
	Globals() value.Record
	// Members returns the fields, derived fields and checks of a kind, in the
	// bundle's order; for nil, those of Globals.
	Members(kind *types.Record) []Member
	// Rules returns the rules, functions and checks in force.
	Rules() []*program.Rule
	// Definition returns the edits that make up a rule in this build, starting from
	// the last that replaces its formula outright, and for a check what it says.
	Definition(r *program.Rule) ([]Step, program.Report)

	// History returns every edit of a cell in order, with the value after each.
	History(r value.Record, member string) []Step
	// Trace returns the parts of an expression's value, down to a depth. Eval must
	// have evaluated it without an error.
	Trace(e program.Expr, depth int) *Part
	// Matches returns the records, nested ones too, that a `change every` edits.
	Matches(change *program.Change) []value.Record
	// Literal reports whether a verified record says nothing but the values of
	// fields: it has no parent, no formula and no override, and nothing changes it.
	Literal(r value.Record) bool
}

// Member is a cell that every record of a kind has.
type Member struct {
	Name  string
	Type  types.Type
	Field *types.Field  // nil for a derived field or a check
	Rule  *program.Rule // the one that applies; nil for a field with no rule
}

// Stored reports whether a bundle holds the member in each record.
func (m Member) Stored() bool { return m.Field != nil || m.Rule.Report == nil && !m.Rule.Private() }

// Step is one edit in the history of a cell. With no Rule, Owner or Change, it
// is the schema's default.
type Step struct {
	Edit   *program.Edit
	Rule   *program.Rule   // whose formula it is, or changes
	Owner  *program.Record // the record, ancestor or template in whose layer it stands
	Change *program.Change // in which it stands
	Value  value.Value     // of the whole cell after it
	Known  bool            // false if the cell has no value at this step
}

// Handle is the shape of a public type that hides a T.
type Handle[T any] struct{ inside T }

// Wrap returns a public value of type H around inside.
func Wrap[H ~struct{ inside T }, T any](inside T) *H { return &H{inside: inside} }

// Inside returns what a public value hides.
func Inside[H ~struct{ inside T }, T any](handle *H) T { return Handle[T](*handle).inside }
