package bundle

import (
	"bytes"
	"cmp"
	"context"
	"math/big"
	"strings"

	"github.com/gearc-dev/gearc/internal/model"
	"github.com/gearc-dev/gearc/internal/num"
	"github.com/gearc-dev/gearc/internal/source"
	"github.com/gearc-dev/gearc/internal/types"
	"github.com/gearc-dev/gearc/internal/value"
)

// Value is what an expression gives.
type Value struct {
	build model.Build // in which all that the value holds is evaluated
	value value.Value
	of    types.Type
}

// evaluate works in a fork, so that calls share no state and no limit on work.
func evaluate(ctx context.Context, build model.Build, expression string) (*Value, error) {
	build = build.Fork(ctx)
	v, t, found := build.Eval(source.NewFile("<expression>", strings.ToValidUTF8(expression, "\uFFFD")))
	if r, isRecord := v.(value.Record); isRecord {
		found = append(found, build.Inspect(r)...)
	}
	if err := cmp.Or(ctx.Err(), found.Err()); err != nil {
		return nil, err
	}
	return &Value{build, v, t}, nil
}

// String returns the value as a .gear file would write it, such as "20/3 lb".
func (v *Value) String() string { return value.Source(v.value, v.of, v.build.Program().Root().Units) }

// MarshalJSON returns the value as a bundle would hold it, but a record in full.
func (v *Value) MarshalJSON() ([]byte, error) {
	var out bytes.Buffer
	err := v.build.EncodeValue(&out, v.value)
	return bytes.TrimSpace(out.Bytes()), err
}

// Rat returns a number exactly, or a quantity in its base unit. It is not ok for
// any other value.
func (v *Value) Rat() (_ *big.Rat, ok bool) {
	n, ok := v.value.(num.Num)
	if !ok {
		return nil, false
	}
	return new(big.Rat).Set(n.Rat()), true
}
