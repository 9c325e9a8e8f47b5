package jsontext

import "strings"

// The text is valid JSON, so nothing here checks it or can run off its end.

func skipPunctuation(text string, at int) int {
	for text[at] <= ' ' || text[at] == ',' || text[at] == ':' {
		at++
	}
	return at
}

func endOfString(text string, at int) int {
	for at++; text[at] != '"'; at++ {
		if text[at] == '\\' {
			at++
		}
	}
	return at + 1
}

// endOfValue needs a value that is inside another.
func endOfValue(text string, at int) int {
	switch text[at] {
	case '"':
		return endOfString(text, at)
	case '[', '{':
		return endOfBrackets(text, at)
	}
	return at + strings.IndexAny(text[at:], ",]}"+space)
}

func endOfBrackets(text string, at int) int {
	for depth := 0; ; at++ {
		switch text[at] {
		case '"':
			at = endOfString(text, at) - 1
		case '[', '{':
			depth++
		case ']', '}':
			if depth--; depth == 0 {
				return at + 1
			}
		}
	}
}
