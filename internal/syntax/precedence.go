package syntax

// Precedence is how tightly an expression holds together.
type Precedence uint8

// The precedences, loosest first.
const (
	IfLevel Precedence = iota
	OrLevel
	AndLevel
	NotLevel
	CompareLevel
	OtherwiseLevel
	SumLevel
	ProductLevel
	SignLevel
	OperandLevel
)

var precedences = [...]Precedence{
	Or: OrLevel, And: AndLevel, Not: NotLevel,
	Equal: CompareLevel, NotEqual: CompareLevel, Less: CompareLevel, LessOrEqual: CompareLevel,
	Greater: CompareLevel, GreaterOrEqual: CompareLevel, In: CompareLevel, NotIn: CompareLevel,
	Otherwise: OtherwiseLevel, With: OtherwiseLevel,
	Add: SumLevel, Subtract: SumLevel, Multiply: ProductLevel, Divide: ProductLevel,
}

// Precedence returns the level of `x op y`, or of `not x`.
func (op Op) Precedence() Precedence { return precedences[op] }

// PrecedenceOf returns the level of the outermost operator of e.
func PrecedenceOf(e Expr) Precedence {
	switch e := e.(type) {
	case *If:
		return IfLevel
	case *Is:
		return CompareLevel
	case *Binary:
		return e.Op.Precedence()
	case *Unary:
		if e.Op == Not {
			return NotLevel
		}
		return SignLevel
	}
	return OperandLevel
}
