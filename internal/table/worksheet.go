package table

import (
	"archive/zip"
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/gearc-dev/gearc/internal/diag"
	"github.com/gearc-dev/gearc/internal/limit"
	"github.com/gearc-dev/gearc/internal/source"
)

// worksheet gathers the cells of one sheet. It has a reader of its own, for its diagnostics.
type worksheet struct {
	reader
	of      *workbook
	part    *zip.File
	table   *Table
	rows    []Row // those with something in them, in order
	merged  []string
	formats map[string]numberFormat // by a cell's style attribute
	bytes   int                     // of all the cells' text, which shared strings can make far larger than the file
}

func (w *workbook) newWorksheet(name, part string) *worksheet {
	return &worksheet{
		reader: reader{Options: w.Options, name: w.name, cells: w.cells},
		of:     w, part: w.take(part), table: &Table{Name: name}, formats: map[string]numberFormat{},
	}
}

func (s *worksheet) read() {
	if s.scan(scanPart(s.part)) {
		s.table.File = source.NewFile(s.name, render(s.rows))
		s.table.File.Sheet = &source.Sheet{Rendered: true}
		s.spreadMerged()
	} else if !s.diags.HasErrors() {
		s.damaged()
	}
}

// scan reports whether the sheet is sound and within the limits.
func (s *worksheet) scan(xml *xmlScanner) bool {
	number, column := 0, 0
	for xml.next() {
		switch {
		case xml.closing:
		case xml.name == "row":
			written, _ := strconv.Atoi(xml.attribute("r")) // a row without one is the next
			if written != 0 && written <= number || written > excelize.TotalRows {
				return false
			}
			number, column = cmp.Or(written, number+1), 0
		case xml.name == "c":
			column = cmp.Or(columnOf(xml.attribute("r")), column+1)
			if cell, ok := s.cell(xml); !ok || cell.Text != "" && !s.put(number, column, cell) {
				return false
			}
		case xml.name == "mergeCell":
			s.merged = append(s.merged, xml.attribute("ref"))
		}
	}
	return xml.err == nil
}

// columnOf returns the column of a reference such as "AB12", or 0 if there is none.
func columnOf(reference string) (column int) {
	for i := 0; i < min(4, len(reference)) && reference[i] >= 'A'; i++ {
		column = column*26 + int(reference[i]&^' '-'A') + 1
	}
	return column
}

// cell reads the element that the scanner is at.
func (s *worksheet) cell(xml *xmlScanner) (Cell, bool) {
	kind, style := xml.attribute("t"), xml.attribute("s")
	var value, formula string
	solved := false // an empty result counts only as text: some libraries write <v/> for none
	for open := !xml.empty; open && xml.next() && xml.name != "c"; {
		switch {
		case xml.closing:
		case xml.name == "v":
			value, solved = xml.content(), kind == "str"
		case xml.name == "f":
			formula = "=" + xml.content()
		case xml.name == "is":
			value = xml.richText()
		}
	}
	switch {
	case value == "" && formula != "" && !solved:
		return Cell{Text: tidy(formula), Form: Unsolved}, true
	case value == "" || kind == "inlineStr":
		return Cell{Text: value}, true
	case kind == "s":
		index, err := strconv.Atoi(strings.TrimSpace(value))
		if err != nil || index < 0 || index >= len(s.of.strings) {
			return Cell{}, false
		}
		return Cell{Text: s.of.strings[index]}, true
	case kind == "b":
		return Cell{Text: strings.ToUpper(strconv.FormatBool(value != "0" && value != "false"))}, true
	case kind == "e":
		return Cell{Text: tidy(value), Form: Fault}, true
	case kind == "d":
		return Cell{Text: strings.TrimSuffix(strings.TrimSuffix(tidy(value), "Z"), "T00:00:00"), Form: Date}, true
	case kind == "str":
		return Cell{Text: tidy(unescapeUnits(value))}, true
	}
	return s.number(tidy(value), style), true
}

func (s *worksheet) put(number, column int, cell Cell) bool {
	if len(s.rows) == 0 || s.rows[len(s.rows)-1].number != number {
		row := Row{number: number}
		if len(s.rows) > 0 {
			row.Cells = make([]Cell, 0, len(s.rows[len(s.rows)-1].Cells))
		}
		s.rows = append(s.rows, row)
	}
	if s.bytes += len(cell.Text); s.bytes > limit.SheetUnpackedBytes {
		s.diags.Add(tooLarge(s.name, s.At, limit.Exceeded("bytes of text or more", s.bytes, limit.SheetUnpackedBytes)))
		return false
	}
	return s.place(&s.rows[len(s.rows)-1], column, cell)
}

func (s *worksheet) place(row *Row, column int, cell Cell) bool {
	if !s.spend(max(1, column-len(row.Cells)), column, s.At) {
		return false
	}
	for len(row.Cells) < column {
		row.Cells = append(row.Cells, Cell{Start: row.End, End: row.End})
	}
	row.Cells[column-1] = cell
	return true
}

// spreadMerged gives each cell of a merged range the value that the range shows.
func (s *worksheet) spreadMerged() {
	for _, reference := range s.merged {
		first, last, _ := strings.Cut(reference, ":")
		left, top, err := excelize.CellNameToCoordinates(first)
		right, bottom, errLast := excelize.CellNameToCoordinates(cmp.Or(last, first))
		if err != nil || errLast != nil {
			s.diags.Errorf(diag.BadSheet, s.At, "`%s` is damaged: `%s` is no range of merged cells", s.name, reference)
			return
		}
		at, found := slices.BinarySearchFunc(s.rows, top, func(r Row, number int) int { return r.number - number })
		if !found || s.rows[at].Cell(left-1).Text == "" {
			continue
		}
		shown := s.rows[at].Cell(left - 1)
		shown.Merged = true
		for ; at < len(s.rows) && s.rows[at].number <= bottom; at++ {
			for column := left; column <= min(right, limit.SheetColumns); column++ {
				if (column > left || s.rows[at].number > top) && !s.place(&s.rows[at], column, shown) {
					return
				}
			}
		}
	}
}
