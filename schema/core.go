package schema

import (
	"embed"
	"sync"

	"github.com/gearc-dev/gearc/internal/source"
	"github.com/gearc-dev/gearc/schema/internal/cuefile"
)

//go:embed *.cue
var coreFiles embed.FS

var (
	coreSchema = sync.OnceValue(func() []*cuefile.File {
		return []*cuefile.File{coreFile("record.cue"), coreFile("item.cue"), coreFile("loadout.cue")}
	})
	coreManifest = sync.OnceValue(func() *cuefile.File { return coreFile("manifest.cue") })
)

func coreFile(name string) *cuefile.File {
	text, err := coreFiles.ReadFile(name)
	if err != nil {
		panic(err)
	}
	src := source.NewFile("<core>/"+name, string(text))
	src.Builtin = true
	file, diags := cuefile.Parse(src)
	if file == nil {
		panic(src.Name + ": " + diags[0].Message)
	}
	return file
}
