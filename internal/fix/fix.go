// Package fix applies the fixes that keep a pack's meaning, in memory.
//
// It goes in rounds: lint, apply the fixes that do not overlap, and load again,
// until none is left. Once the pack compiles, no fix is taken on trust: one that
// changes a bundle or the outcome of a test is left out.
package fix

import (
	"cmp"
	"context"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/gearc-dev/gearc/eval"
	"github.com/gearc-dev/gearc/internal/diag"
	"github.com/gearc-dev/gearc/internal/model"
	"github.com/gearc-dev/gearc/internal/source"
	"github.com/gearc-dev/gearc/lint"
)

// File is a file that fixes have changed.
type File struct {
	Name          string
	Before, After []byte // in the file's own encoding
	Fixes         int
}

// Pack returns the files of the pack in a folder that there is something to fix in, by name.
func Pack(ctx context.Context, fsys fs.FS, dir string) ([]File, error) {
	// A line can hide its next mistake behind its first, but no honest line has this many.
	const mostRounds = 100
	now, err := open(ctx, overlay{fsys, nil}, dir)
	for range mostRounds {
		if err != nil || len(now.fixes) == 0 {
			break
		}
		var next *draft
		if next, err = now.improve(ctx, apart(now.fixes)); next == now {
			break
		}
		now = next
	}
	if err != nil {
		return nil, err
	}
	return slices.SortedFunc(maps.Values(now.files.changed), func(a, b File) int { return strings.Compare(a.Name, b.Name) }), nil
}

// draft is a pack with some fixes applied.
type draft struct {
	files    overlay
	dir      string
	pack     model.Pack
	compiles bool
	fixes    []*diag.Fix // that are still to apply
	meaning  string      // worked out when first needed
}

func open(ctx context.Context, files overlay, dir string) (*draft, error) {
	loaded, err := eval.Load(ctx, files, dir)
	if err != nil {
		return nil, err
	}
	d := &draft{files: files, dir: dir, pack: model.Inside(loaded)}
	var build model.Build
	if d.pack.Program() != nil {
		if build, err = d.pack.Build(ctx, nil); err != nil {
			return nil, err
		}
	}
	result, err := lint.Run(ctx, d.pack, build)
	if err != nil {
		return nil, err
	}
	d.compiles, d.fixes = result.Complete, result.Fixes()
	return d, nil
}

// improve returns the draft with as many of the fixes as keep its meaning, which may be d itself.
func (d *draft) improve(ctx context.Context, fixes []*diag.Fix) (*draft, error) {
	best := d
	var kept []*diag.Fix
	var try func(some []*diag.Fix) error
	try = func(some []*diag.Fix) error {
		files, changed, err := d.apply(slices.Concat(kept, some))
		if err != nil || !changed {
			return err
		}
		next, err := open(ctx, files, d.dir)
		if err != nil {
			return err
		}
		switch same, err := d.meansTheSame(ctx, next); {
		case err != nil:
			return err
		case same:
			best, kept = next, append(kept, some...)
		case len(some) > 1:
			return cmp.Or(try(some[:len(some)/2]), try(some[len(some)/2:]))
		}
		return nil
	}
	err := try(fixes)
	return best, err
}

// apart returns the fixes that touch no earlier one. The others wait for the next round.
func apart(fixes []*diag.Fix) (kept []*diag.Fix) {
	slices.SortStableFunc(fixes, func(a, b *diag.Fix) int { return cmp.Compare(a.Edits[0].Span.Start, b.Edits[0].Span.Start) })
	free := map[*source.File]int32{} // the first offset that no kept fix reaches
	for _, fix := range fixes {
		if slices.ContainsFunc(fix.Edits, func(edit diag.Edit) bool { return edit.Span.Start < free[edit.Span.File] }) {
			continue
		}
		for _, edit := range fix.Edits {
			free[edit.Span.File] = max(free[edit.Span.File], edit.Span.End, edit.Span.Start+1)
		}
		kept = append(kept, fix)
	}
	return kept
}
