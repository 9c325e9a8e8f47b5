package golden

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/aymanbagabas/go-udiff"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/gearc-dev/gearc/eval"
	"github.com/gearc-dev/gearc/eval/bundle"
	"github.com/gearc-dev/gearc/internal/explain"
	"github.com/gearc-dev/gearc/internal/model"
	"github.com/gearc-dev/gearc/internal/source"
	"github.com/gearc-dev/gearc/lang"
)

// FuzzCompile checks and evaluates any text against armory.cue. Nothing may
// panic, and a pack with no errors must give a bundle in which every cell is known,
// and the same bundle once it is formatted or read back.
func FuzzCompile(f *testing.F) {
	seeds, err := filepath.Glob("*/*.txtar")
	must(f, err)
	for _, name := range seeds {
		archive, err := txtar.ParseFile(name)
		must(f, err)
		if dir := filepath.Dir(name); (dir == "language" || dir == "diagnostics") && strings.HasSuffix(archive.Files[0].Name, ".gear") {
			f.Add(archive.Files[0].Data)
		}
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		// An input may rightly take a billion steps, which would only slow the search.
		ctx, cancel := context.WithTimeout(t.Context(), 2*time.Second)
		defer cancel()
		loaded, err := eval.Load(ctx, packOf(t, txtar.File{Name: "fuzz.gear", Data: text}), ".")
		if err != nil || model.Inside(loaded).Program() == nil {
			return
		}
		pack := model.Inside(loaded)
		choices := [][]string{nil, nil}
		for _, variant := range pack.Program().Variants {
			choices[1] = append(choices[1], variant.ID)
		}
		for _, variants := range choices {
			build, err := pack.Build(ctx, variants)
			must(t, err)
			found, err := build.Verify()
			for _, test := range pack.Program().Tests {
				rendered(build.Test(test))
			}
			if found = append(found, pack.Diagnostics()...); found.HasErrors() || err != nil {
				rendered(found)
				continue
			}
			requireWhole(ctx, t, build)
			requireSameReadBack(ctx, t, build)
			requireSameFormatted(ctx, t, text, build, variants)
		}
	})
}

func requireSameFormatted(ctx context.Context, t *testing.T, text []byte, build model.Build, variants []string) {
	formatted, err := lang.Format("fuzz.gear", text)
	must(t, err)
	var before, after bytes.Buffer
	pack, err := eval.Load(ctx, packOf(t, txtar.File{Name: "fuzz.gear", Data: formatted}), ".")
	if err == nil {
		var again *bundle.Bundle
		if again, err = pack.Build(ctx, eval.Options{Variants: variants}); err == nil {
			err = errors.Join(build.Encode(&before, false), again.Write(&after, bundle.WriteOptions{}))
		}
	}
	if ctx.Err() == nil && (err != nil || before.String() != after.String()) {
		t.Fatalf("formatting changed the bundle: %v\n%s", err, udiff.Unified("before", "after", before.String(), after.String()))
	}
}

func requireWhole(ctx context.Context, t *testing.T, build model.Build) {
	for _, r := range build.Records() {
		for _, member := range build.Members(r.Type()) {
			if _, ok := r.Get(member.Name); !ok && member.Stored() && ctx.Err() == nil {
				t.Fatalf("%s.%s failed without a diagnostic", r.Path(), member.Name)
			}
		}
	}
	var out bytes.Buffer
	if err := build.Encode(&out, true); err == nil && !json.Valid(out.Bytes()) {
		t.Fatalf("the bundle is not JSON:\n%s", &out)
	}
	for _, test := range build.Program().Tests {
		for _, expect := range test.Expects {
			if expect.Condition != nil && len(test.Records)+len(test.Variants) == 0 {
				if _, _, found := build.Eval(source.NewFile("expect", expect.Condition.Place().Text())); !found.HasErrors() {
					explain.Value(build, expect.Condition, 4)
				}
			}
		}
	}
}
