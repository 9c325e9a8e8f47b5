//go:build e2e

package e2e

import (
	"bytes"
	"maps"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"github.com/gearc-dev/gearc/content"
)

// A spreadsheet that opens an export and saves it again must change nothing that
// gearc reads. For CSV that shows that `=1+1` was not run, nor `1/2` made a date.
func TestLibreOfficeKeepsExports(t *testing.T) {
	office, gearc, dir := installed(t, "soffice"), builtGearc(t), t.TempDir()
	output := func(name string, args ...string) []byte {
		t.Helper()
		var problems bytes.Buffer
		command := exec.CommandContext(t.Context(), name, args...)
		command.Stderr = &problems
		out, err := command.Output()
		if err != nil {
			t.Fatalf("%s %q: %v\n%s", name, args, err, &problems)
		}
		return out
	}

	const awkward = "../testdata/awkward"
	exports := map[string]string{filepath.Join(dir, "awkward.xlsx"): awkward} // the pack of each file
	for _, name := range content.Names() {
		if !strings.Contains(name, "/") {
			exports[filepath.Join(dir, name+".xlsx")] = name
		}
	}
	for file, pack := range exports {
		output(gearc, "export", "xlsx", pack, "-o", file)
	}
	csv := filepath.Join(dir, "gear.csv")
	output(gearc, "export", "csv", awkward, "--kind", "gear", "-o", csv)

	saved := filepath.Join(dir, "saved")
	convert := []string{"--headless", "-env:UserInstallation=file://" + filepath.ToSlash(filepath.Join(dir, "profile")), "--convert-to", "xlsx:Calc MS Excel 2007 XML", "--outdir", saved}
	output(office, slices.Concat(convert, slices.Collect(maps.Keys(exports)))...)
	output(office, append(convert, "--infilter=Text - txt - csv (StarCalc):44,34,76", csv)...)
	exports[csv] = awkward
	for file, pack := range exports {
		again := filepath.Join(saved, strings.TrimSuffix(filepath.Base(file), filepath.Ext(file))+".xlsx")
		before, after := output(gearc, "import", file, "--pack", pack), output(gearc, "import", again, "--pack", pack)
		if len(before) == 0 || !bytes.Equal(before, after) {
			t.Errorf("%s reads differently:\n%s", filepath.Base(file), udiff.Unified("exported", "saved again", string(before), string(after)))
		}
	}
}
