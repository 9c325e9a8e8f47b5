package golden

import (
	"bytes"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/gearc-dev/gearc/eval"
	"github.com/gearc-dev/gearc/internal/diag"
	"github.com/gearc-dev/gearc/internal/model"
	"github.com/gearc-dev/gearc/internal/report"
)

var variantsLine = regexp.MustCompile(`(?m)^variants: (.*)$`)

// An archive is a pack and, as its last file, the output. A line `variants: a b`
// at its top selects those.
func TestDiagnostics(t *testing.T) {
	eachArchive(t, "diagnostics", func(t *testing.T, name string, archive *txtar.Archive) {
		archive.Files = slices.DeleteFunc(archive.Files, func(f txtar.File) bool { return f.Name == "output" })
		var variants []string
		if line := variantsLine.FindSubmatch(archive.Comment); line != nil {
			variants = strings.Fields(string(line[1]))
		}
		found := findings(t, packOf(t, archive.Files...), variants...)
		if len(found) == 0 {
			t.Fatal("this pack has no mistake")
		}
		archive.Files = append(archive.Files, txtar.File{Name: "output", Data: []byte(rendered(found))})
		compare(t, name, txtar.Format(archive))
	})
}

// findings returns all that is wrong with a pack: its errors and warnings or, if
// it has no errors, the failures of its tests too.
func findings(t testing.TB, files fs.FS, variants ...string) diag.List {
	t.Helper()
	loaded, err := eval.Load(t.Context(), files, ".")
	must(t, err)
	pack := model.Inside(loaded)
	if pack.Program() == nil {
		return pack.Diagnostics()
	}
	build, err := pack.Build(t.Context(), variants)
	must(t, err)
	found, err := build.Verify()
	must(t, err)
	if found = append(found, pack.Diagnostics()...); !found.HasErrors() {
		for _, test := range pack.Program().Tests {
			found = append(found, build.Test(test)...)
		}
	}
	return found.Sorted()
}

func rendered(found diag.List) string {
	var out bytes.Buffer
	report.Text(&out, found, false)
	return out.String()
}
