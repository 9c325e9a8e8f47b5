package sheet

import (
	"errors"
	"fmt"
	"math/big"
	"strings"

	"github.com/gearc-dev/gearc/internal/diag"
	"github.com/gearc-dev/gearc/internal/limit"
	"github.com/gearc-dev/gearc/internal/num"
	"github.com/gearc-dev/gearc/internal/sheet/cell"
	"github.com/gearc-dev/gearc/internal/source"
	"github.com/gearc-dev/gearc/internal/syntax"
	"github.com/gearc-dev/gearc/internal/table"
	"github.com/gearc-dev/gearc/internal/unit"
)

// amount reads a number or a quantity, which may be a sum such as `2 gp 5 sp`.
func (r rowReader) amount(s *slot, dimension unit.Dimension, c table.Cell) syntax.Expr {
	at, text := r.Span(c), cell.Unguard(c.Text)
	terms, ok := cell.Terms(r.terms[:0], text)
	r.terms = terms
	if !ok || dimension == "" && terms[0].Unit != "" && terms[0].Unit != "%" || dimension != "" && terms[0].Unit == "%" {
		wanted := "a plain number"
		if dimension != "" {
			wanted = fmt.Sprintf("an amount of %s such as `%s`", dimension, r.Units.Format(num.Int(3), dimension))
		}
		return r.bad(s.column, r.mismatch(s, at, text, wanted))
	}
	var sum syntax.Expr
	for _, term := range terms {
		x, d := r.term(s, dimension, c, term)
		switch {
		case d != nil:
			return r.bad(s.column, d)
		case x == nil:
			return &syntax.BadExpr{Span: at}
		case sum == nil:
			sum = x
		default:
			sum = &syntax.Binary{Span: at, Op: syntax.Add, X: sum, Y: x}
		}
	}
	return sum
}

// term returns neither a value nor a diagnostic for a mistake that its column has reported.
func (r rowReader) term(s *slot, dimension unit.Dimension, c table.Cell, term cell.Term) (syntax.Expr, *diag.Diagnostic) {
	at := r.Span(c)
	var own *unit.Unit
	if dimension != "" && term.Unit != "" {
		var d *diag.Diagnostic
		if own, d = r.findUnit(term.Unit, dimension, s.column, at); d != nil {
			return nil, d
		}
	}
	mark := r.decimalMark(s.column, c, term, own)
	if mark == 0 {
		return nil, r.ambiguous(at, term)
	}
	value, err := term.Value(mark)
	if tooLarge, ok := errors.AsType[*limit.Error](err); ok {
		return nil, diag.Errorf(diag.LimitExceeded, at, "this cell has %v", tooLarge)
	} else if err != nil {
		d := r.mismatch(s, at, c.Text, "a number")
		if given := r.sheet.Decimal.Value; given != "" && errors.Is(err, cell.ErrGrouping) && d.Code == diag.BadCell {
			d.Hintf("%s says that the decimal mark is `%s`", r.sheet.Wording.Option("decimal", given), given)
		}
		return nil, d
	}
	switch {
	case own != nil:
		return &syntax.Number{Span: at, Value: value, Unit: own.Name}, nil
	case dimension != "" && s.unit != nil && s.unit.Dimension == dimension:
		return &syntax.Number{Span: at, Value: value, Unit: s.unit.Name}, nil
	case dimension != "" && value.Sign() != 0:
		r.reportNoUnit(s, dimension, at, c.Text)
		return nil, nil
	case term.Fraction != "" && strings.Contains(value.String(), "/"):
		bottom := num.FromRat(new(big.Rat).SetInt(value.Rat().Denom()))
		return &syntax.Binary{Span: at, Op: syntax.Divide, X: &syntax.Number{Span: at, Value: value.Mul(bottom)}, Y: &syntax.Number{Span: at, Value: bottom}}, nil
	}
	return &syntax.Number{Span: at, Value: value}, nil
}

func (g *grid) reportNoUnit(s *slot, dimension unit.Dimension, at source.Span, text string) {
	if s.column.reported {
		return
	}
	s.column.reported = true
	wording, inBase := g.sheet.Wording, ""
	if base := g.Units.Bases[dimension]; base != nil {
		inBase = " (" + base.Name + ")"
	}
	g.Diags.Errorf(diag.AmbiguousCell, at, "`%s` has no unit, and neither has its header `%s`", text, s.column.Title).
		Hintf("write the unit in the header, as in `%s`, or %s", s.column.Title+inBase, wording.Add(wording.Column(g.prefix+s.column.Title, s.field.Name+inBase)))
}

