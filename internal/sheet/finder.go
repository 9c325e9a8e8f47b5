package sheet

import (
	"strings"
	"sync"

	"github.com/gearc-dev/gearc/internal/diag"
	"github.com/gearc-dev/gearc/internal/sheet/cell"
	"github.com/gearc-dev/gearc/internal/source"
	"github.com/gearc-dev/gearc/internal/syntax"
	"github.com/gearc-dev/gearc/internal/types"
)

// finder finds the top-level records of one type by what a cell calls them.
type finder struct {
	ids    map[string]bool
	names  [][2]string                // each id with its name
	folded func() map[string][]string // ids by an id or a name, folded
}

func (c *catalog) finder(of *types.Record) *finder {
	c.finding.Lock()
	defer c.finding.Unlock()
	if c.finders[of] != nil {
		return c.finders[of]
	}
	f := &finder{ids: map[string]bool{}}
	f.folded = sync.OnceValue(f.fold)
	add := func(kind *types.Record, id, name string) {
		if kind != nil && id != "" && (kind.Is(of) || of.Is(kind)) && !f.ids[id] {
			f.ids[id], f.names = true, append(f.names, [2]string{id, name})
		}
	}
	for _, rec := range c.records {
		if !rec.isNested() {
			add(rec.kind, rec.id, rec.name)
		}
	}
	for _, file := range c.Files {
		for _, d := range file.Decls {
			if d, ok := d.(*syntax.Record); ok && len(d.Loops) == 0 {
				kind, _ := c.Schema.Named[d.Kind.Name].(*types.Record)
				add(kind, d.ID.Name, headOf(d.Name))
			}
		}
	}
	c.finders[of] = f
	return f
}

func (f *finder) fold() map[string][]string {
	folded := map[string][]string{}
	for _, pair := range f.names {
		id, name := cell.Fold(pair[0]), cell.Fold(pair[1])
		if folded[id] = append(folded[id], pair[0]); name != id && name != "" {
			folded[name] = append(folded[name], pair[0])
		}
	}
	return folded
}

func headOf(name *syntax.Text) string {
	if name == nil {
		return ""
	}
	return name.Head
}

// find returns the id that text stands for. For a record that it does not
// know, which a `for` may yet make, it guesses the id and leaves the checker to judge.
func (f *finder) find(text string, at source.Span) (string, *diag.Diagnostic) {
	if f.ids[text] {
		return text, nil
	}
	switch ids := f.folded()[cell.Fold(text)]; {
	case len(ids) == 1:
		return ids[0], nil
	case len(ids) > 1:
		return "", diag.Errorf(diag.AmbiguousCell, at, "`%s` could be %s", text, diag.OneOf(ids)).Hintf("write the id of the one that you mean")
	case syntax.IsName(text) && (text == strings.ToLower(text) || strings.Contains(text, "_")):
		return text, nil
	}
	return cell.ID(text, "record"), nil
}
