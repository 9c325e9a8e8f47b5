package golden

import (
	"strings"
	"testing"

	"github.com/gearc-dev/gearc/content"
	"github.com/gearc-dev/gearc/eval"
	"github.com/gearc-dev/gearc/internal/model"
)

func TestBuiltinBundles(t *testing.T) {
	for _, name := range content.Names() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			pack, err := eval.Builtin(t.Context(), name)
			must(t, err)
			stem := "bundles/" + strings.ReplaceAll(name, "/", "-")
			compare(t, stem+".json", bundleOf(t, pack))
			if strings.HasSuffix(name, "/rules") {
				return // its variants show in the game's bundles
			}
			for _, variant := range model.Inside(pack).Program().Variants {
				compare(t, stem+"+"+variant.ID+".json", bundleOf(t, pack, variant.ID))
			}
		})
	}
}
