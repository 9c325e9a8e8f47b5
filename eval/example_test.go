package eval_test

import (
	"bytes"
	"context"
	"fmt"
	"log"
	"strings"
	"testing/fstest"

	"github.com/gearc-dev/gearc/eval"
	"github.com/gearc-dev/gearc/eval/bundle"
)

func ExampleBuiltin() {
	ctx := context.Background()
	pack, err := eval.Builtin(ctx, "charge")
	if err != nil {
		log.Fatal(err)
	}
	rules, err := pack.Build(ctx, eval.Options{Variants: []string{"tight"}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(rules.Eval(ctx, "oza.capacity"))
	// Output: 3 <nil>
}

func ExampleLoad() {
	files := fstest.MapFS{ // or os.DirFS
		"gearc.cue":  {Data: []byte(`name: "camp", version: "1.0.0"`)},
		"schema.cue": {Data: []byte("package gear\n" + `#Gear: {#Item, kind: "gear", weight!: #Mass}`)},
		"items.gear": {Data: []byte(`gear rope { wieght: 10 lb }`)},
	}
	pack, err := eval.Load(context.Background(), files, ".")
	if err != nil {
		log.Fatal(err)
	}
	for _, d := range pack.Diagnostics() {
		fmt.Println(d)
		fmt.Println(d.Hint)
	}
	// Output:
	// items.gear:1:13: error[unknown-field]: a gear has no field `wieght`
	// did you mean `weight`?
}

// A constraint between two fields takes CUE to check. ReadBundle has it, and
// bundle.Read refuses what it cannot check.
func ExampleReadBundle() {
	ctx := context.Background()
	pack, err := eval.Load(ctx, fstest.MapFS{
		"gearc.cue":  {Data: []byte(`name: "camp", version: "1.0.0"`)},
		"schema.cue": {Data: []byte("package gear\n#Loadout: {days!: int, rations!: int & >=days}")},
		"camp.gear":  {Data: []byte("loadout scout { days: 2; rations: 2 }")},
	}, ".")
	if err != nil {
		log.Fatal(err)
	}
	built, err := pack.Build(ctx, eval.Options{})
	if err != nil {
		log.Fatal(err)
	}
	var file bytes.Buffer
	if err := built.Write(&file, bundle.WriteOptions{Compact: true}); err != nil {
		log.Fatal(err)
	}

	withCUE, err := eval.ReadBundle(ctx, "camp.json", bytes.NewReader(file.Bytes()))
	if err != nil {
		log.Fatal(err)
	}
	without, err := bundle.Read(ctx, "camp.json", bytes.NewReader(file.Bytes()))
	if err != nil {
		log.Fatal(err)
	}
	try := func(rules *bundle.Bundle, loadout string) {
		_, err := rules.ReadLoadout(ctx, "trip.json", strings.NewReader(loadout))
		fmt.Println(err)
	}
	try(withCUE, `{"days": 3, "rations": 5}`)
	try(withCUE, `{"days": 3, "rations": 1}`)
	try(without, `{"days": 3, "rations": 5}`)
	// Output:
	// <nil>
	// trip.json:1:13: error[bad-value]: `it.rations` must be at least `days` (3), but is 1
	// trip.json:1:1: error[bad-value]: `it` cannot be checked: the schema has a constraint on `days` and `rations` that needs CUE, so the bundle must be opened with eval.ReadBundle instead of bundle.Read
}
