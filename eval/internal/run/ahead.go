package run

import (
	"slices"

	"github.com/gearc-dev/gearc/internal/parallel"
	"github.com/gearc-dev/gearc/internal/program"
)

// Most records of a large catalog read nothing but their own cells and the
// global rules. verifyAhead verifies those side by side, without locks: each
// worker is a World confined to one record at a time, which gives that record up
// as soon as it would read another, report anything, or work hard. What is given
// up is left untouched for the pass that follows, so neither the results nor the
// diagnostics depend on the number of processors.
func (w *World) verifyAhead(declared []*program.Record) {
	const batchSize, patience = 512, 16
	if len(declared) < batchSize || w.halted {
		return
	}
	for _, next := range declared {
		w.instance(next) // so that a reference to any record only reads
	}
	// Verifying a few first evaluates the expressions that all of them share.
	for i := 0; i < len(declared); i += len(declared) / patience {
		w.verifyDeclared(declared[i])
	}

	batches := slices.Collect(slices.Chunk(declared, batchSize))
	done := make([]ledger, len(batches))
	parallel.Each(len(batches), func(i int) {
		worker := *w
		worker.ledger = &ledger{ctx: w.ctx}
		givenUp := 0
		for _, next := range batches[i] {
			if r := w.records[next.Index]; w.has(next) && r.cells == nil && !r.broken && givenUp < patience {
				if worker.verifyAlone(r) {
					done[i].steps, done[i].inner = done[i].steps+worker.steps, done[i].inner+worker.inner
				} else {
					givenUp++
				}
			}
		}
	})
	for _, batch := range done {
		w.steps, w.inner = w.steps+batch.steps, w.inner+batch.inner
	}
}

// stepsAlone is the work after which a worker gives a record up.
const stepsAlone = 2000

func (w *World) verifyAlone(r *record) bool {
	*w.ledger = ledger{ctx: w.ctx, stack: w.stack[:0], spareFrames: w.spareFrames, spareTouches: w.spareTouches, confinedTo: r.root, nextAudit: stepsAlone}
	w.fired = findings{}
	w.verify(r)
	if r.verified = !w.halted && len(w.findings.entries)+len(w.fired.entries) == 0; !r.verified {
		r.layers, r.cells, r.children = nil, nil, nil
		r.settled, r.expanded, r.broken = false, false, false
	}
	return r.verified
}

// needWholeWorld makes a confined worker give its record up.
func (w *World) needWholeWorld() {
	if w.confinedTo != nil {
		panic(abort{})
	}
}
