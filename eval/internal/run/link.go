package run

import (
	"slices"

	"github.com/gearc-dev/gearc/internal/diag"
	"github.com/gearc-dev/gearc/internal/program"
	"github.com/gearc-dev/gearc/internal/source"
	"github.com/gearc-dev/gearc/internal/types"
)

// link is what follows from a choice of variants, before anything is evaluated.
type link struct {
	program  *program.Program
	variants []*program.Variant
	test     *program.Test
	rules    []*program.Rule
	changes  []*program.Change

	recordChanges  map[*program.Record][]*program.Change
	ruleChanges    map[*program.Rule][]*program.Change
	everyChanges   []*program.Change
	removedRecords map[*program.Record]*program.Change
	removedRules   map[*program.Rule]*program.Change
	conflicted     map[*program.Rule]bool

	layouts map[*types.Record]*layout // of each kind; for nil, of the globals
	// unsound says that the variants cannot be combined, so that evaluating
	// them would only find the same mistake in other forms.
	unsound  bool
	problems diag.List
}

func newLink(p *program.Program, variants []*program.Variant, test *program.Test, found *findings) *link {
	if test != nil {
		variants = slices.Concat(variants, test.Variants)
	}
	l := &link{
		program: p, variants: order(p, variants), test: test,
		recordChanges:  map[*program.Record][]*program.Change{},
		ruleChanges:    map[*program.Rule][]*program.Change{},
		removedRecords: map[*program.Record]*program.Change{},
		removedRules:   map[*program.Rule]*program.Change{},
		conflicted:     map[*program.Rule]bool{},
	}
	l.refuseExcluded(found)
	for _, variant := range append([]*program.Variant{nil}, l.variants...) {
		for _, change := range p.Changes {
			if change.Origin.Variant == variant {
				l.apply(change, found)
			}
		}
	}
	for _, r := range p.Rules {
		if l.selects(r.Origin) && l.removedRules[r] == nil {
			l.rules = append(l.rules, r)
		}
	}
	l.refuseRivals(found)
	l.unsound = len(found.entries) > 0
	l.layOut(found)
	l.refuseDangling(found)
	l.problems = found.list()
	return l
}

// order returns the variants with all that they need. Each comes after its
// needs, and otherwise they go by id, so the order of selection plays no part.
func order(p *program.Program, selected []*program.Variant) []*program.Variant {
	waiting := slices.DeleteFunc(slices.Clone(p.Variants), func(v *program.Variant) bool {
		return !slices.ContainsFunc(selected, func(s *program.Variant) bool { return s.Includes(v) })
	})
	var ordered []*program.Variant
	placed := map[*program.Variant]bool{}
	for len(waiting) > 0 {
		next := max(0, slices.IndexFunc(waiting, func(v *program.Variant) bool {
			return !slices.ContainsFunc(v.Needs, func(need *program.Variant) bool { return !placed[need] })
		}))
		ordered, placed[waiting[next]] = append(ordered, waiting[next]), true
		waiting = slices.Delete(waiting, next, next+1)
	}
	return ordered
}

// Program returns what was linked.
func (l *link) Program() *program.Program { return l.program }

// Variants returns those selected and those they need, in the order they apply.
func (l *link) Variants() []*program.Variant { return l.variants }

// Changes returns those in force, in the order they apply.
func (l *link) Changes() []*program.Change { return l.changes }

// Rules returns the rules, functions and checks in force.
func (l *link) Rules() []*program.Rule { return l.rules }

// Problems returns what linking found, which is wrong whatever is evaluated.
func (l *link) Problems() diag.List { return l.problems }

func (l *link) selects(origin *program.Origin) bool {
	if origin.Test != nil {
		return origin.Test == l.test
	}
	return origin.Variant == nil || slices.Contains(l.variants, origin.Variant)
}

// has reports whether a record is part of this build.
func (l *link) has(r *program.Record) bool {
	return l.selects(r.Origin) && l.removedRecords[r] == nil &&
		!slices.ContainsFunc(r.Bindings, func(b program.Binding) bool { return b.Found && !l.has(b.Record.Current()) })
}

func (l *link) refuseExcluded(found *findings) {
	for i, v := range l.variants {
		for j, other := range l.variants {
			if slices.Contains(v.Excludes, other) && (i < j || !slices.Contains(other.Excludes, v)) {
				at := v.Decl.ID.Span
				for _, name := range v.Decl.Excludes {
					if name.Name == other.ID {
						at = name.Span
					}
				}
				found.add(diag.Errorf(diag.ExcludedVariant, at, "the variants `%s` and `%s` cannot be used together", v.ID, other.ID).
					Hintf("select only one of them"), nil)
			}
		}
	}
}

