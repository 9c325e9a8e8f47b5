package infer

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gearc-dev/gearc/internal/diag"
	"github.com/gearc-dev/gearc/internal/limit"
	"github.com/gearc-dev/gearc/internal/sheet/cell"
	"github.com/gearc-dev/gearc/internal/table"
	"github.com/gearc-dev/gearc/internal/types"
)

// settle gives each of a family's fields its final name and its type.
func (in *inferrer) settle(fam *family) {
	if fam.name == "" && fam.holds == holdsRecords {
		fam.name = in.names.take("any_" + fam.kinds[0].word)
	}
	for _, f := range fam.fields {
		fam.flatten(f)
	}
	var settled []*field
	for _, f := range fam.fields {
		if f.list == nil {
			f.shape = in.shapeOf(f.values)
			in.checkCoins(f)
		}
		if fam.holds != holdsStructs {
			in.meetCore(fam, f)
		}
		for _, part := range in.splitByKind(fam, f) {
			settled = append(settled, part)
			if spare := in.setAside(fam, part); spare != nil {
				settled = append(settled, spare)
			}
			in.nameParts(part)
		}
	}
	// Lists of rows are long, and read best last.
	slices.SortStableFunc(settled, func(a, b *field) int { return cmp.Compare(a.listRank(), b.listRank()) })
	fam.fields = settled
}

// checkCoins looks outside the prices for a coin that may mean something else there, as `g` and `d` may.
func (in *inferrer) checkCoins(f *field) {
	if isPrice(f.path[0]) || dimensionOf(f) != money {
		return
	}
	seen, _ := f.unitsWritten()
	for _, written := range slices.Sorted(maps.Keys(seen)) {
		if other := cell.FindUnit(builtin, written, ""); other != nil {
			f.shape = shape{typ: types.Text, why: fmt.Sprintf("`%s` is both a coin and a unit of %s", written, other.Dimension)}
			in.diags.Warningf(diag.KeptAsText, seen[written].at, "`%s` is kept as text, since %s, and in a pack it can be only one", f.title, f.why).
				Hintf("give the coin another name in the sheet or, if this column is money, %s", in.sheet.Wording.Add(in.sheet.Wording.Column(f.title, f.name()+"_price")))
			return
		}
		if len(written) == 1 && !isCoin(written) {
			f.why = fmt.Sprintf("`%s` is taken for the coin, as in the prices", written)
		}
	}
}

func (f *field) listRank() int {
	if f.list != nil {
		return 1
	}
	return 0
}

// flatten makes `impact_aspect` of `impact.aspect` where `impact` is a value too.
func (fam *family) flatten(f *field) {
	for n := 1; n < len(f.path); {
		if !fam.has(f.path[:n]) && (n > 1 || fam.holds == holdsStructs || !slices.Contains(coreNames, f.path[0])) {
			n++
			continue
		}
		f.path = fam.free(slices.Concat(f.path[:n-1], []string{f.path[n-1] + "_" + f.path[n]}, f.path[n+1:]))
	}
}

func (fam *family) has(path []string) bool {
	return slices.ContainsFunc(fam.fields, func(f *field) bool { return slices.Equal(f.path, path) })
}

// free returns a path that no field has, by adding to its last name if need be.
func (fam *family) free(path []string) []string {
	for fam.has(path) {
		path = suffixed(path, "_2")
	}
	return path
}

func suffixed(path []string, suffix string) []string {
	path = slices.Clone(path)
	path[len(path)-1] += suffix
	return path
}

// coreNames are the members that a record may have before the schema adds any.
var coreNames = []string{"id", "kind", "name", "description", "tags", "parent", "valid", "modes", "impact", "hands"}

// meetCore joins a field to the core's of the same name, or else moves it out of the way.
func (in *inferrer) meetCore(fam *family, f *field) {
	isMode := fam.holds == holdsModes
	isWhole := func(v value) bool { return strings.Trim(v.cell().Text, "0123456789") == "" }
	isPlain := f.list == nil && !f.isList
	switch name := f.name(); {
	case !slices.Contains(coreNames, name), !isMode && (name == "impact" || name == "hands"):
	case name == "description" && f.list == nil && f.values[0].cell().Items == nil:
		f.shape = shape{typ: types.Text, isCore: true}
	case name == "tags" && f.list == nil:
		f.shape = shape{typ: types.Text, isList: true, isCore: true}
	case name == "modes" && f.list != nil && f.list.holds == holdsModes,
		name == "impact" && isPlain && f.typ == types.Dice,
		name == "hands" && isPlain && !slices.ContainsFunc(f.values, func(v value) bool { return !isWhole(v) }):
		f.isCore = true
	default:
		f.path = fam.free(suffixed(f.path, "_value"))
	}
}

