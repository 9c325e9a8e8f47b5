package model

import (
	"context"
	"io/fs"

	"github.com/gearc-dev/gearc/internal/diag"
	"github.com/gearc-dev/gearc/internal/source"
	"github.com/gearc-dev/gearc/internal/types"
)

// Keeper is a file system that remembers what loading made of its files, so that
// loading again after an edit repeats little. Its methods are called side by side.
type Keeper interface {
	fs.FS
	// Keep returns what work last returned for a file and a purpose, which must be
	// comparable, unless the file has changed since. A built-in file never does.
	Keep(name string, builtin bool, purpose any, work func() any) any
	// Schema stands in for schema.Load.
	Schema(ctx context.Context, packs [][]*source.File) (*types.Schema, diag.List)
}
