package catalog

import (
	"fmt"
	"strings"

	"github.com/gearc-dev/gearc/internal/model"
	"github.com/gearc-dev/gearc/internal/num"
	"github.com/gearc-dev/gearc/internal/types"
	"github.com/gearc-dev/gearc/internal/unit"
	"github.com/gearc-dev/gearc/internal/value"
)

// Printer writes values as a rulebook would.
type Printer struct {
	units    *unit.Table
	scales   map[unit.Dimension]scale
	acronyms map[string]bool
}

// NewPrinter returns a printer with the units that suit a world's records.
func NewPrinter(world model.World) *Printer {
	p := &Printer{world.Program().Root().Units, map[unit.Dimension]scale{}, acronyms(world)}
	amounts := amountsIn(world)
	for dimension := range p.units.Bases {
		p.scales[dimension] = bestScale(p.units, dimension, amounts[dimension])
	}
	return p
}

// Text returns a value of a type as plain text. A number that had to be rounded starts with "≈".
func (p *Printer) Text(v value.Value, t types.Type) string {
	switch t = types.Required(t); v := v.(type) {
	case nil:
		return "none"
	case bool:
		if v {
			return "yes"
		}
		return "no"
	case string:
		if _, isEnum := t.(*types.Enum); isEnum {
			return strings.ReplaceAll(v, "_", " ")
		}
		return v
	case num.Num:
		number, _ := t.(types.Number)
		return p.quantity(v, number.Dimension)
	case value.Record:
		return Name(v)
	case value.List:
		return p.list(v, t)
	case *value.Struct:
		var parts []string
		for i, f := range v.Type.Fields {
			if v.Fields[i] != nil {
				parts = append(parts, words(f.Name)+" "+p.part(v.Fields[i], f.Type))
			}
		}
		return strings.Join(parts, ", ")
	}
	return fmt.Sprint(v)
}

func (p *Printer) list(list value.List, t types.Type) string {
	if len(list) == 0 {
		return "none"
	}
	of, _ := t.(types.List)
	parts, separator := make([]string, len(list)), ", "
	for i, elem := range list {
		parts[i] = p.part(elem, of.Elem)
		if text, isText := elem.(string); isText && strings.Contains(text, ",") {
			separator = "; "
		}
	}
	return strings.Join(parts, separator)
}

// part is Text for a value inside another, whose commas must not mix with its own.
func (p *Printer) part(v value.Value, t types.Type) string {
	switch v.(type) {
	case value.List, *value.Struct:
		return "(" + p.Text(v, t) + ")"
	}
	return p.Text(v, t)
}

func (p *Printer) quantity(amount num.Num, of unit.Dimension) string {
	if s, has := p.scales[of]; has {
		return s.write(amount)
	}
	// A plain number, or a rate: so much for one of each main unit below the line.
	above, below := of.Factors()
	suffix := ""
	for _, name := range above {
		if s, has := p.scales[unit.Dimension(name)]; has {
			amount, suffix = amount.Div(s.main.Size), suffix+" "+s.main.Name
		}
	}
	for _, name := range below {
		if s, has := p.scales[unit.Dimension(name)]; has {
			amount, suffix = amount.Mul(s.main.Size), suffix+" per "+s.main.Name
		}
	}
	text, _ := figure(amount)
	return text + suffix
}
