package residual

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/cuecontext"
	"cuelang.org/go/cue/token"

	"github.com/gearc-dev/gearc/internal/diag"
	"github.com/gearc-dev/gearc/internal/source"
	"github.com/gearc-dev/gearc/schema/internal/cuefile"
	"github.com/gearc-dev/gearc/schema/internal/fold"
	"github.com/gearc-dev/gearc/schema/internal/watchdog"
)

// Vet asks CUE whether the constraints that are left to it make sense, before
// there is any record to check. A schema without such constraints costs nothing.
func Vet(s *fold.Schema, progress *watchdog.Progress) diag.List {
	if !s.NeedsCUE() {
		return nil
	}
	v := vetter{context: cuecontext.New()}
	// One at a time, so that a runaway has a place, and what it uses comes first.
	for _, part := range s.ToVet() {
		progress.At(part.Span)
		if v.vet(part); v.diags.HasErrors() {
			break
		}
	}
	for _, d := range s.Definitions {
		if d.IsRecord && !v.diags.HasErrors() {
			for _, part := range s.Residuals(d.Value) {
				progress.At(part.Span)
				v.vetDefault(d.Value, part)
			}
		}
	}
	return v.diags
}

type vetter struct {
	context *cue.Context
	diags   diag.List
}

func (v *vetter) vet(part fold.Residual) {
	file, mistakes := cuefile.Parse(source.NewFile(sourceName, part.Text))
	if file == nil {
		v.diags.Errorf(diag.SchemaConstraint, part.Span, "this cannot be used here").Detailf("%s", mistakes[0].Message)
		return
	}
	if v.checkFunctions(file, part); v.diags.HasErrors() {
		return
	}
	value := v.context.CompileString(part.Text, cue.Filename(sourceName))
	if err := value.Validate(); err != nil {
		v.report(err, file, part)
		return
	}
	if label := part.Label; strings.HasPrefix(label, "#") {
		v.vetFields(value.LookupPath(cue.MakePath(cue.Def(label))), file, part, 0)
	}
}

// vetFields evaluates the optional and required fields, which CUE leaves alone
// until a record has them.
func (v *vetter) vetFields(value cue.Value, file *cuefile.File, part fold.Residual, depth int) {
	const deepest = 4 // types of records may hold themselves
	if err := value.Validate(); err != nil {
		v.report(err, file, part)
		return
	}
	if depth == deepest {
		return
	}
	if element := value.LookupPath(cue.MakePath(cue.AnyIndex)); element.Exists() {
		v.vetFields(element, file, part, depth+1)
	}
	for fields, err := value.Fields(cue.Optional(true)); err == nil && fields.Next(); {
		v.vetFields(fields.Value(), file, part, depth+1)
	}
}

func (v *vetter) report(err error, file *cuefile.File, part fold.Residual) {
	c := complaints(err, sourceName)[0]
	if strings.Contains(c.text, "explicit error (_|_") && len(c.path) > 1 {
		return // `f?: _|_` is how CUE forbids a field
	}
	at := part.Span
	for _, offset := range c.offsets {
		if span := part.Source.Span(extent(file, offset)); span.File != nil && (at == part.Span || !span.File.Builtin) {
			at = span
		}
	}
	v.diags.Errorf(diag.SchemaConstraint, at, "%s", vetMessage(c.text))
}

// vetMessages put CUE's complaints, each found by a part of its text, in our words.
var vetMessages = [][2]string{
	{"unreferenced alias or let", "nothing uses this `let`"},
	{"redeclared", "this name is declared twice in one definition"},
	{"cycle", "this constraint is defined in terms of itself"},
	{"arguments in call", "this function is given the wrong number of arguments"},
	{"argument", "this function cannot take the arguments that it is given"},
	{"non-function", "this is not a function"},
	{"cannot call", "this is not a function"},
	{"undefined field", "this reads a field that does not exist"},
	{"division by zero", "this divides by zero"},
	{"out of range", "this index is outside its list"},
	{"invalid operand", "this operator cannot be used on values of these types"},
	{"type bool", "a condition must be true or false"},
	{"cannot range over", "`for` needs a list or a struct"},
	{"mismatched types", "this constraint is for another type of value than the field has"},
	{"conflicting values", "no value can meet this constraint and the others on the same field"},
	{"invalid value", "no value can meet this constraint and the others on the same field"},
	{"incompatible", "no value can meet this constraint and the others on the same field"},
	{"empty disjunction", "none of these choices is possible"},
}

func vetMessage(text string) string {
	for _, pair := range vetMessages {
		if strings.Contains(text, pair[0]) {
			return pair[1]
		}
	}
	return "this constraint cannot be met or cannot be worked out"
}

// extent returns the largest expression of one line's worth that starts at or around an offset.
func extent(file *cuefile.File, offset int) (start, end int) {
	start, end = offset, offset+1
	ast.Walk(file.AST, func(n ast.Node) bool {
		if _, isFile := n.(*ast.File); !isFile && !cuefile.Contains(n, offset) {
			return false
		}
		switch n := n.(type) {
		case *ast.BinaryExpr:
			if n.Op == token.AND {
				return true
			}
		case *ast.CallExpr, *ast.UnaryExpr, *ast.SelectorExpr, *ast.IndexExpr, *ast.Ident, *ast.BasicLit, *ast.LetClause:
		default:
			return true
		}
		start, end = cuefile.Offsets(n)
		return false
	}, nil)
	return start, end
}

// checkFunctions reports a misspelt function, which CUE finds only when it is called.
func (v *vetter) checkFunctions(file *cuefile.File, part fold.Residual) {
	ast.Walk(file.AST, func(n ast.Node) bool {
		name := file.LibraryName(n)
		if name == "" {
			return true
		}
		pkg, function, _ := strings.Cut(name, ".")
		var known []string
		library := v.context.CompileString(fmt.Sprintf("import p %q\np", pkg))
		for members, err := library.Fields(); err == nil && members.Next(); {
			known = append(known, members.Selector().String())
		}
		if !slices.Contains(known, function) {
			at := part.Source.Span(cuefile.Offsets(n.(*ast.SelectorExpr).Sel))
			v.diags.Errorf(diag.SchemaUnknownName, cmp.Or(at, part.Span), "`%s` has nothing called `%s`", pkg, function).Suggest(function, slices.Values(known))
		}
		return false
	}, nil)
}

// vetDefault checks a written default against a residual that reads nothing else.
func (v *vetter) vetDefault(record *fold.Value, part fold.Residual) {
	if len(part.Inputs) != 1 || !part.OfField {
		return
	}
	f := record.Field(part.Inputs[0])
	if at := f.DefaultSpan(); at.File != nil {
		data := map[string]any{f.Name: f.Default}
		text, _ := encode(data, down)
		for _, violation := range (&residual{Residual: part}).unify(text, data) {
			v.diags.Errorf(diag.SchemaDefault, at, "the default of `%s` %s", f.Name, violation.Message).Seef(violation.Span, "this is the constraint")
		}
	}
}
