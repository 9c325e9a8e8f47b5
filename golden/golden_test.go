package golden

import (
	"bytes"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/aymanbagabas/go-udiff"
	"github.com/rogpeppe/go-internal/testscript"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/gearc-dev/gearc/eval"
	"github.com/gearc-dev/gearc/eval/bundle"
	"github.com/gearc-dev/gearc/internal/cli"
)

var update = flag.Bool("update", false, "rewrite the goldens")

// read holds the path of every golden that some test has used.
var read sync.Map

func TestMain(m *testing.M) {
	testscript.Main(suite{m}, map[string]func(){"gearc": func() { os.Exit(cli.Main()) }})
}

// suite fails a whole run that leaves a golden unread, since that one checks nothing.
type suite struct{ *testing.M }

func (s suite) Run() int {
	status := s.M.Run()
	for _, partial := range []string{"test.run", "test.skip", "test.list", "test.fuzz"} {
		if flag.Lookup(partial).Value.String() != "" {
			return status
		}
	}
	if status != 0 {
		return status
	}
	for _, name := range unread(os.DirFS(".")) {
		if *update && os.Remove(name) == nil {
			continue
		}
		fmt.Printf("FAIL: no test reads golden/%s\n", name)
		status = 1
	}
	return status
}

func unread(goldens fs.FS) []string {
	var names []string
	_ = fs.WalkDir(goldens, ".", func(name string, entry fs.DirEntry, _ error) error {
		if entry.IsDir() && (name == "e2e" || name == "testdata") {
			return fs.SkipDir // a package of its own, and the fuzzer's seeds
		}
		if _, used := read.Load(name); !used && !entry.IsDir() && !strings.HasSuffix(name, ".go") {
			names = append(names, name)
		}
		return nil
	})
	return names
}

func TestAnUnreadGoldenIsFound(t *testing.T) {
	read.Store("bundles/used.json", true)
	got := unread(fstest.MapFS{"bundles/used.json": {}, "bundles/stray.json": {}, "golden_test.go": {}})
	if !slices.Equal(got, []string{"bundles/stray.json"}) {
		t.Errorf("unread goldens: %v", got)
	}
}

// compare holds output against the golden file with that name.
func compare(t *testing.T, name string, got []byte) {
	t.Helper()
	read.Store(filepath.ToSlash(name), true)
	want, err := os.ReadFile(name)
	switch {
	case err == nil && bytes.Equal(got, want):
	case *update:
		must(t, os.MkdirAll(filepath.Dir(name), 0o777))
		must(t, os.WriteFile(name, got, 0o666))
	default:
		t.Errorf("%s is out of date; `just golden` rewrites it\n%s", name, udiff.Unified(name, "now", string(want), string(got)))
	}
}

// goldens returns the files that match a pattern, which the caller must read.
func goldens(t *testing.T, pattern string) []string {
	t.Helper()
	names, err := filepath.Glob(pattern)
	if err != nil || len(names) == 0 {
		t.Fatalf("nothing matches %s: %v", pattern, err)
	}
	for _, name := range names {
		read.Store(filepath.ToSlash(name), true)
	}
	return names
}

// eachArchive runs a subtest for each .txtar file of a folder.
func eachArchive(t *testing.T, dir string, test func(t *testing.T, name string, archive *txtar.Archive)) {
	for _, name := range goldens(t, dir+"/*.txtar") {
		t.Run(strings.TrimSuffix(filepath.Base(name), ".txtar"), func(t *testing.T) {
			t.Parallel()
			archive, err := txtar.ParseFile(name)
			must(t, err)
			test(t, name, archive)
		})
	}
}

// packOf returns a pack with these files. Unless it has a manifest of its own, it
// gets a plain one and, unless it has that too, the schema in armory.cue.
func packOf(t testing.TB, files ...txtar.File) fstest.MapFS {
	t.Helper()
	pack := fstest.MapFS{}
	for _, file := range files {
		pack[file.Name] = &fstest.MapFile{Data: file.Data}
	}
	if pack["gearc.cue"] != nil {
		return pack
	}
	pack["gearc.cue"] = &fstest.MapFile{Data: []byte("name: \"example\"\nversion: \"1.0.0\"\n")}
	if pack["schema.cue"] == nil {
		read.Store("armory.cue", true)
		schema, err := os.ReadFile("armory.cue")
		must(t, err)
		pack["schema.cue"] = &fstest.MapFile{Data: schema}
		pack["units.gear"] = &fstest.MapFile{Data: []byte("unit d of money\nunit s = 12 d\n")}
	}
	return pack
}

// bundleOf builds a pack that must have no errors, and returns its JSON.
func bundleOf(t testing.TB, pack *eval.Pack, variants ...string) []byte {
	t.Helper()
	built, err := pack.Build(t.Context(), eval.Options{Variants: variants})
	must(t, err)
	var out bytes.Buffer
	must(t, built.Write(&out, bundle.WriteOptions{}))
	return out.Bytes()
}

// sharedData returns the path of a real catalog, which is not part of the repository.
func sharedData(t testing.TB, name string) string {
	t.Helper()
	path := filepath.Join("..", "..", "shared", "data", filepath.FromSlash(name))
	if _, err := os.Stat(path); err != nil {
		t.Skipf("the real catalogs are not beside this checkout: %v", err)
	}
	return path
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
