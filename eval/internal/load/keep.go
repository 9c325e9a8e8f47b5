package load

import (
	"slices"

	"github.com/gearc-dev/gearc/internal/diag"
	"github.com/gearc-dev/gearc/internal/model"
)

// kept returns what work makes of a file of a pack. If the root's file system is
// a model.Keeper, that may be from an earlier load.
func kept[T any](root, pack Folder, name string, purpose any, work func() (T, diag.List)) (T, diag.List) {
	keeper, ok := root.FS.(model.Keeper)
	if !ok {
		return work()
	}
	type outcome struct {
		made  T
		diags diag.List
	}
	known := keeper.Keep(pack.display(name), pack.Builtin, purpose, func() any {
		made, diags := work()
		return outcome{made, diags}
	}).(outcome)
	return known.made, slices.Clone(known.diags)
}
