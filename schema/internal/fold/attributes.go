package fold

import (
	"maps"
	"slices"
	"strings"

	"cuelang.org/go/cue/ast"

	"github.com/gearc-dev/gearc/internal/diag"
	"github.com/gearc-dev/gearc/internal/source"
	"github.com/gearc-dev/gearc/internal/syntax"
	"github.com/gearc-dev/gearc/internal/types"
)

// Attribute is one @unit, @dice or @ref.
type Attribute struct {
	Name     string
	Argument string // the dimension, or the type referred to
	Template bool   // it is @ref(type, template)
	Span     source.Span

	via *Definition
}

func (a *Attribute) String() string {
	if a.Template {
		return "@" + a.Name + "(" + a.Argument + ", template)"
	}
	return "@" + a.Name + "(" + a.Argument + ")"
}

// attributeForms shows how each attribute is written.
var attributeForms = map[string]string{
	"unit":    "`@unit(mass)`, with the name of a dimension",
	"dice":    "`@dice()`",
	"ref":     "`@ref(weapon)` or `@ref(weapon, template)`, with a type as a .gear file names it",
	"better":  "`@better(higher)` or `@better(lower)`",
	"replace": "`@replace()`",
}

var directions = map[string]types.Direction{"higher": types.Higher, "lower": types.Lower}

func (s *Schema) applyAttribute(v *Value, attribute *ast.Attribute, at site) {
	name, body := attribute.Split()
	a := &Attribute{Name: name, Span: at.span(attribute), via: at.via}
	first, second, hasSecond := strings.Cut(body, ",")
	a.Argument, a.Template = strings.TrimSpace(first), hasSecond
	switch {
	case attributeForms[name] == "":
		start := int(a.Span.Start) + len("@")
		s.diags.Errorf(diag.SchemaAttribute, a.Span.File.Span(start, min(start+len(name), int(a.Span.End))), "there is no attribute called `@%s`", name).
			Hintf("the attributes are %s", diag.AllOf(slices.Sorted(maps.Keys(attributeForms)))).
			Suggest(name, maps.Keys(attributeForms))
	case name == "replace" && strings.TrimSpace(body) == "":
	case name == "better" && !hasSecond && directions[a.Argument] != 0:
		s.setBetter(v, a, at)
	case name == "dice" && strings.TrimSpace(body) == "",
		name == "unit" && !hasSecond && syntax.IsName(a.Argument),
		name == "ref" && syntax.IsName(a.Argument) && (!hasSecond || strings.TrimSpace(second) == "template"):
		v.attributes = append(v.attributes, a)
	default:
		s.errorf(v, diag.SchemaAttribute, a.Span, "`%s` is not how this attribute is written", attribute.Text).Hintf("write %s", attributeForms[name])
	}
}

// setBetter keeps the direction that overrides the others.
func (s *Schema) setBetter(v *Value, a *Attribute, at site) {
	if v.Better == 0 || !at.origin.before(v.betterFrom) {
		v.Better, v.betterFrom = directions[a.Argument], at.origin
	}
}

func (s *Schema) strayAttribute(f *file, attribute *ast.Attribute) {
	s.diags.Errorf(diag.SchemaAttribute, f.Span(attribute), "`@%s` belongs to no field", attribute.Name()).
		Hintf("an attribute follows a field's type, on the same line")
}

func (v *Value) hasAttributes() bool { return len(v.attributes) > 0 }

// placeAttributes hands a list's attributes to its elements, and checks any other value's.
func (s *Schema) placeAttributes(v *Value) {
	if v.Kind == List && v.Elem != nil {
		for _, a := range v.attributes {
			a.via = nil
		}
		v.Elem.attributes, v.attributes = append(v.Elem.attributes, v.attributes...), nil
	}
	for _, a := range v.attributes {
		wanted, example := Text, "string"
		if a.Name == "unit" {
			wanted, example = Number, "number"
		}
		switch first := v.attributes[0]; {
		case v.Kind != wanted:
			s.errorf(v, diag.SchemaAttribute, a.Span, "`@%s` goes with %s, but `%s` is %s", a.Name, wanted, v.name, v.Kind).
				Hintf("write `%s %s`, or `[...%[1]s] %[2]s` for a list", example, a)
		case a.Name != first.Name || a.Template != first.Template || a.Name == "unit" && a.Argument != first.Argument:
			s.errorf(v, diag.SchemaConflict, a.Span, "`%s` cannot be both `%s` and `%s`", v.name, first, a).Seef(first.Span, "it is `%s` here", first)
		case a.Name == "unit":
			v.Unit = a
		case a.Name == "dice":
			v.Dice = a
		default:
			v.Refs = append(v.Refs, a)
		}
	}
}
