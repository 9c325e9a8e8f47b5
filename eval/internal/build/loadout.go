package build

import (
	"context"
	"errors"
	"io"
	"slices"

	"github.com/gearc-dev/gearc/eval/internal/decode"
	"github.com/gearc-dev/gearc/eval/internal/run"
	"github.com/gearc-dev/gearc/internal/diag"
	"github.com/gearc-dev/gearc/internal/limit"
	"github.com/gearc-dev/gearc/internal/model"
)

func (b *build) Fork(ctx context.Context) model.Build { return b.fork(ctx) }

func (b *build) fork(ctx context.Context) *build {
	fork := &build{ctx: ctx, checker: b.checker, overlay: b.overlay}
	if b.overlay == nil {
		fork.World = run.New(ctx, b.Program(), b.Variants(), nil)
	} else {
		fork.World = run.New(ctx, b.Program(), nil, b.overlay.Test)
	}
	return fork
}

func (b *build) ReadLoadout(name string, r io.Reader) (model.Loadout, error) {
	file, err := decode.File(name, r, limit.SourceBytes)
	if failure, ok := errors.AsType[*diag.Failure](err); ok {
		return model.Loadout{Findings: diag.ListOf(failure)}, nil
	} else if err != nil {
		return model.Loadout{}, err
	}
	given, found := decode.ReadLoadout(file, b)
	if given.Decl == nil {
		return model.Loadout{Findings: given.Point(found)}, nil
	}
	overlay, more := b.checker.Overlay(b.ctx, b.Variants(), given.Decl)
	if found = slices.Concat(b.Problems(), found, more); found.HasErrors() {
		return model.Loadout{Findings: given.Point(found.Errors())}, b.ctx.Err()
	}
	overlay.Test.Final = true
	with := &build{World: run.New(b.ctx, b.Program(), nil, overlay.Test), ctx: b.ctx, checker: b.checker, overlay: overlay}
	mistakes, fired := with.VerifyOwn()
	if mistakes.HasErrors() {
		return model.Loadout{Findings: given.Point(mistakes.Errors())}, b.ctx.Err()
	}
	it := with.Record(overlay.Test.Records[0])
	return model.Loadout{Build: with, Record: it, Findings: given.Point(slices.Concat(fired, given.Stale(with, it)))}, b.ctx.Err()
}
