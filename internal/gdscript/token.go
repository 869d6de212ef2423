// Package gdscript reads GDScript source. It has the one tokenizer that every feature shares.
package gdscript

import (
	"slices"
	"strconv"
	"strings"
)

// Kind is the class of a token.
type Kind int

// The kinds of token.
const (
	Name Kind = iota + 1 // an identifier or a keyword
	Number
	String // in any quotes, with any of the prefixes r, & and ^
	Annotation
	NodePath // $Path/To/Node or %Unique
	Operator // also brackets and punctuation
	Comment
	Newline // the end of a logical line: not inside brackets, not after a backslash
)

// Token is a piece of the source. Text is exactly source[Offset:Offset+len(Text)].
type Token struct {
	Kind   Kind
	Text   string
	Offset int
	// Line counts from 1; Column counts bytes from 0.
	Line, Column int
}

// Is reports whether the token is the given name or operator.
func (t Token) Is(text string) bool {
	return t.Text == text && (t.Kind == Name || t.Kind == Operator)
}

// Nesting is 1 for an opening bracket of any kind, -1 for a closing one, and else 0.
func (t Token) Nesting() int {
	switch {
	case t.Is("(") || t.Is("[") || t.Is("{"):
		return 1
	case t.Is(")") || t.Is("]") || t.Is("}"):
		return -1
	}
	return 0
}

// beforeOperand is the keywords after which a value begins.
var beforeOperand = strings.Fields("return if elif else while in and or not await match when")

// EndsOperand reports whether a sign that follows the token would join two values.
func (t Token) EndsOperand() bool {
	if t.Kind == Name {
		return !slices.Contains(beforeOperand, t.Text)
	}
	return t.Kind == Number || t.Kind == String || t.Kind == NodePath || t.Nesting() < 0
}

// Value returns what a String token stands for, with its escapes resolved.
func (t Token) Value() string {
	if t.Kind != String {
		return ""
	}
	text := strings.TrimLeft(t.Text, "r&^")
	quote := quoteOf(text)
	body := strings.TrimSuffix(text[len(quote):], quote)
	if t.Text[0] == 'r' || !strings.Contains(body, `\`) {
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

// At returns the token at index, or the zero Token outside the list.
func At(code []Token, index int) Token {
	if index < 0 || index >= len(code) {
		return Token{}
	}
	return code[index]
}
