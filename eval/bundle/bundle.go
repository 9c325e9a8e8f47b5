// Package bundle is a built pack. It imports neither CUE nor the command line.
package bundle

import (
	"io"

	"github.com/gearc-dev/gearc/internal/diag"
	"github.com/gearc-dev/gearc/internal/model"
)

// Bundle is a pack with its variants chosen and every cell evaluated.
type Bundle model.Handle[model.Build]

// Diagnostic is one mistake in a pack, as plain data.
type Diagnostic = diag.Plain

// Failure is the error for a pack with mistakes. Its method Diagnostics lists them.
type Failure = diag.Failure

// WriteOptions say how to write a bundle.
type WriteOptions struct {
	// Compact leaves out line breaks and indentation.
	Compact bool
}

// Write writes the bundle as JSON. The same sources always give the same bytes.
func (b *Bundle) Write(w io.Writer, options WriteOptions) error {
	return model.Inside(b).Encode(w, options.Compact)
}
