//go:build e2e

package e2e

import (
	"os/exec"
	"path/filepath"
	"testing"
)

// builtGearc builds the command, and returns its path.
func builtGearc(t *testing.T) string {
	t.Helper()
	binary := filepath.Join(t.TempDir(), "gearc")
	if out, err := exec.CommandContext(t.Context(), "go", "build", "-o", binary, "../../cmd/gearc").CombinedOutput(); err != nil {
		t.Fatalf("go build: %v\n%s", err, out)
	}
	return binary
}

// installed returns the path of a program that a test cannot do without.
func installed(t *testing.T, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		t.Fatalf("%v; `.ci/run e2e` installs it", err)
	}
	return path
}