func (l *link) apply(change *program.Change, found *findings) {
	l.changes = append(l.changes, change)
	switch {
	case change.Record != nil:
		applyTo(change.Record, change, l.recordChanges, l.removedRecords, found)
	case change.Rule != nil:
		applyTo(change.Rule, change, l.ruleChanges, l.removedRules, found)
	default:
		l.everyChanges = append(l.everyChanges, change)
	}
}

// applyTo files a change under its target, a record or a rule.
func applyTo[T comparable](target T, change *program.Change, edits map[T][]*program.Change, removals map[T]*program.Change, found *findings) {
	removal := removals[target]
	switch {
	case change.Remove:
		removals[target] = change
		for _, edit := range edits[target] {
			if edit.Origin.Unordered(change.Origin) {
				found.add(removedAndEdited(change.Text(), site{change.Span, change.Origin}, site{edit.Span, edit.Origin}), nil)
			}
		}
	case removal == nil:
		edits[target] = append(edits[target], change)
	case removal.Origin.Unordered(change.Origin):
		found.add(removedAndEdited(change.Text(), site{removal.Span, removal.Origin}, site{change.Span, change.Origin}), nil)
	default:
		found.add(stillUsed(change.Span, change.Text(), removal), nil)
	}
}

// refuseRivals reports ids that two of the variants, or a variant and a pack
// that it does not know, both declare.
func (l *link) refuseRivals(found *findings) {
	var added []*program.Record
	for _, v := range l.variants {
		added = append(added, v.Records...)
	}
	if l.test != nil {
		added = append(added, l.test.Records...)
	}
	reported := map[string]bool{}
	for _, r := range added {
		for _, rival := range r.Rivals {
			if l.has(r) && l.has(rival) && !reported[r.ID] {
				reported[r.ID] = true
				found.add(addedTwice(r.ID, site{r.Place(), r.Origin}, site{rival.Place(), rival.Origin}), nil)
			}
		}
	}
	for i, r := range l.rules {
		if i > 0 && l.rules[i-1].On == r.On && l.rules[i-1].Member == r.Member {
			found.add(addedTwice(r.FullName(), site{l.rules[i-1].Span, l.rules[i-1].Origin}, site{r.Span, r.Origin}), nil)
		}
		if r.On != nil || len(r.Params) > 0 || len(l.variants) == 0 {
			continue
		}
		for _, rival := range l.program.RecordsNamed(r.Name) {
			if l.has(rival) {
				found.add(addedTwice(r.Name, site{r.Span, r.Origin}, site{rival.Place(), rival.Origin}), nil)
			}
		}
	}
}

// refuseDangling reports formulas of rules that name what was removed, even on a
// branch that no record takes. Those of records are all evaluated, which finds the rest.
func (l *link) refuseDangling(found *findings) {
	if len(l.removedRecords)+len(l.removedRules) == 0 {
		return
	}
	visit := func(e program.Expr) bool {
		var used *program.Rule
		switch e := e.(type) {
		case *program.Ref:
			if !l.has(e.Record) {
				found.add(l.missingRecord(e.Span, e.Record), nil)
			}
		case *program.Get:
			used = e.Rule
		case *program.Call:
			used = e.Rule
		}
		if removal := l.removedRules[used]; removal != nil {
			found.add(stillUsed(e.Place(), used.FullName(), removal), nil)
		}
		return true
	}
	for _, r := range l.rules {
		steps, report := l.definition(r)
		for _, step := range live(steps) {
			program.Walk(step.edit.Value, visit)
		}
		for _, text := range []*program.Edit{report.Message, report.Hint} {
			if text != nil {
				program.Walk(text.Value, visit)
			}
		}
	}
}

func (l *link) missingRecord(at source.Span, r *program.Record) *diag.Diagnostic {
	if removal := l.removedRecords[r]; removal != nil {
		return stillUsed(at, r.ID, removal)
	}
	for _, binding := range r.Bindings {
		if binding.Found && !l.has(binding.Record.Current()) {
			return l.missingRecord(at, binding.Record.Current()).Detailf("`%s` is made from it", r.ID)
		}
	}
	return diag.Errorf(diag.UnknownName, at, "`%s` belongs to a variant that is not selected", r.ID).Seef(r.Place(), "declared here")
}

func stillUsed(at source.Span, name string, removal *program.Change) *diag.Diagnostic {
	return diag.Errorf(diag.StillUsed, at, "`%s` is used here, but %s removes it", name, who(removal.Origin)).
		Seef(removal.Span, "removed here").Hintf("change or remove what uses it as well")
}
