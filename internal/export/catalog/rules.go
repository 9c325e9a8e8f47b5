package catalog

import (
	"strings"

	"github.com/gearc-dev/gearc/internal/diag"
	"github.com/gearc-dev/gearc/internal/model"
	"github.com/gearc-dev/gearc/internal/syntax"
)

// Rule is a constant, a derived field, a function or a check.
type Rule struct {
	Key      string // "loadout.capacity"; a function's ends in its parameters, "(at, against)"
	On       string // "Loadout"; empty for a global
	Title    string // "Capacity"
	Doc      string
	Value    string   // of a constant
	Formula  []string // as written, then each change that builds on it, like "+= 1"; a check's condition
	Severity diag.Severity
	Message  string // as written; like Severity, only for a check
}

func rules(world model.World, printer *Printer) []Rule {
	var all []Rule
	for _, r := range world.Rules() {
		if r.Private() {
			continue
		}
		rule := Rule{Key: r.FullName(), Title: printer.Title(r.Name), Doc: r.Doc}
		if r.On != nil {
			rule.On = Title(r.On.Name)
		}
		steps, report := world.Definition(r)
		for i, step := range steps {
			rule.Formula = append(rule.Formula, operator(i, step.Edit.Op)+syntax.FormatExpr(step.Edit.Written))
		}
		switch {
		case r.Report != nil:
			rule.Severity, rule.Message = report.Severity, syntax.FormatExpr(report.Message.Written)
		case len(r.Params) > 0:
			var names []string
			for _, param := range r.Params {
				names = append(names, param.Name)
			}
			rule.Key += "(" + strings.Join(names, ", ") + ")"
		case r.On == nil:
			v, _ := world.Globals().Get(r.Name)
			rule.Value = printer.Text(v, r.Type)
		}
		all = append(all, rule)
	}
	return all
}

func operator(step int, op syntax.Op) string {
	switch {
	case step == 0:
		return ""
	case op == syntax.Set:
		return "= "
	}
	return op.String() + "= "
}
