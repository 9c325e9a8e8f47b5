package fold

import (
	"slices"

	"github.com/gearc-dev/gearc/internal/source"
)

// ResidualLabel is the definition that a Residual's source declares, beside
// those that it needs.
const ResidualLabel = "#Residual_"

// Residual is a part of a record type that is left to CUE, and that can be
// checked apart from the rest.
type Residual struct {
	*Source
	Label   string // the definition in it that is to be checked
	Inputs  []string
	Span    source.Span
	OfField bool // it is the constraints on one field, with no rule
}

// part is the fields and rules that make one Residual.
type part struct {
	fields []*Field
	rules  []*term
	names  []string // of the fields and helpers that it mentions
	span   source.Span
}

// NeedsCUE reports whether the schema says anything that only CUE can vet.
func (s *Schema) NeedsCUE() bool {
	return len(s.leftToCUE) > 0 || slices.ContainsFunc(s.hidden, func(d *Definition) bool { return s.constantOf(d).data == nil })
}

// ToVet returns, each in full, the constants and the definitions that have
// something left to CUE, the simplest first.
func (s *Schema) ToVet() (list []Residual) {
	add := func(d *Definition, at source.Span) {
		w := &writer{Schema: s}
		list = append(list, Residual{Label: w.name(d), Source: w.source(""), Span: at})
	}
	for _, d := range s.hidden {
		if s.constantOf(d).data == nil {
			add(d, d.Span)
		}
	}
	for _, d := range s.Definitions {
		if terms := d.Value.residualTerms(); len(terms) > 0 {
			add(d, terms[0].place())
		}
	}
	slices.SortStableFunc(list, func(a, b Residual) int { return len(a.Text) - len(b.Text) })
	return list
}

// Residuals returns what CUE has to check of a struct or a record type. The
// parts are as small as can be, so that many records have the same inputs.
func (s *Schema) Residuals(v *Value) (residuals []Residual) {
	for _, p := range v.parts() {
		w := &writer{Schema: s}
		var inputs []string
		w.printf("%s: {\n", ResidualLabel)
		for _, f := range v.Fields {
			if slices.Contains(p.names, f.Name) {
				inputs = append(inputs, f.Name)
				w.residualField(f, slices.Contains(p.fields, f))
			}
		}
		w.rules(p.rules)
		w.printf("}\n")
		residuals = append(residuals, Residual{w.source(""), ResidualLabel, inputs, p.span, len(p.rules) == 0})
	}
	return residuals
}

func (v *Value) parts() (parts []*part) {
	// A helper, or a field that rules declare, has a meaning only with all that mention it.
	binds := func(name string) bool { return v.Field(name) == nil || v.Field(name).conditional }
	add := func(p *part, terms []*term) {
		p.span = terms[0].place()
		for _, t := range terms {
			p.names = append(p.names, t.reads...)
			for _, f := range v.Fields {
				if t.readsAll {
					p.names = append(p.names, f.Name)
				}
			}
		}
		parts = slices.DeleteFunc(parts, func(other *part) bool {
			bound := slices.ContainsFunc(other.names, func(name string) bool { return binds(name) && slices.Contains(p.names, name) })
			if bound {
				*p = part{slices.Concat(other.fields, p.fields), slices.Concat(other.rules, p.rules), slices.Concat(other.names, p.names), other.span}
			}
			return bound
		})
		parts = append(parts, p)
	}
	for _, f := range v.Fields {
		if terms := f.residualTerms(); len(terms) > 0 && !f.conditional {
			add(&part{fields: []*Field{f}, names: []string{f.Name}}, terms)
		}
	}
	for _, t := range v.terms {
		if t.isResidual() {
			add(&part{rules: []*term{t}}, []*term{t})
		}
	}
	return parts
}

// residualTerms returns what is left to CUE in v and in its parts.
func (v *Value) residualTerms() []*term {
	terms := slices.DeleteFunc(slices.Clone(v.terms), func(t *term) bool { return !t.isResidual() })
	if v.Elem != nil {
		terms = append(terms, v.Elem.residualTerms()...)
	}
	for _, f := range v.Fields {
		if !f.conditional {
			terms = append(terms, f.residualTerms()...)
		}
	}
	return terms
}

// residualField declares a field so that others can read it and, if it is
// checked here, with what is left to CUE in it.
func (w *writer) residualField(f *Field, checked bool) {
	if f.conditional {
		return
	}
	w.printf("%s?: ", label(f.Name))
	if checked {
		w.residualValue(&f.Value)
	} else {
		w.printf("_")
	}
	w.printf("\n")
}

func (w *writer) residualValue(v *Value) {
	switch {
	case len(v.residualTerms()) == 0:
		w.printf("_")
		return
	case v.Kind == Struct:
		w.printf("{\n")
		for _, f := range v.Fields {
			w.residualField(f, true)
		}
		w.rules(v.terms)
		w.printf("}")
		return
	case v.Kind == List:
		w.printf("[...")
		w.residualValue(v.Elem)
		w.printf("]")
	default:
		w.printf("_")
	}
	for _, t := range v.terms {
		if t.isResidual() {
			w.printf(" & ")
			w.operand(t, true)
		}
	}
}
