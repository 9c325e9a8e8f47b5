//go:build e2e

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// contentRepo is a git repository with one pack, and a way to run commands in it.
func contentRepo(t *testing.T) (dir string, run func(name string, args ...string) (string, error)) {
	dir, cache, gearc := t.TempDir(), t.TempDir(), builtGearc(t)
	modules, err := exec.CommandContext(t.Context(), "go", "env", "GOMODCACHE").Output()
	succeed(t, err)
	run = func(name string, args ...string) (string, error) {
		if name == "gearc" {
			name = gearc
		}
		command := exec.CommandContext(t.Context(), name, args...)
		command.Dir = dir
		// pre-commit builds gearc in a GOPATH of its own, and would download every module again.
		command.Env = append(os.Environ(), "PRE_COMMIT_HOME="+cache, "GOMODCACHE="+strings.TrimSpace(string(modules)))
		out, err := command.CombinedOutput()
		return string(out), err
	}
	for _, step := range [][]string{{"git", "init", "-q"}, {"gearc", "init", "packs/camp"}, {"gearc", "init", "--ci", "github"}, {"git", "add", "."}} {
		if out, err := run(step[0], step[1:]...); err != nil {
			t.Fatalf("%v: %v\n%s", step, err, out)
		}
	}
	return dir, run
}

func TestGitHubJob(t *testing.T) {
	dir, run := contentRepo(t)
	if out, err := run(installed(t, "actionlint")); err != nil {
		t.Errorf("actionlint: %v\n%s", err, out)
	}
	job, err := os.ReadFile(filepath.Join(dir, ".github/workflows/gearc.yml"))
	succeed(t, err)
	steps := strings.Split(string(job), "run: gearc ")[1:]
	if len(steps) == 0 {
		t.Fatal("the job does not run gearc")
	}
	for _, step := range steps {
		arguments, _, _ := strings.Cut(step, "\n")
		if out, err := run("gearc", strings.Fields(arguments)...); err != nil {
			t.Errorf("a new pack fails `gearc %s`: %v\n%s", arguments, err, out)
		}
	}
}

func TestPreCommit(t *testing.T) {
	dir, run := contentRepo(t)
	checkout, err := filepath.Abs("../..")
	succeed(t, err)
	if out, err := run(installed(t, "pre-commit"), "try-repo", checkout, "--all-files"); err != nil || strings.Count(out, "Passed") != 2 {
		t.Fatalf("a new pack: %v\n%s", err, out)
	}
	items := filepath.Join(dir, "packs/camp/items.gear")
	text, err := os.ReadFile(items)
	succeed(t, err)
	succeed(t, os.WriteFile(items, append(text, "gear   lamp { wieght: 1 lb; price: 1 gp }\n"...), 0o666))
	out, err := run(installed(t, "pre-commit"), "try-repo", checkout, "--all-files")
	if err == nil || !strings.Contains(out, "error[unknown-field]") || !strings.Contains(out, "formatted packs/camp/items.gear") {
		t.Errorf("a pack with mistakes: %v\n%s", err, out)
	}
}
