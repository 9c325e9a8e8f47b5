package golden

import (
	"bytes"
	"os"
	"os/exec"
	"testing"

	"github.com/gearc-dev/gearc/eval"
	"github.com/gearc-dev/gearc/internal/model"
)

func TestTextExports(t *testing.T) {
	var notes bytes.Buffer
	for _, export := range [][2]string{
		{"markdown", "smithy.md"}, {"homebrewery", "smithy.brew.txt"}, {"jsonschema", "smithy.schema.json"}, {"typescript", "smithy.d.ts"},
	} {
		notes.WriteString("$ gearc export " + export[0] + "\n")
		command := exec.CommandContext(t.Context(), "gearc", "export", export[0], "testdata/smithy", "--variant", "guild")
		command.Stderr = &notes
		out, err := command.Output()
		if err != nil {
			t.Fatalf("%v\n%s", err, &notes)
		}
		compare(t, "exports/"+export[1], out)
	}
	compare(t, "exports/smithy.notes.txt", notes.Bytes())
}

func testdataPack(t testing.TB, name string) *eval.Pack {
	t.Helper()
	pack, err := eval.Load(t.Context(), os.DirFS("testdata"), name)
	must(t, err)
	return pack
}

// worldOf builds a pack that must have no errors.
func worldOf(t testing.TB, pack *eval.Pack, variants ...string) model.Build {
	t.Helper()
	inside := model.Inside(pack)
	must(t, inside.Diagnostics().Err())
	build, err := inside.Build(t.Context(), variants)
	must(t, err)
	found, err := build.Verify()
	must(t, err)
	must(t, found.Err())
	return build
}
