// Package content holds the packs that are built into gearc.
package content

import (
	"embed"
	"io/fs"
)

//go:embed */*
var packs embed.FS

// FS returns the built-in packs. A pack's name is its folder: "charge" has a
// game's catalog, and "charge/rules" its schema, rules and variants.
func FS() fs.FS { return packs }

// Names returns the names of the built-in packs, in order.
func Names() []string {
	var names []string
	games, _ := packs.ReadDir(".") // reading an embedded folder cannot fail
	for _, game := range games {
		names = append(names, game.Name(), game.Name()+"/rules")
	}
	return names
}
