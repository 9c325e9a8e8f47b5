//go:build e2e

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/gearc-dev/gearc/internal/bench/workload"
)

// The tests themselves are in catalog/, and read the pages that this exports.
func TestCatalogInChromium(t *testing.T) {
	chromium, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("Chromium is not installed")
	}
	dir := t.TempDir()
	run := func(name string, args ...string) {
		t.Helper()
		command := exec.CommandContext(t.Context(), name, args...)
		command.Env = append(os.Environ(), "CHROMIUM="+chromium, "CATALOGS="+dir)
		if out, err := command.CombinedOutput(); err != nil {
			t.Fatalf("%s %q: %v\n%s", name, args, err, out)
		}
	}
	gearc, large := filepath.Join(dir, "gearc"), filepath.Join(dir, "large")
	run("go", "build", "-o", gearc, "../../cmd/gearc")
	succeed(t, workload.Save(large, workload.Pack(workload.Items(10_000))))
	for _, pack := range []string{"charge", "osr", "sohl", "veil", "../testdata/tourney", "../testdata/awkward", "../testdata/corners", large} {
		run(gearc, "export", "html", pack, "-o", filepath.Join(dir, filepath.Base(pack)+".html"))
	}
	run("node", "--test", "--test-concurrency=1", "catalog/screen.mjs", "catalog/paper.mjs")
}
