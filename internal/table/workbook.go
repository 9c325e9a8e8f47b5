package table

import (
	"archive/zip"
	"bytes"
	"errors"
	"path"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/gearc-dev/gearc/internal/diag"
	"github.com/gearc-dev/gearc/internal/limit"
	"github.com/gearc-dev/gearc/internal/source"
)

// ChoicesSheet is the hidden sheet in which an exported workbook keeps the
// values of its drop-downs. It holds no records.
const ChoicesSheet = "gearc choices"

// workbook is an open xlsx file. excelize unpacks it and knows its sheets and
// styles. The cells are scanned here, because its stream of rows tells neither
// a date nor a number from text, and its other way in builds every cell at once.
type workbook struct {
	*reader
	file    *excelize.File
	parts   map[string]string // the path of each part that the workbook links to, by the link's id
	strings []string
	formats map[string]numberFormat // by a cell's style attribute
}

func (r *reader) workbook(data []byte) {
	file := r.unpack(data)
	if file == nil {
		return
	}
	defer file.Close()
	w := &workbook{reader: r, file: file, parts: map[string]string{}, formats: map[string]numberFormat{}}
	if len(file.GetSheetList()) == 0 || w.readLinks() != nil {
		r.damaged()
		return
	}
	for _, sheet := range file.WorkBook.Sheets.Sheet {
		hidden := sheet.State != "" && sheet.State != "visible"
		switch {
		case sheet.Name == ChoicesSheet || !r.wants(sheet.Name):
		case hidden && r.Sheet == "":
			r.diags.Warningf(diag.LeftOut, r.At, "the sheet `%s` of `%s` is hidden, so it is left out", sheet.Name, r.name).
				Hintf("to read it, %s", r.Wording.Add(r.Wording.Option("sheet", sheet.Name)))
		case !w.addSheet(tidy(sheet.Name), w.parts[sheet.ID]):
			return
		}
	}
}

func (r *reader) unpack(data []byte) *excelize.File {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		r.damaged()
		return nil
	}
	var size uint64 // package zip refuses a part that is longer than it says
	for _, part := range archive.File {
		size += min(part.UncompressedSize64, 1<<40)
	}
	if size > limit.SheetUnpackedBytes {
		r.diags.Add(tooLarge(r.name, r.At, limit.Exceeded("bytes once unpacked", int(size), limit.SheetUnpackedBytes)))
		return nil
	}
	file, err := excelize.OpenReader(bytes.NewReader(data),
		excelize.Options{UnzipSizeLimit: limit.SheetUnpackedBytes, UnzipXMLSizeLimit: limit.SheetUnpackedBytes})
	if err != nil {
		r.damaged()
		return nil
	}
	return file
}

func (r *reader) damaged() {
	r.diags.Errorf(diag.BadSheet, r.At, "`%s` is not a workbook that can be read: it is empty, damaged, locked by a password or of another format", r.name).
		Hintf("open it in a spreadsheet and save it as .xlsx, without a password")
}

// scan starts on a part of the workbook.
func (w *workbook) scan(name string) *xmlScanner {
	data, ok := w.file.Pkg.Load(name)
	if !ok {
		return &xmlScanner{err: errors.New("a part is missing")}
	}
	return &xmlScanner{text: string(data.([]byte))}
}

// readLinks finds the parts of the sheets, and reads the text that they share.
func (w *workbook) readLinks() error {
	links := w.scan("xl/_rels/workbook.xml.rels")
	for links.next() {
		if links.name != "Relationship" || links.closing {
			continue
		}
		target, absolute := strings.CutPrefix(links.attribute("Target"), "/")
		if !absolute {
			target = path.Join("xl", target)
		}
		w.parts[links.attribute("Id")] = target
		if path.Base(links.attribute("Type")) == "sharedStrings" {
			shared := w.scan(target)
			for shared.next() {
				if shared.name == "si" && !shared.closing {
					w.strings = append(w.strings, shared.richText())
				}
			}
			if shared.err != nil {
				return shared.err
			}
		}
	}
	return links.err
}

func (w *workbook) addSheet(name, part string) bool {
	sheet := &worksheet{workbook: w}
	if !sheet.read(w.scan(part)) {
		if !w.diags.HasErrors() {
			w.damaged()
		}
		return false
	}
	file := source.NewFile(w.name, render(sheet.rows))
	file.Sheet = &source.Sheet{Rendered: true}
	if !sheet.spreadMerged() {
		return false
	}
	w.addGrid(&Table{Name: name, File: file}, sheet.rows)
	return true
}

// render writes each row on the line of its number, for diagnostics to show,
// and gives the rows and cells their places in that text.
func render(rows []Row) string {
	var text strings.Builder
	line := 1
	for i := range rows {
		row := &rows[i]
		for ; line < row.number; line++ {
			text.WriteByte('\n')
		}
		row.Start = int32(text.Len())
		for j := range row.Cells {
			if j > 0 {
				text.WriteString(" | ")
			}
			cell := &row.Cells[j]
			cell.Start = int32(text.Len())
			text.WriteString(strings.ReplaceAll(cell.Text, "\n", " "))
			cell.End = int32(text.Len())
		}
		row.End = int32(text.Len())
	}
	return text.String()
}
