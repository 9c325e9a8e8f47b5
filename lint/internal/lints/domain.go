package lints

import (
	"slices"

	"github.com/gearc-dev/gearc/internal/num"
	"github.com/gearc-dev/gearc/internal/program"
	"github.com/gearc-dev/gearc/internal/syntax"
	"github.com/gearc-dev/gearc/internal/types"
	"github.com/gearc-dev/gearc/internal/value"
	"github.com/gearc-dev/gearc/lint/internal/analysis"
)

// domain is what the schema says of the values that an expression can have.
type domain struct {
	optional bool
	choices  []value.Value // if not nil, the only ones
	bounds   []claim
	whole    bool
}

func domainOf(p *analysis.Pass, e program.Expr) domain {
	d := domain{optional: types.IsOptional(e.Type())}
	if enum, ok := types.Required(e.Type()).(*types.Enum); ok {
		for _, word := range enum.Values {
			d.choices = append(d.choices, word)
		}
	} else if types.Required(e.Type()) == types.Bool {
		d.choices = []value.Value{false, true}
	}
	switch e := program.Written(e).(type) {
	case *program.Builtin:
		if d.whole = e.Function == program.CountOf; d.whole || e.Function == program.Abs {
			d.bounds = []claim{{op: syntax.GreaterOrEqual, value: num.Int(0)}}
		}
	case *program.Get:
		if owner, ok := types.Required(e.X.Type()).(*types.Record); ok && types.Required(e.Type()) != types.Dice {
			d.constrain(p, owner, p.Members.Name(e.Member))
		}
	}
	return d
}

// constrain adds the bounds of a field that hold in every kind: a subtype can widen them with @replace.
func (d *domain) constrain(p *analysis.Pass, owner *types.Record, name string) {
	field := owner.Field(name)
	if field == nil || field.Constraint == nil {
		return
	}
	shared := func(same func(*types.Constraint) bool) bool {
		return !slices.ContainsFunc(p.Schema.Kinds(owner), func(kind *types.Record) bool {
			c := kind.Field(name).Constraint
			return c == nil || !same(c)
		})
	}
	bound := func(b *types.Bound, of func(*types.Constraint) *types.Bound, op syntax.Op, strict syntax.Op) {
		if b == nil {
			return
		}
		if b.Exclusive {
			op = strict
		}
		if shared(func(c *types.Constraint) bool {
			return of(c) != nil && (holds(of(c).Value, op, b.Value) || *of(c) == *b)
		}) {
			d.bounds = append(d.bounds, claim{op: op, value: b.Value})
		}
	}
	bound(field.Constraint.Min, func(c *types.Constraint) *types.Bound { return c.Min }, syntax.GreaterOrEqual, syntax.Greater)
	bound(field.Constraint.Max, func(c *types.Constraint) *types.Bound { return c.Max }, syntax.LessOrEqual, syntax.Less)
	d.whole = field.Constraint.Whole && shared(func(c *types.Constraint) bool { return c.Whole })
	_, isNumber := types.Required(field.Type).(types.Number)
	if only := field.Constraint.OneOf; only != nil && isNumber && shared(func(c *types.Constraint) bool { return value.Equal(value.List(c.OneOf), value.List(only)) }) {
		d.choices = only
	}
}

// admits reports whether some value satisfies all the claims. It need try only the
// values that they name, those next to and between them, and one that is none of them.
func (d domain) admits(claims []claim) bool {
	satisfies := func(claims []claim, v value.Value) bool {
		return !slices.ContainsFunc(claims, func(c claim) bool { return !holds(v, c.op, c.value) })
	}
	if d.optional && satisfies(claims, nil) {
		return true
	}
	claims = slices.Concat(claims, d.bounds)
	candidates := d.choices
	if candidates == nil {
		var numbers []num.Num
		for _, c := range claims {
			if n, ok := c.value.(num.Num); ok {
				numbers = append(numbers, n)
			} else if c.value != nil {
				candidates = append(candidates, c.value)
			}
		}
		slices.SortFunc(numbers, num.Num.Cmp)
		for i, n := range numbers {
			for _, near := range []num.Num{n, n.Ceil().Sub(num.Int(1)), n.Floor().Add(num.Int(1)), n.Add(numbers[max(0, i-1)]).Div(num.Int(2))} {
				if !d.whole || near.IsInt() {
					candidates = append(candidates, near)
				}
			}
		}
		if len(numbers) == 0 {
			candidates = append(candidates, struct{}{})
		}
	}
	return slices.ContainsFunc(candidates, func(v value.Value) bool { return satisfies(claims, v) })
}
