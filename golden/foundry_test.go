package golden

import (
	"encoding/json"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/gearc-dev/gearc/eval"
	"github.com/gearc-dev/gearc/internal/export/folder"
	"github.com/gearc-dev/gearc/internal/export/foundry"
	"github.com/gearc-dev/gearc/internal/model"
)

func foundryModule(t *testing.T, pack *eval.Pack, variants ...string) (folder.Files, []string) {
	t.Helper()
	files, notes, problems := foundry.Export(worldOf(t, pack, variants...))
	must(t, problems.Err())
	return files, notes
}

// The golden also pins the ids, which worlds link to: they must never change.
func TestFoundryModule(t *testing.T) {
	files, notes := foundryModule(t, testdataPack(t, "bazaar"))
	archive := &txtar.Archive{Comment: []byte(strings.Join(notes, "\n") + "\n")}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		archive.Files = append(archive.Files, txtar.File{Name: name, Data: files[name]})
	}
	compare(t, "exports/bazaar.foundry.txtar", txtar.Format(archive))
}

// An archive is a pack that builds and, as its last file, why it makes no module.
func TestFoundryMappingMistakes(t *testing.T) {
	eachArchive(t, "mappings", func(t *testing.T, name string, archive *txtar.Archive) {
		archive.Files = slices.DeleteFunc(archive.Files, func(f txtar.File) bool { return f.Name == "output" })
		pack, err := eval.Load(t.Context(), packOf(t, archive.Files...), ".")
		must(t, err)
		files, _, problems := foundry.Export(worldOf(t, pack))
		if files != nil || len(problems) == 0 {
			t.Fatal("this mapping has no mistake")
		}
		archive.Files = append(archive.Files, txtar.File{Name: "output", Data: []byte(rendered(problems.Sorted()))})
		compare(t, name, txtar.Format(archive))
	})
}

// Foundry's packing tool accepts bad ids and folders that do not exist, so they are checked here.
func TestFoundryDocumentsAreWellFormed(t *testing.T) {
	packs := map[string]*eval.Pack{"bazaar": testdataPack(t, "bazaar")}
	for _, name := range []string{"osr", "sohl"} {
		pack, err := eval.Builtin(t.Context(), name)
		must(t, err)
		packs[name] = pack
	}
	for name, pack := range packs {
		t.Run(name, func(t *testing.T) {
			plain, _ := foundryModule(t, pack)
			checkDocuments(t, plain)
			for _, variant := range model.Inside(pack).Program().Variants {
				varied, _ := foundryModule(t, pack, variant.ID)
				checkDocuments(t, varied)
				for file := range plain {
					if varied[file] == nil {
						t.Errorf("%s has another id under %s", file, variant.ID)
					}
				}
			}
		})
	}
}

var documentFile = regexp.MustCompile(`^src/items/[a-z0-9-]*_([A-Za-z0-9]{16})\.json$`)

func checkDocuments(t *testing.T, files folder.Files) {
	t.Helper()
	type document struct {
		ID                 string `json:"_id"`
		Key                string `json:"_key"`
		Name, Type, Folder string
	}
	byKey := map[string]document{}
	for file, data := range files {
		if path.Dir(file) == "." {
			continue
		}
		var d document
		must(t, json.Unmarshal(data, &d))
		collection := "!items!"
		if d.Type == "Item" {
			collection = "!folders!"
		}
		_, taken := byKey[d.Key]
		if match := documentFile.FindStringSubmatch(file); match == nil || match[1] != d.ID || d.Key != collection+d.ID || taken || d.Name == "" {
			t.Errorf("%s is malformed: %+v", file, d)
		}
		byKey[d.Key] = d
	}
	for _, d := range byKey {
		if _, exists := byKey["!folders!"+d.Folder]; d.Folder != "" && !exists {
			t.Errorf("the folder of %s does not exist", d.Name)
		}
	}
}
