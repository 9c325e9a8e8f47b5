// Package html writes a catalog as one web page that needs no other file.
//
// Go works out every figure and puts it in the page as JSON; the script only lays
// it out, and knows nothing of units, dice or rules. A variant is stored as the
// rows and rules in which it differs from the base.
package html

import (
	"bytes"
	"embed"
	"encoding/json"
	"fmt"
	"html/template"
	"io/fs"
	"slices"

	"github.com/gearc-dev/gearc/internal/diag"
	"github.com/gearc-dev/gearc/internal/export/catalog"
	"github.com/gearc-dev/gearc/internal/model"
)

//go:embed page.html script/*.js style/*.css
var assets embed.FS

// Page is a catalog on its way to being written.
type Page struct {
	// Notes say what the page could not carry over.
	Notes []string

	data    data
	printer *catalog.Printer
	columns map[columnKey]int
	odds    oddsBook
}

// New lays out a verified world. It fails if the body cannot be drawn as the pack asks.
func New(world model.World) (*Page, diag.List) {
	c := catalog.New(world)
	p := &Page{printer: c.Printer, columns: map[columnKey]int{}, odds: oddsBook{charts: map[string]*odds{}, failed: map[string]bool{}}}
	p.data = data{Title: c.Title, Version: c.Version, License: c.License, Credits: c.Credits, Odds: p.odds.charts}
	for _, v := range c.Variants {
		p.data.InForce = append(p.data.InForce, v.Title)
	}
	var problems diag.List
	p.data.Base, problems = p.edition(world, c)
	return p, problems
}

// AddVariant adds a position to the page's switch: a verified world that has
// one more variant than the base. Its checks may fire, and the page then says so.
func (p *Page) AddVariant(id string, world model.World) diag.List {
	c := catalog.NewWith(world, p.printer)
	whole, problems := p.edition(world, c)
	if problems.HasErrors() {
		return problems
	}
	v := variant{ID: id, changes: whole.changesFrom(p.data.Base)}
	for _, selected := range c.Variants {
		if selected.ID == id {
			v.Title, v.Doc = selected.Title, selected.Doc
		} else if !slices.Contains(p.data.InForce, selected.Title) {
			v.Needs = append(v.Needs, selected.Title)
		}
	}
	p.data.Variants = append(p.data.Variants, v)
	return nil
}

func (p *Page) notef(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(p.Notes, note) {
		p.Notes = append(p.Notes, note)
	}
}

// Bytes returns the file.
func (p *Page) Bytes() ([]byte, error) {
	// Marshal escapes every `<`, so no text of the pack can end the script element.
	encoded, err := json.Marshal(p.data)
	if err != nil {
		return nil, err
	}
	shell, err := template.ParseFS(assets, "page.html")
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = shell.Execute(&out, map[string]any{
		"Title":  p.data.Title,
		"Data":   template.JS(encoded),
		"Style":  template.CSS(joined("style/*.css")),
		"Script": template.JS(joined("script/*.js")),
	})
	return out.Bytes(), err
}

// joined returns the embedded files that match a pattern, in the order of their names.
func joined(pattern string) (all []byte) {
	names, _ := fs.Glob(assets, pattern)
	for _, name := range names {
		text, _ := assets.ReadFile(name)
		all = append(append(all, '\n'), text...)
	}
	return all
}
