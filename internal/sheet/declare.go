package sheet

import (
	"strings"

	"github.com/gearc-dev/gearc/internal/limit"
	"github.com/gearc-dev/gearc/internal/source"
	"github.com/gearc-dev/gearc/internal/syntax"
)

// declare puts nested rows into their parents, and the rest into files.
func (r *reader) declare() {
	files := map[*source.File]*syntax.File{}
	add := func(d syntax.Decl) {
		in := d.Place().File
		if files[in] == nil {
			files[in] = &syntax.File{Source: in}
			r.Files = append(r.Files, files[in])
		}
		files[in].Decls = append(files[in].Decls, d)
	}
	written := map[*record]string{} // the parents that are in no sheet
	for _, rec := range r.records {
		if rec.owner == nil && rec.isNested() {
			if id := r.findParent(rec); id != "" {
				written[rec] = id
			}
		}
		if rec.owner != nil {
			rec.owner.nested = append(rec.owner.nested, rec)
		}
	}
	changes := map[string]*syntax.Change{}
	for _, rec := range r.records {
		id, extends := written[rec]
		switch {
		case !rec.isNested():
			add(rec.decl())
		case extends && changes[id] == nil:
			at := rec.spanOf(rec.grid.parentAt)
			changes[id] = &syntax.Change{Span: rec.span(), Target: syntax.Target{Span: at, Name: syntax.Ident{Span: at, Name: id}}}
			add(changes[id])
			fallthrough
		case extends:
			changes[id].Body = append(changes[id].Body, rec.stmt())
		}
	}
}

// findParent sets the owner of a row that names its parent or, if that is not
// a row, returns its id.
func (r *reader) findParent(rec *record) (id string) {
	text, at := rec.text(rec.grid.parentAt), rec.spanOf(rec.grid.parentAt)
	column := rec.grid.Columns[rec.grid.parentAt].Span
	// A row that is nested deeper names its parent as `outer.inner`.
	if dot := strings.LastIndexByte(text, '.'); dot > 0 && strings.Count(text, ".") < limit.Nesting {
		if rec.owner = r.ids[idKey{parent: text[:dot], id: text[dot+1:]}]; rec.owner != nil {
			return ""
		}
	}
	id, d := r.finder(r.Schema.Record).find(text, at)
	if d != nil {
		r.report(column, d)
		return ""
	}
	if rec.owner = r.ids[idKey{id: id}]; rec.owner != nil {
		return ""
	}
	return id
}

func (rec *record) identity() (kind, id syntax.Ident, name *syntax.Text, parents []syntax.Ident) {
	g := rec.grid
	id = syntax.Ident{Span: rec.spanOf(g.idAt, g.nameAt), Name: rec.id}
	if rec.kind != nil {
		kind = syntax.Ident{Span: rec.spanOf(g.kindAt, g.idAt, g.nameAt), Name: rec.kind.Kind}
	}
	if rec.name != "" && (rec.name != rec.id || rec.inherits()) {
		name = &syntax.Text{Span: rec.spanOf(g.nameAt), Head: rec.name}
	}
	if rec.inherits() {
		from := g.sheet.From
		if from.File == nil {
			from.Span = id.Span
		}
		parents = []syntax.Ident{{Span: from.Span, Name: from.Value}}
	}
	return kind, id, name, parents
}

// inherits reports whether the sheet's template is for this row: it is not for
// the records nested in a sheet of their parents.
func (rec *record) inherits() bool {
	sheet := rec.grid.sheet
	return sheet.From.Value != "" && (!rec.isNested() || sheet.Kind.Value != "" && rec.kind == rec.grid.findKind(sheet.Kind.Value))
}

func (rec *record) wholeBody() []syntax.Stmt {
	body := rec.body
	for _, nested := range rec.nested {
		body = append(body, nested.stmt())
	}
	return body
}

func (rec *record) decl() syntax.Decl {
	kind, id, name, parents := rec.identity()
	if rec.kind == nil {
		return &syntax.BadDecl{Span: rec.span(), Target: syntax.Target{Span: id.Span, Name: id}}
	}
	return &syntax.Record{Span: rec.span(), Kind: kind, ID: id, Name: name, Parents: parents, Body: rec.wholeBody()}
}

func (rec *record) stmt() syntax.Stmt {
	if rec.kind == nil {
		return &syntax.BadStmt{Span: rec.span()}
	}
	kind, id, name, parents := rec.identity()
	return &syntax.Nested{Span: rec.span(), Word: kind, ID: id, Name: name, Parents: parents, Body: rec.wholeBody()}
}
