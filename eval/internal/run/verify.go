package run

import (
	"slices"

	"github.com/gearc-dev/gearc/internal/diag"
	"github.com/gearc-dev/gearc/internal/program"
	"github.com/gearc-dev/gearc/internal/source"
	"github.com/gearc-dev/gearc/internal/value"
)

// Verify evaluates every cell that a bundle holds and runs every check. It returns
// all that evaluation has found, warnings included; the error is the context's.
func (w *World) Verify() (diag.List, error) {
	if !w.checked {
		w.checked = true
		w.verify(w.globals)
		w.verifyAhead(w.program.Records)
		w.verifyAll(w.program.Records)
	}
	return slices.Concat(w.findings.list(), w.fired.list()).Sorted(), w.ctx.Err()
}

// VerifyFile is Verify for the records that one file declares.
func (w *World) VerifyFile(file *source.File) (diag.List, error) {
	w.verifyAll(slices.DeleteFunc(slices.Clone(w.program.Records), func(r *program.Record) bool { return r.Decl.File != file }))
	return slices.Concat(w.findings.list(), w.fired.list()).Sorted(), w.ctx.Err()
}

// VerifyOwn is Verify for the test's records alone. It tells mistakes apart from
// the checks that fire.
func (w *World) VerifyOwn() (mistakes, fired diag.List) {
	w.verifyAll(w.test.Records)
	return w.findings.list().Sorted(), w.fired.list().Sorted()
}

// Inspect is Verify for one record, without the checks that fire.
func (w *World) Inspect(r value.Record) diag.List {
	w.verify(r.(*record))
	return w.findings.list().Sorted()
}

func (w *World) verifyAll(declared []*program.Record) {
	for _, next := range declared {
		w.verifyDeclared(next)
	}
	// A copy is held to the schema like any record, but not to the checks: the
	// formula that made it may be there to ask whether it is valid.
	for i := 0; i < len(w.copied); i++ { //nolint:intrange // verifying a copy may make more
		w.verifyFields(w.copied[i])
	}
}

func (w *World) verifyDeclared(declared *program.Record) {
	if w.has(declared) && !w.instance(declared).verified {
		w.verify(w.instance(declared))
	}
}

func (w *World) verify(r *record) {
	if !w.attempt(func() { w.prepare(r) }) || r.layout == nil {
		return
	}
	for _, s := range r.layout.slots[:len(r.layout.members)] {
		if s.Stored() {
			w.attempt(func() { w.refuseCopies(r, s, w.cell(r, s)) })
		}
	}
	if r != w.globals {
		w.checkResiduals(r)
	}
	for _, s := range r.layout.checks {
		w.attempt(func() {
			if w.cell(r, s).(bool) && !r.isCopy() {
				w.fired.add(w.report(r, s), r)
			}
		})
	}
	for _, child := range r.children {
		w.verify(child)
	}
}

func (w *World) verifyFields(r *record) {
	for _, s := range r.layout.slots {
		if s.Field != nil {
			w.attempt(func() { w.cell(r, s) })
		}
	}
	w.checkResiduals(r)
	for _, child := range r.children {
		w.verifyFields(child)
	}
}

// report returns what a check that fires has to say.
func (w *World) report(r *record, check *slot) *diag.Diagnostic {
	d := &diag.Diagnostic{
		Code: diag.Code(check.Rule.FullName()), Severity: check.report.Severity, Span: check.Rule.Span,
		Message: w.evalFor(r, check.Name, check.report.Message.Value).(string),
	}
	if r != w.globals {
		d.Span, d.Message = r.Place(), r.Path()+": "+d.Message
		r.pointAt(d).Seef(check.Rule.Span, "the check")
	}
	if check.report.Hint != nil {
		d.Hint = w.evalFor(r, check.Name, check.report.Hint.Value).(string)
	}
	return d
}

// refuseCopies reports a copy in a cell of the bundle, which refers to records by
// id, and so would name the original.
func (w *World) refuseCopies(r *record, s *slot, v value.Value) {
	if len(w.copied) == 0 {
		return
	}
	switch v := v.(type) {
	case value.List:
		for _, elem := range v {
			w.refuseCopies(r, s, elem)
		}
	case *value.Struct:
		w.refuseCopies(r, s, value.List(v.Fields))
	case *record:
		if v.isCopy() {
			steps := r.steps(nil, s, false)
			d := diag.Errorf(diag.BadTemplate, steps[len(steps)-1].edit.Span, "`%s` is a copy made by `with`, which has no id for the bundle to refer to", s.fullName()).
				Hintf("keep it in a rule whose name starts with `_`, and put the figures you want from it in rules of their own")
			w.findings.add(d, nil)
			panic(abort{})
		}
	}
}
