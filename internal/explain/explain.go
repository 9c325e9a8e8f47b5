// Package explain answers "why": where a value came from, what a roll's odds
// are, and what a diagnostic means. It writes plain text for a terminal.
package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mattn/go-runewidth"

	"github.com/gearc-dev/gearc/internal/model"
	"github.com/gearc-dev/gearc/internal/program"
	"github.com/gearc-dev/gearc/internal/report"
	"github.com/gearc-dev/gearc/internal/source"
	"github.com/gearc-dev/gearc/internal/types"
	"github.com/gearc-dev/gearc/internal/value"
)

// page is an explanation being written.
type page struct {
	strings.Builder
	world        model.World
	undocumented bool // documentation is left out
}

// Value explains an expression that has been evaluated: a record by its fields,
// a cell by its edits, and any formula as a tree, depth levels deep.
func Value(world model.World, e program.Expr, depth int) string {
	p := &page{world: world}
	// One level more, since the top of the tree is only the name that was asked for.
	top := world.Trace(e, depth+1)
	if top == nil {
		p.linef("this takes too much work to explain; try a smaller --depth")
		return p.String()
	}
	cell, path := cellOf(world, top.Expr)
	if r, isRecord := top.Value.(value.Record); isRecord && cell == nil {
		p.record(r)
		return p.String()
	}
	p.linef("%s = %s", written(e.Place()), p.show(top.Value, top.Type))
	if cell != nil {
		p.cell(cell.Record, cell.Member, path)
	}
	if len(path) == 0 {
		p.formulas(top, cell != nil)
	}
	return p.String()
}

// cellOf returns the cell that e reads, and the path that it then takes into a struct.
func cellOf(world model.World, e program.Expr) (cell *model.Part, path []string) {
	switch e := program.Written(e).(type) {
	case *program.Get:
		return world.Trace(e, 0), nil
	case *program.Index:
		if _, inStruct := e.X.Type().(*types.Struct); inStruct {
			cell, path = cellOf(world, e.X)
			return cell, append(path, world.Trace(e.Key, 0).Value.(string))
		}
	}
	return nil, nil
}

func (p *page) linef(format string, args ...any) {
	p.WriteString(strings.TrimRight(report.Printable(fmt.Sprintf(format, args...)), " ") + "\n")
}

func (p *page) show(v value.Value, t types.Type) string {
	return value.Brief(v, t, p.world.Program().Root().Units)
}

// table writes rows with their columns lined up. A long cell does not widen the other rows.
func (p *page) table(rows [][]string) {
	const widest = 48
	var widths []int
	for _, row := range rows {
		widths = append(widths, make([]int, max(0, len(row)-len(widths)))...)
		for i, cell := range row {
			if width := runewidth.StringWidth(cell); width <= widest {
				widths[i] = max(widths[i], width)
			}
		}
	}
	for _, row := range rows {
		cells := slices.Clone(row)
		for i := range cells {
			cells[i] = runewidth.FillRight(cells[i], widths[i])
		}
		p.linef("  %s", strings.Join(cells, "  "))
	}
}

// written returns source text on one line, without its middle if it is long.
func written(at source.Span) string {
	const room = 72
	var words []string
	for line := range strings.Lines(at.Text()) {
		if !strings.Contains(line, `"`) {
			line, _, _ = strings.Cut(line, "//")
		}
		words = append(words, strings.Fields(line)...)
	}
	text := []rune(strings.Join(words, " "))
	if len(text) > room {
		return string(text[:room*2/3]) + " … " + string(text[len(text)-room/3:])
	}
	return string(text)
}

func location(at source.Span) string {
	if at.File == nil {
		return ""
	}
	return fmt.Sprintf("%s:%d", at.File.Name, at.Position().Line)
}

func (p *page) doc(text string) {
	if p.undocumented {
		return
	}
	for line := range strings.Lines(text) {
		p.linef("  %s", strings.TrimSuffix(line, "\n"))
	}
}