func (g *grid) findUnit(written string, dimension unit.Dimension, c *column, at source.Span) (*unit.Unit, *diag.Diagnostic) {
	u := cell.FindUnit(g.Units, written, dimension)
	if u != nil && u.Dimension == dimension {
		return u, nil
	}
	var names []string
	for _, u := range g.Units.Of(dimension) {
		names = append(names, u.Name)
	}
	d := diag.Errorf(diag.BadCell, at, "`%s` is not a unit of this pack", written)
	if u != nil {
		d.Message = fmt.Sprintf("`%s` needs a unit of %s, but `%s` is a unit of %s", c.Title, dimension, written, u.Dimension)
	}
	return nil, d.Hintf("the units of %s are %s", dimension, diag.AllOf(names))
}

func (g *grid) ambiguous(at source.Span, term cell.Term) *diag.Diagnostic {
	withPoint, _ := term.Value('.')
	withComma, _ := term.Value(',')
	wording := g.sheet.Wording
	return diag.Errorf(diag.AmbiguousCell, at, "`%s` is %s with a decimal point and %s with a decimal comma, and the table does not show which it uses",
		term.Digits, withPoint.Abs(), withComma.Abs()).
		Hintf("%s", wording.Add(wording.Option("decimal", ".")+" or "+wording.Option("decimal", ",")))
}

// decimalMark returns the decimal mark of a term, or 0 if nothing tells. The
// unit is the one written in the cell, if any.
func (g *grid) decimalMark(c *column, value table.Cell, term cell.Term, own *unit.Unit) byte {
	mark, sure := term.Mark()
	switch {
	case mark == 0 || value.Form == table.Number:
		return '.'
	case g.sheet.Decimal.Value != "":
		return g.sheet.Decimal.Value[0]
	case sure:
		return mark
	}
	inColumn, inTable := g.decimals.shown(c.at)
	counted := own != nil && own.Dimension != unit.Mass && own.Dimension != unit.Length
	english := g.Separator != ';' && inTable == 0 // spreadsheets that write a decimal comma separate with `;`
	switch {
	case inColumn != 0:
		return inColumn.only()
	case mark == ',' && counted: // nobody gives coins to three places
		return (inTable | point).only()
	case mark == ',' && english && own != nil && !cell.IsMetric(own):
		return '.'
	case mark == '.' && g.Separator == ',':
		return (inTable | point).only()
	case mark == '.' && english && !strings.HasSuffix(term.Digits, "0"):
		return '.'
	}
	return inTable.only()
}

// marks is a set of decimal marks.
type marks uint8

const (
	point marks = 1 << iota
	comma
)

// only returns the set's one mark, or 0.
func (m marks) only() byte { return [...]byte{point: '.', comma: ',', point | comma: 0}[m] }

// decimals is the marks that a table's numbers leave no doubt about, worked out when first needed.
type decimals struct {
	table   *table.Table
	columns []marks
	all     marks
}

func (d *decimals) shown(column int) (inColumn, inTable marks) {
	if t := d.table; d.columns == nil {
		d.columns = make([]marks, len(t.Columns))
		for at := range t.Columns {
			d.columns[at] = marksOf(t, at)
			d.all |= d.columns[at]
		}
	}
	return d.columns[column], d.all
}

// marksOf returns the marks of a column, unless it is mostly something other than amounts.
func marksOf(t *table.Table, at int) (shown marks) {
	var terms []cell.Term
	votes := 0
	for i := range t.Rows {
		c := t.Rows[i].Cell(at)
		if cell.IsNothing(c.Text) || c.Form == table.Number || c.Items != nil {
			continue
		}
		var ok bool
		if terms, ok = cell.Terms(terms[:0], c.Text); !ok {
			votes--
			continue
		}
		votes++
		mark, sure := terms[0].Mark()
		if _, err := terms[0].Value(mark); mark == '.' && sure && err == nil {
			shown |= point
		} else if mark == ',' && sure && err == nil {
			shown |= comma
		}
	}
	if votes <= 0 {
		return 0
	}
	return shown
}
