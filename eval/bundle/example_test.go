package bundle_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/gearc-dev/gearc/eval/bundle"
)

func open(ctx context.Context, name string) *bundle.Bundle {
	file, err := os.Open(name)
	if err != nil {
		log.Fatal(err)
	}
	defer file.Close()
	rules, err := bundle.Read(ctx, name, file)
	if err != nil {
		log.Fatal(err)
	}
	return rules
}

func Example() {
	ctx := context.Background()
	rules := open(ctx, "testdata/format1.json")

	weight, err := rules.Eval(ctx, "lamp.weight + rope.weight")
	if err != nil {
		log.Fatal(err)
	}
	pounds, _ := weight.Rat()
	fmt.Println(weight, "is about", pounds.FloatString(2))
	// Output: 13/3 lb is about 4.33
}

func ExampleBundle_ReadLoadout() {
	ctx := context.Background()
	rules := open(ctx, "testdata/format1.json")

	loadout, err := rules.ReadLoadout(ctx, "mule.json", strings.NewReader(`{
		"entries": [{"item": "rope", "state": "carried", "count": 40}]
	}`))
	if err != nil {
		log.Fatal(err)
	}
	excess, err := loadout.Eval(ctx, "it.load - limit")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(loadout.Valid(), excess)
	for _, d := range loadout.Diagnostics() {
		fmt.Println(d)
	}
	// Output:
	// false 10 lb
	// mule.json:1:1: error[loadout.overloaded]: it: carries 161 lb of 151 lb
}

func ExampleFailure() {
	ctx := context.Background()
	rules := open(ctx, "testdata/format1.json")

	_, err := rules.ReadLoadout(ctx, "mule.json", strings.NewReader(`{"entries": [{"item": "rpoe", "state": "held"}]}`))
	if failure, ok := errors.AsType[*bundle.Failure](err); ok {
		for _, d := range failure.Diagnostics() {
			fmt.Printf("%s: %s; %s\n", d.Pointer, d.Message, d.Hint)
		}
	}
	// Output: /entries/0/item: there is no item `rpoe`; did you mean `rope`?
}
