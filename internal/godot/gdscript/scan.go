package gdscript

import (
	"strings"
	"unicode/utf8"
)

const (
	byteOrderMark = "\uFEFF"
	tabWidth      = 4
)

// scanner hands out one token at a time, so that no list of them is ever held. A copy of it is a bookmark.
type scanner struct {
	source   string
	start    int
	at       int
	indent   int32
	comments []Span
}

func newScanner(source string) scanner {
	start := len(source) - len(strings.TrimPrefix(source, byteOrderMark))
	return scanner{source: source, start: start, at: start}
}

func (s *scanner) next() (t token) {
	s.scan(&t)
	return t
}

func (s *scanner) scan(t *token) {
	*t = token{}
	s.skipSpace(t)
	t.start, t.indent = int32(s.at), s.indent
	rest := s.source[s.at:]
	if rest == "" {
		t.first, t.indent = true, -1
		return
	}
	var length int
	switch c := rest[0]; {
	case isQuote(rest):
		t.kind, length = stringAt(rest, 0)
	case (c == 'r' || c == '&' || c == '^' || c == '@') && isQuote(rest[1:]):
		t.kind, length = stringAt(rest, 1)
	case isDigit(c) || c == '.' && len(rest) > 1 && isDigit(rest[1]):
		t.kind, length = numberToken, numberLength(rest)
	case isLetter(c):
		t.kind, length = nameToken, nameLength(rest)
	case c == '@' && nameLength(rest[1:]) > 0:
		t.kind, length = annotationToken, 1+nameLength(rest[1:])
	default:
		t.kind, length = signToken, signLength(rest)
	}
	t.text = rest[:length]
	s.at += length
}

// skipSpace passes over blanks and comments, and notes in t what they say about its line.
func (s *scanner) skipSpace(t *token) {
	t.first = s.at == s.start
	opensLine, width := t.first, int32(0)
	for inComment := false; s.at < len(s.source); s.at++ {
		switch rest := s.source[s.at:]; rest[0] {
		case ' ':
			width++
		case '\t':
			width += tabWidth
		case '\r':
		case '\n':
			// A line of comment does not end a line that a backslash continues.
			t.first = t.first || !t.afterBackslash || !inComment
			opensLine, width, inComment = t.first, 0, false
		case '#':
			line, _, _ := strings.Cut(rest, "\n")
			s.comments = append(s.comments, Span{int32(s.at), int32(s.at + len(strings.TrimRight(line, "\r")))})
			s.at, inComment = s.at+len(line)-1, true
		default:
			if opensLine {
				s.indent = width
			}
			if rest[0] != '\\' || !strings.HasPrefix(rest, "\\\n") && !strings.HasPrefix(rest, "\\\r\n") {
				return
			}
			s.at += strings.IndexByte(rest, '\n')
			t.afterBackslash, opensLine = !t.first, false
		}
	}
}

func isQuote(text string) bool { return text != "" && (text[0] == '"' || text[0] == '\'') }
func isDigit(c byte) bool      { return c >= '0' && c <= '9' }

// isLetter takes all that is not ASCII for a letter, and leaves it to the engine to refuse some.
func isLetter(c byte) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' || c == '_' || c >= utf8.RuneSelf }

func quoteOf(text string) string {
	if len(text) >= 3 && text[1] == text[0] && text[2] == text[0] {
		return text[:3]
	}
	return text[:1]
}

// stringAt also fits raw strings, in which a backslash still keeps a quote from closing.
func stringAt(text string, prefix int) (kind tokenKind, length int) {
	quote := quoteOf(text[prefix:])
	for at := prefix + len(quote); at < len(text); at++ {
		if text[at] == '\\' {
			at++
		} else if text[at] == quote[0] && strings.HasPrefix(text[at:], quote) {
			return stringToken, at + len(quote)
		}
	}
	return openString, len(text)
}

var inName = func() (table [256]bool) {
	for c := range table {
		table[c] = isLetter(byte(c)) || isDigit(byte(c))
	}
	return table
}()

func nameLength(text string) int {
	at := 0
	for at < len(text) && inName[text[at]] {
		at++
	}
	return at
}

func numberLength(text string) int {
	const decimal = "0123456789_"
	past := func(at int, digits string) int {
		for at < len(text) && (isDigit(text[at]) || strings.IndexByte(digits, text[at]) >= 0) {
			at++
		}
		return at
	}
	if len(text) > 1 && text[0] == '0' && (text[1]|0x20 == 'x' || text[1]|0x20 == 'b') {
		return past(2, decimal+"abcdefABCDEF")
	}
	at := past(0, decimal)
	if strings.HasPrefix(text[at:], ".") && !strings.HasPrefix(text[at:], "..") {
		at = past(at+1, decimal)
	}
	if at+1 < len(text) && text[at]|0x20 == 'e' && strings.IndexByte(decimal+"+-", text[at+1]) >= 0 {
		at = past(at+2, decimal)
	}
	return at
}

func signLength(text string) int {
	switch text[:min(3, len(text))] {
	case "**=", "<<=", ">>=", "...":
		return 3
	}
	switch text[:min(2, len(text))] {
	case "**", "<<", ">>", "==", "!=", "<=", ">=", "&&", "||", "->", "..", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=":
		return 2
	}
	return 1
}
