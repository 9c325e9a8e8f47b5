// Package value holds what formulas evaluate to. Values carry no units and no
// enum names: the checker knows those, so whatever prints a value is given its type.
package value

import (
	"slices"

	"github.com/gearc-dev/gearc/internal/dice"
	"github.com/gearc-dev/gearc/internal/num"
	"github.com/gearc-dev/gearc/internal/source"
	"github.com/gearc-dev/gearc/internal/types"
)

// Value is nil (none), a bool, a string (text or an enum value), a num.Num (in
// base units), a dice.Dice, a List, a *Struct or a Record. It is never changed.
type Value = any

// List is a list of values.
type List []Value

// Struct has one value for each field of its type.
type Struct struct {
	Type   *types.Struct
	Fields []Value
}

// Record is a record, an entry or a template. Two are the same if they are ==.
type Record interface {
	// ID is the record's id or, for an entry, its item's.
	ID() string
	// Path is how a formula names it: "broadsword.modes.cut".
	Path() string
	Type() *types.Record
	// Place is where it is declared.
	Place() source.Span
	// Get returns a field, a derived field or a check, evaluating it if need be.
	// It fails if there is no such member or its evaluation reported an error.
	Get(member string) (v Value, ok bool)
}

var smallNumbers = func() (numbers [256]Value) {
	for i := range numbers {
		numbers[i] = num.Int(int64(i))
	}
	return numbers
}()

// Number returns n as a Value, without allocating for the small whole numbers
// that most cells hold.
func Number(n num.Num) Value {
	if i, whole := n.Int64(); whole && i >= 0 && i < int64(len(smallNumbers)) {
		return smallNumbers[i]
	}
	return n
}

// Equal reports whether two values of comparable types are the same.
func Equal(a, b Value) bool {
	switch a := a.(type) {
	case num.Num:
		b, ok := b.(num.Num)
		return ok && a.Cmp(b) == 0
	case dice.Dice:
		b, ok := b.(dice.Dice)
		return ok && a.Equal(b)
	case List:
		b, ok := b.(List)
		return ok && slices.EqualFunc(a, b, Equal)
	case *Struct:
		b, ok := b.(*Struct)
		return ok && slices.EqualFunc(a.Fields, b.Fields, Equal)
	}
	return a == b
}

// Plain returns v as the bundle holds it, in the forms of syntax.Data.
func Plain(v Value) any {
	switch v := v.(type) {
	case dice.Dice:
		return v.String()
	case Record:
		return v.Path()
	case List:
		elems := make([]any, len(v))
		for i, elem := range v {
			elems[i] = Plain(elem)
		}
		return elems
	case *Struct:
		fields := map[string]any{}
		for i, field := range v.Fields {
			if field != nil {
				fields[v.Type.Fields[i].Name] = Plain(field)
			}
		}
		return fields
	}
	return v
}
