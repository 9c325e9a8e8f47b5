// Package lang reads and formats the text of .gear files.
//
// The functions whose signatures name gearc's internal types serve the
// compiler's own stages: other programs cannot use them, and they may change.
// Every function is safe for concurrent use.
package lang

import (
	"github.com/gearc-dev/gearc/internal/diag"
	"github.com/gearc-dev/gearc/internal/source"
	"github.com/gearc-dev/gearc/internal/syntax"
	"github.com/gearc-dev/gearc/lang/internal/parser"
)

// Parse reads a file. It always returns a tree, in which whatever could not be
// read is a Bad node, and reports each independent mistake once.
func Parse(f *source.File) (*syntax.File, diag.List) { return parser.File(f) }

// ParseExpr reads a text that is one expression. If it cannot be read, the
// result is a *syntax.BadExpr.
func ParseExpr(f *source.File) (syntax.Expr, diag.List) { return parser.Expr(f) }