// splitByKind gives each kind a field of its own, if the kinds use one header for different things.
func (in *inferrer) splitByKind(fam *family, f *field) []*field {
	if !f.isMixed || len(f.path) > 1 {
		return []*field{f}
	}
	var parts []*field
	for _, k := range fam.kinds {
		part := &field{path: f.path, title: f.title, values: slices.DeleteFunc(slices.Clone(f.values), func(v value) bool { return v.kind != k })}
		if len(part.values) > 0 {
			part.shape = in.shapeOf(part.values)
			parts = append(parts, part)
		}
	}
	if slices.ContainsFunc(parts, func(part *field) bool { return part.isMixed || len(part.misfits) > 0 }) {
		return []*field{f}
	}
	return parts
}

// setAside moves the cells that do not fit their field to a text field beside it.
func (in *inferrer) setAside(fam *family, f *field) *field {
	if len(f.misfits) == 0 {
		return nil
	}
	spare := &field{path: fam.free(suffixed(f.path, "_text")), title: f.title, values: slices.Clone(f.misfits)}
	spare.shape = shape{typ: types.Text, why: "the cells that are not " + plural(f.typ)}
	columns := map[*tidyColumn]*tidyColumn{}
	for i, v := range f.misfits {
		in.reportMisfit(f, spare, i)
		if columns[v.column] == nil {
			columns[v.column] = v.column.table.addColumn(v.column.Column, -1)
			columns[v.column].field = spare
		}
		spare.values[i].column = columns[v.column]
		*spare.values[i].cell(), *v.cell() = *v.cell(), table.Cell{Start: v.cell().Start, End: v.cell().Start}
	}
	f.values = slices.DeleteFunc(f.values, func(v value) bool { return v.cell().Text == "" })
	return spare
}

func (in *inferrer) reportMisfit(f, spare *field, i int) {
	const most = 10
	if i >= most {
		return
	}
	v := f.misfits[i]
	text := v.cell().Text
	d := in.diags.Warningf(diag.KeptAsText, v.column.table.from.Span(*v.cell()),
		"`%s` is kept as text in `%s`, since the other cells of `%s` are %s", brief(text), spare.name(), f.title, plural(f.typ))
	if _, err := cell.Dice(text); err != nil && cell.LooksLikeDice(text) {
		d.Detailf("it cannot be rolled: %v", err)
	}
	if coin := in.read(*v.cell(), v.column.unit).unit; in.units.unrated[coin] {
		d.Hint = in.unratedHint(coin)
	}
	if i == most-1 && len(f.misfits) > most {
		d.Detailf("and %s more like it further down", limit.Count(len(f.misfits)-most))
	}
}

// nameParts names a field's enum, and gives its columns the unit of its bare numbers.
func (in *inferrer) nameParts(f *field) {
	if enum, ok := f.typ.(*types.Enum); ok {
		last := f.path[len(f.path)-1]
		if f.isList {
			last = cell.Singular(last)
		}
		key := last + " " + strings.Join(slices.Sorted(slices.Values(enum.Values)), " ")
		if in.enums[key] == nil { // or it is the same choice, in another place
			joined := strings.Join(f.path, "_")
			enum.Name, in.enums[key] = in.names.take(last, joined, joined+"_choice"), enum
		}
		f.typ = in.enums[key]
	}
	if f.list != nil {
		return
	}
	for _, v := range f.values {
		if v.column.unit == "" {
			v.column.unit = f.bareUnit
		}
	}
	if f.typ != types.Text && !f.isList && f.typ != types.Bool {
		if _, isEnum := f.typ.(*types.Enum); !isEnum {
			f.values = slices.DeleteFunc(f.values, func(v value) bool { return cell.IsNone(v.cell().Text) })
		}
	}
}
