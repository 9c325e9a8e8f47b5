package html

import (
	"slices"

	"github.com/gearc-dev/gearc/internal/model"
	"github.com/gearc-dev/gearc/internal/program"
	"github.com/gearc-dev/gearc/internal/types"
	"github.com/gearc-dev/gearc/internal/value"
)

func isCheck(m model.Member) bool { return m.Rule != nil && m.Rule.Report != nil }

// firedChecks returns what the checks that fire on a record say. The globals have no kind.
func (e *editor) firedChecks(r value.Record, kind *types.Record) (fired []verdict) {
	for _, m := range e.world.Members(kind) {
		if !isCheck(m) {
			continue
		}
		if fires, _ := r.Get(m.Name); fires == true {
			_, report := e.world.Definition(m.Rule)
			message, _ := e.evaluate(r, report.Message.Value).(string)
			fired = append(fired, verdict{e.printer.Title(m.Name), m.Rule.Doc, string(report.Severity), message})
		}
	}
	return fired
}

// passedChecks returns those that fire neither on a loadout nor on any of its entries.
func (e *editor) passedChecks(loadout row) (passed []verdict) {
	schema := e.world.Program().Schema
	for _, m := range slices.Concat(e.world.Members(schema.Loadout), e.world.Members(schema.Entry)) {
		if title := e.printer.Title(m.Name); isCheck(m) && !loadout.fails(title) {
			passed = append(passed, verdict{Title: title, Doc: m.Rule.Doc})
		}
	}
	return passed
}

func (r row) fails(title string) bool {
	return slices.ContainsFunc(r.Checks, func(v verdict) bool { return v.Title == title }) ||
		slices.ContainsFunc(r.Nested, func(nested row) bool { return nested.fails(title) })
}

// evaluate returns the value of a formula for a record, or nil once anything has failed.
func (e *editor) evaluate(r value.Record, formula program.Expr) (v value.Value) {
	if !e.problems.HasErrors() {
		v, _, e.problems = e.world.EvalFor(r, formula)
	}
	return v
}
