package golden

import (
	"bytes"
	"os/exec"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/santhosh-tekuri/jsonschema/v6"
)

func sarifOf(t *testing.T, packs string) []byte {
	t.Helper()
	archive, err := txtar.ParseFile("scripts/ci.txtar")
	must(t, err)
	gearc := exec.CommandContext(t.Context(), "gearc", "lint", packs, "--format", "sarif")
	gearc.Dir = t.TempDir()
	must(t, txtar.Write(archive, gearc.Dir))
	out, _ := gearc.Output() // findings exit with 1
	return out
}

func TestSARIF(t *testing.T) { compare(t, "reports/findings.sarif", sarifOf(t, "broken/...")) }

func TestSARIFMeetsItsSchema(t *testing.T) {
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	official, err := compiler.Compile(sharedData(t, "sarif-schema-2.1.0.json"))
	must(t, err)
	for _, packs := range []string{"broken/...", "linted/...", "sound/...", "cramped"} {
		log, err := jsonschema.UnmarshalJSON(bytes.NewReader(sarifOf(t, packs)))
		must(t, err)
		must(t, official.Validate(log))
	}
}
