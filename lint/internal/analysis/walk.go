package analysis

import (
	"github.com/gearc-dev/gearc/internal/source"
	"github.com/gearc-dev/gearc/internal/syntax"
)

// Inspect visits a node of the syntax tree, and every declaration, line and expression inside it.
func Inspect(node syntax.Node, visit func(syntax.Node)) {
	if node == nil {
		return
	}
	visit(node)
	each := func(exprs ...syntax.Expr) { inspectAll(exprs, visit) }
	name := func(text *syntax.Text) {
		if text != nil {
			each(text)
		}
	}
	switch n := node.(type) {
	case *syntax.Unit:
		if n.Size != nil {
			each(n.Size)
		}
	case *syntax.Variant:
		inspectAll(n.Decls, visit)
	case *syntax.Test:
		inspectAll(n.Decls, visit)
		inspectAll(n.Expects, visit)
	case *syntax.Expect:
		each(n.Condition)
	case *syntax.Record:
		name(n.Name)
		inspectAll(n.Body, visit)
	case *syntax.Nested:
		each(n.Count)
		name(n.Name)
		inspectAll(n.Body, visit)
	case *syntax.Rule:
		each(n.Value)
	case *syntax.Check:
		inspectAll(n.Body, visit)
	case *syntax.Change:
		each(n.Value)
		inspectAll(n.Body, visit)
	case *syntax.ChangeEvery:
		each(n.Where)
		inspectAll(n.Body, visit)
	case *syntax.Edit:
		each(n.Value)
	case *syntax.Text:
		for _, insert := range n.Inserts {
			each(insert.Value)
		}
	case *syntax.List:
		each(n.Elems...)
	case *syntax.Struct:
		for _, field := range n.Fields {
			each(field.Value)
		}
	case *syntax.Comprehension:
		each(n.Result)
		for _, clause := range n.Clauses {
			each(clause.X)
		}
	case *syntax.Paren:
		each(n.X)
	case *syntax.Unary:
		each(n.X)
	case *syntax.Binary:
		each(n.X, n.Y)
	case *syntax.Is:
		each(n.X)
	case *syntax.If:
		each(n.Condition, n.Then, n.Else)
	case *syntax.Select:
		each(n.X)
	case *syntax.Index:
		each(n.X, n.Index)
	case *syntax.Call:
		each(n.Receiver)
		each(n.Args...)
	}
}

func inspectAll[N syntax.Node](nodes []N, visit func(syntax.Node)) {
	for _, node := range nodes {
		Inspect(node, visit)
	}
}

// InspectFile is Inspect for each declaration of a file.
func InspectFile(file *syntax.File, visit func(syntax.Node)) { inspectAll(file.Decls, visit) }

// Textf reports a mistake in a piece of text that is no record's value.
func (p *Pass) Textf(at source.Span, format string, args ...any) *Finding {
	f := p.Reportf(Subject(trees.Of(p)[at.File], at), at, format, args...)
	f.Label = ""
	return f
}

var trees = &Fact[map[*source.File]*syntax.File]{func(p *Pass) map[*source.File]*syntax.File {
	files := map[*source.File]*syntax.File{}
	for _, pack := range p.Packs {
		for _, file := range pack.Files {
			files[file.Source] = file
		}
	}
	return files
}}
