package table

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"
)

// numberFormat is what the way a workbook shows a number adds to its meaning.
type numberFormat struct {
	date    bool
	percent bool
	unit    string // the literal text of a format such as `0.00 "gp"`
}

// number returns the cell for a stored number.
func (s *worksheet) number(stored, style string) Cell {
	format, known := s.formats[style]
	if !known {
		format = s.of.format(style)
		s.formats[style] = format
	}
	value, err := strconv.ParseFloat(stored, 64)
	if err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
		return Cell{Text: stored}
	}
	if format.date {
		properties := s.of.file.WorkBook.WorkbookPr
		if date, err := excelize.ExcelDateToTime(value, properties != nil && properties.Date1904); err == nil {
			return Cell{Text: strings.TrimSuffix(date.Format(time.DateTime), " 00:00:00"), Form: Date}
		}
	}
	// A spreadsheet shows 15 digits and stores 17, where 0.1+0.2 has its error.
	const shownDigits = 15
	if format.percent { // or a header's `(%)` would divide it again
		value *= 100
	}
	if format.percent || len(stored) > shownDigits || strings.Contains(stored, "e") || strings.Contains(stored, "E") {
		value, _ = strconv.ParseFloat(strconv.FormatFloat(value, 'g', shownDigits, 64), 64)
		stored = strconv.FormatFloat(value, 'f', -1, 64)
	}
	if format.percent {
		stored += "%"
	} else if format.unit != "" {
		stored += " " + format.unit
	}
	return Cell{Text: stored, Form: Number}
}

// formatLiteral matches what a format code shows as it is, and its directives in brackets.
var formatLiteral = regexp.MustCompile(`"([^"]*)"|\\(.)|\[\$([^\]-]*)[^\]]*\]|(\p{Sc})|\[[^\]]*\]|[_*].|(?i:general)`)

func (w *workbook) format(attribute string) numberFormat {
	index, _ := strconv.Atoi(attribute) // a cell without a style has the first
	style, err := w.file.GetStyle(index)
	if err != nil {
		return numberFormat{}
	}
	if style.CustomNumFmt == nil {
		// The formats of percentages, dates and times that ECMA-376 builds in, the East Asian ones included.
		id := style.NumFmt
		return numberFormat{percent: id == 9 || id == 10, date: 14 <= id && id <= 22 || 27 <= id && id <= 36 || 45 <= id && id <= 47 || 50 <= id && id <= 58}
	}
	code, _, _ := strings.Cut(*style.CustomNumFmt, ";")
	directives := formatLiteral.ReplaceAllString(code, "")
	if strings.ContainsAny(directives, "dmyhDMYH") {
		return numberFormat{date: true}
	}
	literal := ""
	for _, match := range formatLiteral.FindAllStringSubmatch(code, -1) {
		literal += strings.Join(match[1:], "")
	}
	return numberFormat{percent: strings.Contains(directives, "%"), unit: strings.Trim(tidy(literal), "+-() ")}
}
