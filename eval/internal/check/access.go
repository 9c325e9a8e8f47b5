package check

import (
	"github.com/gearc-dev/gearc/internal/diag"
	"github.com/gearc-dev/gearc/internal/program"
	"github.com/gearc-dev/gearc/internal/source"
	"github.com/gearc-dev/gearc/internal/syntax"
	"github.com/gearc-dev/gearc/internal/types"
)

// selectFrom checks `x.name`.
func (f *formula) selectFrom(x program.Expr, name syntax.Ident, whole source.Span) program.Expr {
	x = f.present(x)
	switch t := x.Type().(type) {
	case *types.Record:
		return f.get(x, name, whole)
	case types.List:
		if elem, ok := t.Elem.(*types.Record); ok {
			return f.child(x, elem, name, whole)
		}
	case types.Template:
		f.diags.Errorf(diag.WrongType, x.Place(), "%s is a template, whose fields have no values of their own", quote(x)).
			Hintf("read the field of a record made `from` it, or of a copy made `with` it")
		return invalid(whole)
	}
	t := f.structField(x.Type(), brief(x), name)
	if t == nil {
		return invalid(whole)
	}
	return f.narrow(&program.Index{Node: node(whole, t), X: x, Key: constant(name.Span, types.Text, name.Name)})
}

// child checks `sword.modes.cut` and `oza.entries.rope`.
func (f *formula) child(list program.Expr, elem *types.Record, id syntax.Ident, whole source.Span) program.Expr {
	child := &program.Child{Node: node(whole, elem), List: list, ID: id.Name}
	if elem == f.schema.Entry && f.innermost().find(child.ID, f.origin) == nil {
		f.unknownRecord(f.diags, id, f.origin, f.schema.Item)
		return invalid(whole)
	}
	// Where the text shows which kind the child is, its fields can be read without an `is`.
	if get, ok := list.(*program.Get); ok && elem != f.schema.Entry {
		if owner, ok := get.X.(*program.Ref); ok {
			if kind := f.declaredKind(owner.Record, child.ID, map[*program.Record]bool{}); kind != nil && kind.Is(elem) {
				return &program.Narrowed{Node: node(whole, kind), X: child}
			}
		}
	}
	return f.narrow(child)
}

// declaredKind returns the kind with which r or an ancestor declares a nested id, or nil.
func (c *Checker) declaredKind(r *program.Record, id string, seen map[*program.Record]bool) *types.Record {
	if seen[r] {
		return nil
	}
	seen[r] = true
	for _, line := range r.Decl.Body {
		if nested, ok := line.(*syntax.Nested); ok && nested.ID.Name == id {
			return c.kinds[nested.Word.Name]
		}
	}
	for _, parent := range r.Parents {
		if kind := c.declaredKind(parent.In(r.Bindings), id, seen); kind != nil {
			return kind
		}
	}
	return nil
}

// index checks `list[0]` and `protection[aspect]`.
func (f *formula) index(e *syntax.Index) program.Expr {
	x := f.present(f.infer(e.X, nil))
	switch t := x.Type().(type) {
	case types.List:
		return f.narrow(&program.Index{Node: node(e, t.Elem), X: x, Key: f.check(e.Index, types.Number{}, "")})
	case *types.Struct:
		return f.pick(e, x, t)
	}
	if x.Type() != types.Invalid {
		f.diags.Errorf(diag.WrongType, e.X.Place(), "%s is %s, and only a list or a group of fields has an index", quote(e.X), describe(x.Type()))
	}
	return invalid(e.Span)
}

func (f *formula) pick(e *syntax.Index, x program.Expr, group *types.Struct) program.Expr {
	key := f.present(f.infer(e.Index, &types.Enum{Name: group.String(), Values: fieldNames(group.Fields), Span: group.Span}))
	enum, ok := key.Type().(*types.Enum)
	if !ok {
		if key.Type() != types.Invalid {
			f.diags.Errorf(diag.WrongType, key.Place(), "expected one of %s, but %s is %s", diag.OneOf(fieldNames(group.Fields)), quote(key), describe(key.Type()))
		}
		return invalid(e.Span)
	}
	words := enum.Values
	if known, ok := key.(*program.Const); ok {
		words = []string{known.Value.(string)}
	}
	var common types.Type = types.Nothing
	for _, word := range words {
		i := group.Index(word)
		if i < 0 {
			f.diags.Errorf(diag.UnknownField, key.Place(), "%s can be `%s`, but %s has no such field", quote(key), word, quote(e.X)).
				Seef(group.Span, "its fields are declared here")
			return invalid(e.Span)
		}
		t := group.Fields[i].Type
		if common = types.Join(common, t); common == nil {
			f.diags.Errorf(diag.WrongType, e.Span, "the fields of %s are of different types, so they can only be read by name", quote(e.X))
			return invalid(e.Span)
		}
	}
	var picked program.Expr = &program.Index{Node: node(e, common), X: x, Key: key}
	if types.Required(common) == types.Dice {
		picked = &program.Convert{Node: node(e, common), X: picked} // some of the fields may be numbers
	}
	return f.narrow(picked)
}
