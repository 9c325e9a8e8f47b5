// Package catalog lays a build out for readers: a table for each kind, with
// titled columns and values in the game's units, then the rules and the credits.
// Its texts are plain, so each export escapes them in its own way.
package catalog

import (
	"cmp"
	"slices"

	"github.com/gearc-dev/gearc/internal/model"
	"github.com/gearc-dev/gearc/internal/types"
	"github.com/gearc-dev/gearc/internal/value"
)

// Catalog is all that a reader is shown of one build.
type Catalog struct {
	*Printer
	Title    string // the pack's title, or else its name
	Version  string
	License  string
	Credits  []string
	Variants []Variant // those in force, in the order they apply

	Tables   []*Table // of each kind that has records: items first, and no loadouts
	Loadouts *Table   // or nil; its nested rows are the entries
	Rules    []Rule
}

// Variant is a set of house rules.
type Variant struct{ ID, Title, Doc string }

// New lays out a world, which must be verified.
func New(world model.World) *Catalog {
	return NewWith(world, NewPrinter(world))
}

// NewWith is New with the units chosen for another build of the same pack, so
// that equal values read the same in both.
func NewWith(world model.World, printer *Printer) *Catalog {
	program := world.Program()
	root := program.Root().Manifest
	c := &Catalog{
		Printer: printer, Title: cmp.Or(root.Title, root.Name), Version: root.Version, License: root.License,
		Credits: program.Credits(), Rules: rules(world, printer),
	}
	for _, v := range world.Variants() {
		c.Variants = append(c.Variants, Variant{v.ID, cmp.Or(v.Decl.Title, Title(v.ID)), v.Decl.Doc})
	}
	byKind := map[*types.Record][]value.Record{}
	for _, r := range world.Records() {
		byKind[r.Type()] = append(byKind[r.Type()], r)
	}
	var others []*Table
	for _, kind := range program.Schema.Records {
		if len(byKind[kind]) == 0 {
			continue
		}
		switch table := layOut(world, printer, kind, byKind[kind]); {
		case kind.Is(program.Schema.Item):
			c.Tables = append(c.Tables, table)
		case kind == program.Schema.Loadout:
			c.Loadouts = table
		default:
			others = append(others, table)
		}
	}
	c.Tables = slices.Concat(c.Tables, others)
	return c
}
