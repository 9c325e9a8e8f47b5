package residual

import (
	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/cuecontext"
	"cuelang.org/go/cue/parser"
	"cuelang.org/go/cue/token"

	"github.com/gearc-dev/gearc/internal/diag"
	"github.com/gearc-dev/gearc/internal/source"
	"github.com/gearc-dev/gearc/schema/internal/cuefile"
)

// sourceName tells CUE's positions in a constraint from those in the data.
const sourceName = "residual.cue"

func parse(text string) (*cuefile.File, diag.List) {
	return cuefile.Parse(source.NewFile(sourceName, text))
}

// compile hands CUE a file, in a context of its own.
func compile(text string) (*cue.Context, cue.Value) {
	context := cuecontext.New()
	file, err := parser.ParseFile(sourceName, text)
	if err != nil {
		return context, context.Encode(err)
	}
	// CUE's * also repeats a text, which in one step can ask for more memory than
	// the machine has. A + before each operand makes sure that it is a number.
	ast.Walk(file, nil, func(n ast.Node) {
		if product, ok := n.(*ast.BinaryExpr); ok && product.Op == token.MUL {
			product.X = &ast.UnaryExpr{OpPos: product.OpPos, Op: token.ADD, X: product.X}
			product.Y = &ast.UnaryExpr{OpPos: product.OpPos, Op: token.ADD, X: product.Y}
		}
	})
	return context, context.BuildFile(file)
}
