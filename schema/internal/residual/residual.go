// Package residual runs CUE on what a schema asks that has no native check.
//
// Each residual is a small file of CUE with one definition, which the fields
// that it reads are unified with. It is compiled when it is first needed, and
// each verdict is remembered. CUE's errors say only where to look: the messages
// are made from the constraint's own syntax.
package residual

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"cuelang.org/go/cue"

	"github.com/gearc-dev/gearc/internal/types"
	"github.com/gearc-dev/gearc/schema/internal/fold"
	"github.com/gearc-dev/gearc/schema/internal/watchdog"
)

const (
	// A CUE context keeps what it has built, so it is replaced now and then.
	checksPerContext = 1000
	// A check that takes longer than this draws on the residual's limit on time.
	ordinaryCheck = 100 * time.Millisecond
)

type residual struct {
	fold.Residual

	verdicts sync.Map // []types.Violation, by the inputs as CUE writes them

	mutex      sync.Mutex // CUE's values are not for concurrent use
	context    *cue.Context
	definition cue.Value
	checks     int
	explainer  *explainer
	slow       time.Duration
	failure    []types.Violation // once CUE has run away, it is not started again
}

// New returns the check for a part of a record type.
func New(part fold.Residual) types.Residual { return &residual{Residual: part} }

// Restore returns the check that had this source. The source is refused unless
// a schema could have given it, since a bundle may come from anyone.
func Restore(text string, inputs []string) (types.Residual, error) {
	file, diags := parse(text)
	if file != nil {
		diags = file.Refusals()
	}
	if len(diags) > 0 {
		return nil, fmt.Errorf("a stored constraint cannot be used: %s", diags[0].Message)
	}
	if newExplainer(file, nil) == nil || file.Runaway() != nil {
		return nil, errors.New("a stored constraint cannot be used: it is not one that gearc wrote")
	}
	return New(fold.Residual{Source: &fold.Source{Text: text}, Inputs: slices.Clone(inputs)}), nil
}

func (r *residual) Inputs() []string { return r.Residual.Inputs }
func (r *residual) Source() string   { return r.Text }

func (r *residual) Check(fields map[string]any) []types.Violation {
	inputs := make(map[string]any, len(r.Residual.Inputs))
	for _, name := range r.Residual.Inputs {
		inputs[name] = fields[name]
	}
	below, inexact := encode(inputs, down)
	if known, ok := r.verdicts.Load(below); ok {
		return known.([]types.Violation)
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	violations := r.evaluate(below, inputs)
	if inexact != nil {
		// CUE has no fractions, so it is asked about the decimals on both sides.
		above, _ := encode(inputs, up)
		if others := r.evaluate(above, inputs); r.failure == nil && (len(violations) == 0) != (len(others) == 0) {
			violations = []types.Violation{inexact.undecided(slices.Concat(violations, others)[0].Span)}
		}
	}
	r.verdicts.Store(below, violations)
	return violations
}

// evaluate checks one struct, which text writes in CUE.
func (r *residual) evaluate(text string, data map[string]any) []types.Violation {
	if r.failure != nil {
		return r.failure
	}
	began := time.Now()
	violations, failure := watchdog.Run(context.Background(), r.Span, func(*watchdog.Progress) []types.Violation {
		return r.unify(text, data)
	})
	if r.slow += max(0, time.Since(began)-ordinaryCheck); failure == nil && r.slow > watchdog.Time {
		failure = watchdog.TooSlow(r.Span)
	}
	if failure != nil {
		message := "cannot be checked against the schema, because evaluating a constraint " + failure.Reason
		r.failure = []types.Violation{{Message: message, Span: r.Span, Limit: !failure.Crashed}}
		return r.failure
	}
	return violations
}

func (r *residual) unify(text string, data map[string]any) []types.Violation {
	if r.checks%checksPerContext == 0 {
		var file cue.Value
		r.context, file = compile(r.Text)
		r.definition = file.LookupPath(cue.MakePath(cue.Def(fold.ResidualLabel)))
	}
	r.checks++
	err := r.definition.Unify(r.context.CompileString(text)).Validate(cue.Concrete(true))
	if err == nil {
		return nil
	}
	if r.explainer == nil {
		file, _ := parse(r.Text)
		r.explainer = newExplainer(file, r.Residual.Source)
	}
	return r.explainer.explain(err, data, r.Span)
}
