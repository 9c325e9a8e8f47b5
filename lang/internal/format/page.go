package format

import "unicode/utf8"

// page gathers the lines of the result. It holds back the comments that end
// them, so that those on neighboring lines can be aligned.
type page struct {
	code  []byte // of all lines, run together
	lines []line
}

type line struct {
	end     int // in code
	indent  int
	width   int // in characters, with the indentation
	comment string
}

func (p *page) current() *line { return &p.lines[len(p.lines)-1] }

func (p *page) column() int { return p.current().width }

func (p *page) indent() int { return p.current().indent }

func (p *page) newLine(indent int, afterBlank bool) {
	if afterBlank {
		p.lines = append(p.lines, line{end: len(p.code)})
	}
	p.lines = append(p.lines, line{end: len(p.code), indent: indent, width: indent})
}

func (p *page) write(text string) {
	p.code = append(p.code, text...)
	l := p.current()
	l.end, l.width = len(p.code), l.width+utf8.RuneCountInString(text)
}

func (p *page) comment(text string) {
	if l := p.current(); l.width > l.indent {
		l.comment = text
	} else {
		p.write(text)
	}
}

func (p *page) bytes() []byte {
	const commentGap = 2
	out := make([]byte, 0, len(p.code)+4*len(p.lines))
	start, commentColumn := 0, 0
	for i, l := range p.lines {
		out = append(pad(out, l.indent), p.code[start:l.end]...)
		if l.comment == "" {
			commentColumn = 0
		} else {
			if commentColumn == 0 {
				commentColumn = widestCommented(p.lines[i:]) + commentGap
			}
			out = append(pad(out, commentColumn-l.width), l.comment...)
		}
		out, start = append(out, '\n'), l.end
	}
	return out
}

// widestCommented measures the run of commented lines that lines starts with.
func widestCommented(lines []line) int {
	widest := 0
	for _, l := range lines {
		if l.comment == "" {
			break
		}
		widest = max(widest, l.width)
	}
	return widest
}

func pad(out []byte, spaces int) []byte {
	for range spaces {
		out = append(out, ' ')
	}
	return out
}
