package check

import (
	"github.com/gearc-dev/gearc/internal/diag"
	"github.com/gearc-dev/gearc/internal/program"
)

// keepToFocus puts off the bodies of the records outside an observer's focus until
// a build reads them. They are most of the work in a large catalog, and nothing
// else that the checker does depends on them.
func (c *Checker) keepToFocus() {
	if c.observer == nil || c.observer.Focus == "" {
		return
	}
	finished := map[*program.Record]bool{}
	c.Program.Finish = func(r *program.Record) {
		if c.putOff(r) && !finished[r] {
			finished[r] = true
			c.newFormula(r.Origin, r.Type, &diag.List{}).checkBody(r.Body, r.Decl.Name, r.Decl.Body)
		}
	}
}

func (c *Checker) putOff(r *program.Record) bool {
	return c.Program.Finish != nil && len(r.Bindings) == 0 && r.Origin.Test == nil && r.Decl.File.Name != c.observer.Focus
}
