package schema

import (
	"fmt"

	"cuelang.org/go/cue/format"

	"github.com/gearc-dev/gearc/internal/source"
	"github.com/gearc-dev/gearc/schema/internal/cuefile"
)

// Format returns a .cue file as CUE's own formatter lays it out. The error for
// a file that is not CUE starts with name, a line and a column.
func Format(name string, src []byte) ([]byte, error) {
	decoded, err := source.Decode(name, src)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	file, diags := cuefile.Parse(decoded)
	if file == nil {
		at := diags[0].Span.Position()
		return nil, fmt.Errorf("%s:%d:%d: %s", name, at.Line, at.Column, diags[0].Message)
	}
	return format.Node(file.AST)
}
