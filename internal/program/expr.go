package program

import (
	"github.com/gearc-dev/gearc/internal/source"
	"github.com/gearc-dev/gearc/internal/syntax"
	"github.com/gearc-dev/gearc/internal/types"
	"github.com/gearc-dev/gearc/internal/unit"
	"github.com/gearc-dev/gearc/internal/value"
)

// Expr is a checked expression.
type Expr interface {
	Place() source.Span
	Type() types.Type
}

// Node is what every expression has.
type Node struct {
	source.Span
	Of types.Type
}

// Type returns the type of the expression's value.
func (n *Node) Type() types.Type { return n.Of }

type (
	// Invalid stands for an expression with an error. It fails without a word.
	Invalid struct{ Node }

	// Const is a value known to the checker.
	Const struct {
		Node
		Value value.Value
	}

	// Ref is a top-level record or template.
	Ref struct {
		Node
		Record *Record
	}

	// Self is the record whose cell is being evaluated.
	Self struct{ Node }

	// Globals is the unnamed record whose members are the rules with no type.
	Globals struct{ Node }

	// Previous is the cell's value so far.
	Previous struct{ Node }

	// Local is a loop variable, a parameter or a comprehension's variable,
	// numbered in that order from the outermost.
	Local struct {
		Node
		Index int
	}

	// Get reads a member of a record.
	Get struct {
		Node
		X      Expr
		Member Member
		Rule   *Rule // the most general rule for it, unless it is a field
	}

	// Call calls a function of a record.
	Call struct {
		Node
		X    Expr
		Rule *Rule // the most general one
		Args []Expr
	}

	// Index picks from a list by position, or from a struct by a field's name.
	Index struct {
		Node
		X, Key Expr
	}

	// Child picks a nested record by its id, or an entry by its item's.
	Child struct {
		Node
		List Expr
		ID   string
	}

	// Every lists the top-level records of a type.
	Every struct {
		Node
		Records *types.Record
	}

	// Unary is a negation or a `not`.
	Unary struct {
		Node
		Op syntax.Op
		X  Expr
	}

	// Binary is any operator between two values.
	Binary struct {
		Node
		Op   syntax.Op
		X, Y Expr
	}

	// Is tests the type of a record.
	Is struct {
		Node
		X      Expr
		Wanted *types.Record
	}

	// If chooses between two values.
	If struct {
		Node
		Condition, Then, Else Expr
	}

	// Text joins values into a text.
	Text struct {
		Node
		Parts []Expr
		Units *unit.Table
	}

	// List builds a list.
	List struct {
		Node
		Elems []Expr
	}

	// Struct builds a struct from one value for each field of its type.
	Struct struct {
		Node
		Fields []Expr
	}

	// Comprehension builds a list. As the argument of a function of odds, its
	// clauses may also run over dice or over a Builtin Pool.
	Comprehension struct {
		Node
		Clauses []Clause
		Result  Expr
	}

	// Builtin calls a function of the language.
	Builtin struct {
		Node
		Function Function
		Args     []Expr
	}

	// Convert rebuilds X as the node's type; see types.Converts.
	Convert struct {
		Node
		X Expr
	}

	// Narrowed is X where a condition has shown it to be of the node's type.
	Narrowed struct {
		Node
		X Expr
	}

	// Shared is an X that is the same for every record, and so is evaluated once.
	Shared struct {
		Node
		X Expr
	}
)

// Clause is a `for`, which binds a local to each element of X, or with no Variable an `if`.
type Clause struct {
	Variable string
	Local    int
	Type     types.Type
	X        Expr
}

// Function is the name of a built-in function.
type Function string

// The built-in functions.
const (
	Sum      Function = "sum"
	Min      Function = "min"
	Max      Function = "max"
	CountOf  Function = "count"
	Any      Function = "any"
	All      Function = "all"
	First    Function = "first"
	Distinct Function = "distinct"
	Floor    Function = "floor"
	Ceil     Function = "ceil"
	Round    Function = "round"
	Abs      Function = "abs"
	Range    Function = "range"
	Repeat   Function = "dice"
	Best     Function = "best"
	Worst    Function = "worst"
	Pool     Function = "pool"
	Mean     Function = "mean"
	Chance   Function = "chance"
	Lowest   Function = "lowest"
	Highest  Function = "highest"
	Parts    Function = "parts"
	Replace  Function = "replace"
)
