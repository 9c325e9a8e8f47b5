package check

import (
	"context"
	"slices"

	"github.com/gearc-dev/gearc/internal/diag"
	"github.com/gearc-dev/gearc/internal/program"
	"github.com/gearc-dev/gearc/internal/syntax"
	"github.com/gearc-dev/gearc/internal/types"
)

func (c *Checker) checkTests(ctx context.Context, decls []declared[*syntax.Test]) {
	for _, d := range decls {
		test := &program.Test{Decl: d.decl, Variants: c.findVariants(d.decl.Variants, d.origin.Pack)}
		if len(test.Variants) < len(d.decl.Variants) {
			continue // what the unknown variant adds would all be unknown too
		}
		var records []*syntax.Record
		for _, decl := range d.decl.Decls {
			switch decl := decl.(type) {
			case *syntax.Record:
				records = append(records, decl)
			case *syntax.BadDecl:
				c.lose(decl)
			}
		}
		inside, origin, found := c.overlay(ctx, test, records)
		if slices.ContainsFunc(d.decl.Expects, func(e *syntax.Expect) bool { return e.Condition == nil }) {
			test.Errors = found
		} else {
			c.diags = append(c.diags, found...)
		}
		for _, expect := range d.decl.Expects {
			checked := program.Expect{Span: expect.Span, Error: expect.Error}
			if expect.Condition != nil {
				checked.Condition = inside.newFormula(origin, nil, &c.diags).check(expect.Condition, types.Bool, "expect")
			}
			test.Expects = append(test.Expects, checked)
		}
		if len(test.Expects) == 0 && !c.Program.Incomplete {
			c.diags.Errorf(diag.EmptyTest, d.decl.TitleSpan, "this test expects nothing, so it cannot fail").Hintf("add a line such as `expect 1 + 1 == 2`")
		}
		c.Program.Tests = append(c.Program.Tests, test)
	}
}

// overlay checks records that only test can see. It returns a checker that sees
// them, and leaves c and its program as they were.
func (c *Checker) overlay(ctx context.Context, test *program.Test, records []*syntax.Record) (*Checker, *program.Origin, diag.List) {
	inside, scratch := *c, *c.Program
	inside.Program, inside.local = &scratch, &scope{outer: &c.globals}
	inside.lost = lost{names: map[string]bool{}, outer: &c.lost}
	origin := &program.Origin{Pack: c.Program.Root(), Test: test}

	var found diag.List
	decls := make([]declared[*syntax.Record], len(records))
	for i, decl := range records {
		decls[i] = declared[*syntax.Record]{decl, origin}
	}
	test.Records = inside.declareRecords(inside.local, decls, &found)
	for i, r := range test.Records {
		r.Index = len(c.Program.Records) + i
	}
	inside.checkRecords(ctx, inside.local, &found)
	return &inside, origin, found
}

// Overlay is records laid over a checked program, and the scope for expressions
// about them.
type Overlay struct {
	Test    *program.Test
	checker *Checker
	origin  *program.Origin
}

// Overlay checks further records, which see the given variants.
func (c *Checker) Overlay(ctx context.Context, variants []*program.Variant, records ...*syntax.Record) (*Overlay, diag.List) {
	test := &program.Test{Variants: variants}
	inside, origin, found := c.overlay(ctx, test, records)
	return &Overlay{test, inside, origin}, found
}

// Expression checks an expression that belongs to no record.
func (o *Overlay) Expression(e syntax.Expr) (program.Expr, diag.List) {
	var found diag.List
	return o.checker.newFormula(o.origin, nil, &found).infer(e, nil), found
}
