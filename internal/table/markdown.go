package table

import (
	"regexp"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	gfm "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/gearc-dev/gearc/internal/diag"
	"github.com/gearc-dev/gearc/internal/source"
)

var (
	frontMatter = regexp.MustCompile(`^---[ \t\r]*\n(?:[^|\n]*\n)*?---[ \t\r]*\n`)
	lineBreak   = regexp.MustCompile(`(?i)^<br\s*/?>$`)
	product     = regexp.MustCompile(`[[:alnum:])]\*\d|\d\*[[:alpha:](]|\)\*\(`)
)

// times stands in for the `*` of a product, or Markdown would find emphasis in `1d6*2+1d4*2`.
const times = "\x1a"

// markdown reads each pipe table of a page, and names it after the heading above it.
func (r *reader) markdown(file *source.File) {
	page := []byte(file.Text)
	for i, b := range page { // edits keep the length, so that offsets hold
		if b == '\r' && (i+1 == len(page) || page[i+1] != '\n') {
			page[i] = '\n'
		}
		if b == '*' && 0 < i && i+1 < len(page) && product.Match(page[i-1:i+2]) {
			page[i] = times[0]
		}
	}
	for i := range len(frontMatter.Find(page)) {
		page[i] = '\n'
	}
	heading := ""
	document := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(page))
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) { // fails only if this function does
		switch node := node.(type) {
		case *ast.Heading:
			heading = plainText(node, page)
		case *ast.Paragraph:
			if entering && r.Sheet == "" {
				r.checkParagraph(node, file)
			}
		case *gfm.Table:
			if entering && r.wants(heading) && !r.markdownTable(&Table{Name: heading, File: file}, node, page) {
				return ast.WalkStop, nil
			}
		default:
			return ast.WalkContinue, nil
		}
		return ast.WalkSkipChildren, nil
	})
}

// checkParagraph reports rows that Markdown reads as prose, as it does those after a blank line.
func (r *reader) checkParagraph(paragraph *ast.Paragraph, file *source.File) {
	for _, line := range paragraph.Lines().Sliced(0, paragraph.Lines().Len()) {
		row := strings.TrimSpace(file.Text[line.Start:line.Stop])
		if strings.HasPrefix(row, "|") && strings.Count(row, "|") > 1 {
			r.diags.Errorf(diag.BadRow, file.Span(line.Start, line.Start+len(row)), "this looks like a row, but it is in no table").
				Hintf("a table has no blank lines, and under its header a line like `|---|---|` with as many cells")
			return
		}
	}
}

func (r *reader) markdownTable(t *Table, node *gfm.Table, page []byte) bool {
	var rows []Row
	for line := node.FirstChild(); line != nil; line = line.NextSibling() {
		row := markdownRow(line, page)
		if !r.spend(len(row.Cells), len(row.Cells), t.RowSpan(&row)) {
			return false
		}
		if row.filled() > 0 {
			rows = append(rows, row)
		}
	}
	if len(rows) > 0 {
		t.setHeader(&rows[0])
		r.addRows(t, &rows[0], rows[1:])
	}
	return true
}

func markdownRow(line ast.Node, page []byte) (row Row) {
	for cell := line.FirstChild(); cell != nil && cell.Lines().Len() > 0; cell = cell.NextSibling() {
		at := cell.Lines().At(0)
		row.Cells = append(row.Cells, Cell{Text: plainText(cell, page), Start: int32(at.Start), End: int32(at.Stop)})
		row.Start, row.End = row.Cells[0].Start, int32(at.Stop)
	}
	// goldmark drops the cells beyond the header's width without a word.
	end := int(row.End)
	for len(row.Cells) > 0 && end < len(page) && page[end] != '\n' {
		end++
	}
	rest := string(page[row.End:end])
	if extra := strings.Trim(rest, "| \t\r"); extra != "" {
		start := row.End + int32(strings.Index(rest, extra))
		row.End = start + int32(len(extra))
		row.Cells = append(row.Cells, Cell{Text: extra, Start: start, End: row.End})
	}
	return row
}

// plainText is what a reader sees of a cell or a heading: no emphasis, no link targets.
func plainText(node ast.Node, page []byte) string {
	return tidy(strings.ReplaceAll(string(appendPlain(nil, node, page)), times, "*"))
}

func appendPlain(out []byte, parent ast.Node, page []byte) []byte {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		switch node := node.(type) {
		case *ast.Text:
			words := node.Segment.Value(page)
			if !node.IsRaw() {
				words = util.UnescapePunctuations(util.ResolveEntityNames(util.ResolveNumericReferences(words)))
			}
			out = append(out, words...)
		case *ast.AutoLink:
			out = append(out, node.Label(page)...)
		case *ast.RawHTML:
			if tag := node.Segments.Value(page); lineBreak.Match(tag) {
				out = append(out, '\n')
			} else {
				out = append(out, tag...)
			}
		default:
			out = appendPlain(out, node, page)
		}
	}
	return out
}
