package fold

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/literal"
	"cuelang.org/go/cue/token"

	"github.com/gearc-dev/gearc/internal/limit"
	"github.com/gearc-dev/gearc/internal/num"
	"github.com/gearc-dev/gearc/schema/internal/cuefile"
)

// constant is the plain data that a definition writes out, or nil if it is more than that.
type constant struct {
	data any
	size int
}

// definition returns the definition that e names, or nil.
func (s *Schema) definition(e ast.Expr, f *file) *Definition {
	name, ok := cuefile.Unparen(e).(*ast.Ident)
	if !ok || name.Scope != nil && name.Scope != ast.Node(f.AST) {
		return nil
	}
	return s.byName[name.Name]
}

// scalar returns the bool, string or num.Num that e writes out or names.
func (s *Schema) scalar(e ast.Expr, f *file) (any, bool) {
	data := s.data(e, f).data
	if kind := kindOf(data); kind == "" || kind == List || kind == Struct {
		return nil, false
	}
	return data, true
}

// data returns the plain data that e writes out or names.
func (s *Schema) data(e ast.Expr, f *file) constant {
	if value, ok := cuefile.Literal(e); ok {
		return constant{value, 1}
	}
	if s.depth >= limit.Nesting {
		return constant{}
	}
	s.depth++
	defer func() { s.depth-- }()
	size := 1
	part := func(e ast.Expr) (any, bool) {
		c := s.data(e, f)
		size += c.size
		return c.data, c.data != nil && size <= limit.ListLength
	}
	switch e := cuefile.Unparen(e).(type) {
	case *ast.ListLit:
		list := []any{}
		for _, element := range e.Elts {
			data, ok := part(element)
			if !ok {
				return constant{}
			}
			list = append(list, data)
		}
		return constant{list, size}
	case *ast.StructLit:
		fields := map[string]any{}
		for _, decl := range e.Elts {
			field, ok := decl.(*ast.Field)
			if !ok || field.Constraint != token.ILLEGAL || cuefile.IsHidden(field.Label) || cuefile.IsDefinition(field.Label) {
				return constant{}
			}
			name, named := cuefile.Label(field.Label)
			data, ok := part(field.Value)
			if !named || !ok || fields[name] != nil {
				return constant{}
			}
			fields[name] = data
		}
		return constant{fields, size}
	}
	return s.constantOf(s.definition(e, f))
}

func (s *Schema) constantOf(d *Definition) constant {
	if d == nil || len(d.declarations) != 1 {
		return constant{}
	}
	if d.constant == nil {
		d.constant = &constant{} // what a cycle finds
		*d.constant = s.data(d.declarations[0].field.Value, d.declarations[0].file)
	}
	return *d.constant
}

// written returns plain data as CUE writes it.
func written(data any) string {
	var parts []string
	switch data := data.(type) {
	case bool:
		return strconv.FormatBool(data)
	case string:
		return literal.String.Quote(data)
	case num.Num:
		digits, _ := data.Rat().FloatPrec() // a literal is always a decimal that ends
		return data.Rat().FloatString(digits)
	case []any:
		for _, element := range data {
			parts = append(parts, written(element))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case map[string]any:
		for _, name := range slices.Sorted(maps.Keys(data)) {
			parts = append(parts, label(name)+": "+written(data[name]))
		}
	}
	return "{" + strings.Join(parts, ", ") + "}"
}

// quoted returns plain data as a message shows it.
func quoted(data any) string { return "`" + written(data) + "`" }

func label(name string) string {
	if ast.StringLabelNeedsQuoting(name) {
		return literal.String.Quote(name)
	}
	return name
}
