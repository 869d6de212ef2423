package gdscript

import (
	"strconv"
	"strings"
)

type tokenKind uint8

const (
	endToken  tokenKind = iota
	nameToken           // an identifier or a keyword
	numberToken
	stringToken // in any quotes, with any of the prefixes r, &, ^ and @
	openString  // one that is never closed
	annotationToken
	signToken // an operator, a bracket or punctuation
)

// token carries its own layout. Whether a line break counts is for the parser to say: it does not
// inside brackets, but does again in a lambda inside them.
type token struct {
	text string
	// indent is that of the token's line.
	start, indent int32
	kind          tokenKind
	// first is set on the first token of a line that does not continue the one above.
	first bool
	// afterBackslash with first means that blank lines follow a backslash. Godot 4 reads on over them, and Godot 3 does not.
	afterBackslash bool
}

func (t token) span() Span { return Span{t.start, t.start + int32(len(t.text))} }

// isReserved has only the words that neither Godot 3 nor Godot 4 takes for a name.
func isReserved(word string) bool {
	switch word {
	case "if", "elif", "else", "for", "while", "break", "continue", "pass", "return", "class", "class_name", "extends",
		"is", "in", "as", "func", "var", "const", "enum", "signal", "static", "and", "or", "not":
		return true
	}
	return false
}

// IsKeyword reports whether a word can be part of the grammar, where the tree has no Ident for it.
func IsKeyword(word string) bool {
	return isReserved(word) || isModifier(word) || word == "await" || word == "breakpoint" || word == "match" || word == "when" || word == "setget"
}

// Occurrences finds each place where a name or keyword is written, outside comments and strings.
func (f *File) Occurrences(word string) []Span {
	var found []Span
	s := newScanner(f.Source)
	for t := s.next(); t.kind != endToken; t = s.next() {
		if t.text == word {
			found = append(found, t.span())
		}
	}
	return found
}

func unquote(literal string) string {
	text := literal
	if !isQuote(text) {
		text = text[1:]
	}
	quote := quoteOf(text)
	body := strings.TrimSuffix(text[len(quote):], quote)
	if literal[0] == 'r' || !strings.Contains(body, `\`) {
		return body
	}
	var value strings.Builder
	for {
		plain, rest, found := strings.Cut(body, `\`)
		value.WriteString(plain)
		if !found || rest == "" {
			return value.String()
		}
		resolved, length := unescape(rest)
		value.WriteString(resolved)
		body = rest[length:]
	}
}

func unescape(text string) (resolved string, length int) {
	if width := map[byte]int{'u': 4, 'U': 6}[text[0]]; width > 0 && len(text) > width {
		if code, err := strconv.ParseInt(text[1:1+width], 16, 32); err == nil {
			return string(rune(code)), 1 + width
		}
	}
	if at := strings.IndexByte("abfnrtv", text[0]); at >= 0 {
		return "\a\b\f\n\r\t\v"[at : at+1], 1
	}
	if strings.HasPrefix(text, "\r\n") {
		return "", 2
	}
	if text[0] == '\n' {
		return "", 1
	}
	return text[:1], 1
}
