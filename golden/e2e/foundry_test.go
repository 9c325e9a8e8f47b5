//go:build e2e

package e2e

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"testing"
)

func TestFoundrysToolPacksAndExtractsEverything(t *testing.T) {
	const fvtt = "node_modules/.bin/fvtt"
	gearc := builtGearc(t)
	for _, pack := range []string{"osr", "sohl", "../testdata/bazaar"} {
		t.Run(filepath.Base(pack), func(t *testing.T) {
			module, extracted := t.TempDir(), t.TempDir()
			sources, packs := filepath.Join(module, "src", "items"), filepath.Join(module, "packs")
			for _, words := range [][]string{
				{gearc, "export", "foundry", pack, "-o", module},
				{fvtt, "package", "pack", "items", "--in", sources, "--out", packs},
				{fvtt, "package", "unpack", "items", "--in", packs, "--out", extracted},
			} {
				command := exec.CommandContext(t.Context(), words[0], words[1:]...)
				command.Env = append(os.Environ(), "XDG_DATA_HOME="+t.TempDir()) // the tool saves its settings there
				if out, err := command.CombinedOutput(); err != nil {
					t.Fatalf("%v: %v\n%s", words, err, out)
				}
			}

			var manifest struct{ Packs []struct{ Path string } }
			readJSON(t, filepath.Join(module, "module.json"), &manifest)
			if _, err := os.Stat(filepath.Join(module, manifest.Packs[0].Path, "CURRENT")); err != nil {
				t.Errorf("the database is not where the manifest says: %v", err)
			}
			before, after := documentsIn(t, sources), documentsIn(t, extracted)
			if len(before) == 0 || len(after) != len(before) {
				t.Errorf("%d documents went in, and %d came out", len(before), len(after))
			}
			for key, document := range before {
				if !reflect.DeepEqual(document, after[key]) {
					t.Errorf("went in:  %v\ncame out: %v", document, after[key])
				}
			}
		})
	}
}

// documentsIn returns the documents of a folder by their keys.
func documentsIn(t *testing.T, dir string) map[any]map[string]any {
	t.Helper()
	files, err := os.ReadDir(dir)
	succeed(t, err)
	documents := map[any]map[string]any{}
	for _, file := range files {
		var document map[string]any
		readJSON(t, filepath.Join(dir, file.Name()), &document)
		documents[document["_key"]] = document
	}
	if len(documents) != len(files) {
		t.Errorf("%d files have %d keys", len(files), len(documents))
	}
	return documents
}

func readJSON(t *testing.T, name string, into any) {
	t.Helper()
	data, err := os.ReadFile(name)
	succeed(t, err)
	succeed(t, json.Unmarshal(data, into))
}
