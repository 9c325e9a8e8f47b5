package table

import (
	"errors"
	"html"
	"regexp"
	"strconv"
	"strings"
)

// xmlScanner steps through the tags of a workbook's part. A large sheet has
// millions, and encoding/xml takes longer over them than the whole build does.
type xmlScanner struct {
	text string
	at   int
	err  error

	// The tag that next found.
	name           string // without its namespace prefix
	attributes     string
	closing, empty bool

	depth int
}

var errCutShort = errors.New("the XML is cut short")

// next moves to the next opening or closing tag.
func (x *xmlScanner) next() bool {
	for x.err == nil {
		start := strings.IndexByte(x.text[x.at:], '<')
		if start < 0 {
			if x.depth != 0 {
				x.err = errCutShort
			}
			break
		}
		x.at += start + 1
		switch rest := x.text[x.at:]; {
		case strings.HasPrefix(rest, "!--"):
			x.until("-->")
		case strings.HasPrefix(rest, "![CDATA["):
			x.until("]]>")
		case strings.HasPrefix(rest, "?"), strings.HasPrefix(rest, "!"):
			x.until(">")
		default:
			x.tag()
			return x.err == nil
		}
	}
	return false
}

func (x *xmlScanner) tag() {
	text, start := x.text, x.at
	if x.closing = start < len(text) && text[start] == '/'; x.closing {
		start++
	}
	end := start
	for ; end < len(text) && text[end] > ' ' && text[end] != '/' && text[end] != '>'; end++ {
		if text[end] == ':' {
			start = end + 1
		}
	}
	x.name, start = text[start:end], end
	for quote := byte(0); end < len(text) && (quote != 0 || text[end] != '>'); end++ {
		if text[end] == quote {
			quote = 0
		} else if quote == 0 && (text[end] == '"' || text[end] == '\'') {
			quote = text[end]
		}
	}
	if end == len(text) {
		x.err = errCutShort
		return
	}
	x.attributes, x.empty, x.at = text[start:end], text[end-1] == '/', end+1
	if x.closing {
		x.depth--
	} else if !x.empty {
		x.depth++
	}
}

// until returns the text before a mark, and moves past the mark.
func (x *xmlScanner) until(mark string) string {
	before, _, found := strings.Cut(x.text[x.at:], mark)
	if !found {
		x.err = errCutShort
		return ""
	}
	x.at += len(before) + len(mark)
	return before
}

// attribute returns the value of one of the tag's attributes, or "".
func (x *xmlScanner) attribute(name string) string {
	for rest := x.attributes; ; {
		open := 0
		for open < len(rest) && rest[open] != '"' && rest[open] != '\'' {
			open++
		}
		if open == len(rest) {
			return ""
		}
		end := open + 1 + strings.IndexByte(rest[open+1:], rest[open]) // tag saw it closed
		if attributeName(rest[:open]) == name {
			return html.UnescapeString(rest[open+1 : end])
		}
		rest = rest[end+1:]
	}
}

// attributeName trims what stands before a value, in less time than strings.Trim takes.
func attributeName(key string) string {
	for key != "" && key[0] <= ' ' {
		key = key[1:]
	}
	for key != "" && (key[len(key)-1] <= ' ' || key[len(key)-1] == '=') {
		key = key[:len(key)-1]
	}
	return key
}

// content returns the text that follows the tag.
func (x *xmlScanner) content() (text string) {
	for !x.empty && x.err == nil {
		if text += html.UnescapeString(x.until("<")); x.err != nil {
			break
		}
		if !strings.HasPrefix(x.text[x.at:], "![CDATA[") {
			x.at--
			break
		}
		x.at += len("![CDATA[")
		text += x.until("]]>")
	}
	return text
}

// richText joins the runs of a string element, without their phonetic guides.
func (x *xmlScanner) richText() string {
	var runs strings.Builder
	element, phonetic := x.name, false
	for open := !x.empty; open && x.next() && x.name != element; {
		if x.name == "rPh" {
			phonetic = !x.closing && !x.empty
		} else if x.name == "t" && !x.closing && !phonetic {
			runs.WriteString(x.content())
		}
	}
	return tidy(unescapeUnits(runs.String()))
}

var escapedUnit = regexp.MustCompile(`_x[0-9A-Fa-f]{4}_`)

// unescapeUnits reads `_x000D_`, which is how a workbook writes what XML cannot.
func unescapeUnits(text string) string {
	if !strings.Contains(text, "_x") {
		return text
	}
	return escapedUnit.ReplaceAllStringFunc(text, func(escape string) string {
		code, _ := strconv.ParseUint(escape[2:6], 16, 16)
		return string(rune(code))
	})
}
