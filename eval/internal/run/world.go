// Package run evaluates a program for one choice of variants.
//
// Linking comes first, and costs nothing per record: it orders the variants,
// picks the rules and changes in force, and lays out the cells of each kind.
// Everything else is lazy. A record is a stack of layers (its ancestors' bodies,
// its own, the changes to each, then `change every`), and a cell's value is the
// edits to it in those layers, folded in order from the last that ignores what
// came before. Each cell is evaluated once; meeting one that is under way is a cycle.
//
// A mistake is reported where it is found, and then evaluation unwinds by a
// panic that never leaves this package. The cells it passes are marked failed,
// and reading one of those unwinds again without a word, so that one mistake is
// one diagnostic.
package run

import (
	"context"

	"github.com/gearc-dev/gearc/internal/diag"
	"github.com/gearc-dev/gearc/internal/dice"
	"github.com/gearc-dev/gearc/internal/program"
	"github.com/gearc-dev/gearc/internal/types"
	"github.com/gearc-dev/gearc/internal/value"
)

// World is the records and cells of one build. It is not safe for concurrent use.
type World struct {
	*link
	*ledger

	home *World // itself, or the world that a worker is a copy of

	// pristine is this world without any `change every`, which is where their
	// conditions are read. It is nil until one is, and itself in that world.
	pristine *World

	globals *record
	records []*record // by program.Record.Index; nil until first used
	lists   map[*types.Record]value.List
	shared  map[*program.Shared]value.Value
	sets    map[program.Expr]value.Set // of the lists that `in` searches again and again
	rolls   map[string][]dice.Outcome
	copies  map[copyKey]*record
	copied  []*record        // those that a `with` gave, in order; the others are steps on the way
	askers  map[*record]task // the formula that first asked for each of those
	fired   findings         // checks whose conditions hold
	tracer  *tracer          // nil unless a value is being explained
	checked bool             // Verify has run
}

// New links a program with some variants and, if it is not nil, a test's records and variants.
func New(ctx context.Context, p *program.Program, variants []*program.Variant, test *program.Test) *World {
	ledger := &ledger{ctx: ctx}
	return newWorld(newLink(p, variants, test, &ledger.findings), ledger)
}

func newWorld(l *link, ledger *ledger) *World {
	count := len(l.program.Records)
	if l.test != nil {
		count += len(l.test.Records)
	}
	w := &World{
		link: l, ledger: ledger,
		records: make([]*record, count),
		lists:   map[*types.Record]value.List{},
		shared:  map[*program.Shared]value.Value{},
		sets:    map[program.Expr]value.Set{},
		copies:  map[copyKey]*record{},
		askers:  map[*record]task{},
		rolls:   map[string][]dice.Outcome{},
	}
	w.home = w
	w.globals = &record{world: w, layout: l.layouts[nil], settled: true}
	return w
}

// Globals returns the record whose members are the rules with no type.
func (w *World) Globals() value.Record { return w.globals }

// Record returns the record or template for a declaration, or nil if this build lacks it.
func (w *World) Record(declared *program.Record) value.Record {
	if !w.has(declared) {
		return nil
	}
	return w.instance(declared)
}

func (w *World) instance(declared *program.Record) *record {
	if w.records[declared.Index] == nil {
		r := &record{world: w, id: declared.ID, root: declared}
		if !declared.Template {
			r.layout = w.layouts[declared.Type]
		}
		w.records[declared.Index] = r
	}
	return w.records[declared.Index]
}

// Records returns the top-level records, by id, without templates or a test's records.
func (w *World) Records() []value.Record {
	records := make([]value.Record, 0, len(w.program.Records))
	for _, declared := range w.program.Records {
		if !declared.Template && w.has(declared) {
			records = append(records, w.instance(declared))
		}
	}
	return records
}

func (w *World) every(t *types.Record) value.List {
	if w.program.Incomplete {
		panic(abort{})
	}
	list, ok := w.lists[t]
	if !ok {
		w.needWholeWorld()
		list = value.List{}
		for _, r := range w.Records() {
			if r.Type().Is(t) {
				list = append(list, r)
			}
		}
		w.lists[t] = list
	}
	return list
}

// Eval evaluates an expression that belongs to no record. If it fails, the
// diagnostics are all that this world has found, since the cause may be an old one.
func (w *World) Eval(e program.Expr) (v value.Value, ok bool, why diag.List) {
	return w.EvalFor(w.globals, e)
}

// EvalFor is Eval for a formula whose `self` is r.
func (w *World) EvalFor(r value.Record, e program.Expr) (v value.Value, ok bool, why diag.List) {
	if w.attempt(func() { v = w.evalFor(r.(*record), "", e) }) {
		return v, true, nil
	}
	return nil, false, w.findings.list().Errors()
}
