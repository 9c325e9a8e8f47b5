package table

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"path"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/gearc-dev/gearc/internal/diag"
	"github.com/gearc-dev/gearc/internal/limit"
	"github.com/gearc-dev/gearc/internal/parallel"
)

// ChoicesSheet is the hidden sheet in which an exported workbook keeps the
// values of its drop-downs. It holds no records.
const ChoicesSheet = "gearc choices"

// workbook is an open xlsx file. excelize knows its sheets and styles.
// The cells are scanned here, because its stream of rows tells neither
// a date nor a number from text, and its other way in builds every cell at once.
type workbook struct {
	*reader
	file    *excelize.File
	parts   map[string]*zip.File // by partKey
	links   map[string]string    // the path of each part that the workbook links to, by the link's id
	strings []string
}

func (r *reader) workbook(data []byte) {
	w := r.openWorkbook(data)
	if w == nil {
		return
	}
	defer w.file.Close()
	if len(w.file.GetSheetList()) == 0 || w.readLinks() != nil {
		r.damaged()
		return
	}
	var sheets []*worksheet
	for _, sheet := range w.file.WorkBook.Sheets.Sheet {
		hidden := sheet.State != "" && sheet.State != "visible"
		switch {
		case sheet.Name == ChoicesSheet || !r.wants(sheet.Name):
		case hidden && r.Sheet == "":
			r.diags.Warningf(diag.LeftOut, r.At, "the sheet `%s` of `%s` is hidden, so it is left out", sheet.Name, r.name).
				Hintf("to read it, %s", r.Wording.Add(r.Wording.Option("sheet", sheet.Name)))
		default:
			sheets = append(sheets, w.newWorksheet(tidy(sheet.Name), w.links[sheet.ID]))
		}
	}
	parallel.Each(len(sheets), func(i int) { sheets[i].read() })
	if r.cells.Load() > limit.SheetCells { // which sheet ran into it is chance
		r.tooManyCells(r.At)
		return
	}
	for _, sheet := range sheets {
		if r.diags = append(r.diags, sheet.diags...); sheet.diags.HasErrors() {
			return
		}
		r.addGrid(sheet.table, sheet.rows)
	}
}

// openWorkbook returns nil after reporting why the data is none.
func (r *reader) openWorkbook(data []byte) *workbook {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		r.damaged()
		return nil
	}
	w := &workbook{reader: r, parts: map[string]*zip.File{}, links: map[string]string{}}
	var size uint64 // package zip refuses a part that is longer than it says
	for _, part := range archive.File {
		size += min(part.UncompressedSize64, 1<<40)
		w.parts[partKey(part.Name)] = part
	}
	if size > limit.SheetUnpackedBytes {
		r.diags.Add(tooLarge(r.name, r.At, limit.Exceeded("bytes once unpacked", int(size), limit.SheetUnpackedBytes)))
		return nil
	}
	if w.file, err = withoutCells(archive); err != nil {
		r.damaged()
		return nil
	}
	return w
}

func partKey(name string) string { return strings.ToLower(strings.ReplaceAll(name, `\`, "/")) }

// withoutCells opens all but the large parts, which excelize would unpack one by one and hold twice.
func withoutCells(archive *zip.Reader) (*excelize.File, error) {
	var rest bytes.Buffer
	packer := zip.NewWriter(&rest)
	for _, part := range archive.File {
		if key := partKey(part.Name); !strings.HasPrefix(key, "xl/worksheets/") && key != "xl/sharedstrings.xml" && !part.Mode().IsDir() {
			if err := packer.Copy(part); err != nil {
				return nil, err
			}
		}
	}
	if err := packer.Close(); err != nil {
		return nil, err
	}
	return excelize.OpenReader(&rest, excelize.Options{UnzipSizeLimit: limit.SheetUnpackedBytes, UnzipXMLSizeLimit: limit.SheetUnpackedBytes})
}

func (r *reader) damaged() {
	r.diags.Errorf(diag.BadSheet, r.At, "`%s` is not a workbook that can be read: it is empty, damaged, locked by a password or of another format", r.name).
		Hintf("open it in a spreadsheet and save it as .xlsx, without a password")
}

// take returns a part only once, so that many links to it cannot multiply the work.
func (w *workbook) take(name string) *zip.File {
	part := w.parts[partKey(name)]
	delete(w.parts, partKey(name))
	return part
}

func scanPart(part *zip.File) *xmlScanner {
	if part == nil {
		return &xmlScanner{err: errors.New("a part is missing")}
	}
	packed, err := part.Open()
	if err != nil {
		return &xmlScanner{err: err}
	}
	defer packed.Close()
	var text strings.Builder
	text.Grow(int(part.UncompressedSize64))
	_, err = io.Copy(&text, packed)
	return &xmlScanner{text: text.String(), err: err}
}

// readLinks finds the parts of the sheets, and reads the text that they share.
func (w *workbook) readLinks() error {
	links := scanPart(w.take("xl/_rels/workbook.xml.rels"))
	for links.next() {
		if links.name != "Relationship" || links.closing {
			continue
		}
		target, absolute := strings.CutPrefix(links.attribute("Target"), "/")
		if !absolute {
			target = path.Join("xl", target)
		}
		w.links[links.attribute("Id")] = target
		if path.Base(links.attribute("Type")) == "sharedStrings" {
			shared := scanPart(w.take(target))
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
