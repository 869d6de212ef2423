package gdscript

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

var operators = []string{
	"**=", "<<=", ">>=", "...", "**", "<<", ">>", "==", "!=", "<=", ">=", "&&", "||", "->", ":=", "..",
	"+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=",
}

type scanner struct {
	source          string
	at              int
	line, lineStart int
	depth           int
	tokens          []Token
}

// Tokenize splits source into tokens. It accepts anything: judging syntax is the engine's job.
func Tokenize(source string) []Token {
	s := scanner{source: source, line: 1, tokens: make([]Token, 0, len(source)/4)}
	if strings.HasPrefix(source, "\uFEFF") {
		s.at, s.lineStart = len("\uFEFF"), len("\uFEFF")
	}
	for s.at < len(source) {
		s.step()
	}
	return s.tokens
}

// Code returns the tokens without comments.
func Code(tokens []Token) []Token {
	code := make([]Token, 0, len(tokens))
	for _, token := range tokens {
		if token.Kind != Comment {
			code = append(code, token)
		}
	}
	return code
}

func (s *scanner) step() {
	rest := s.source[s.at:]
	switch c := rest[0]; {
	case c == ' ' || c == '\t' || c == '\r':
		s.at++
	case c == '\n' && s.depth == 0:
		s.emit(Newline, 1)
	case c == '\n':
		s.advance(1)
	case strings.HasPrefix(rest, "\\\n") || strings.HasPrefix(rest, "\\\r\n"):
		s.advance(strings.IndexByte(rest, '\n') + 1)
	case c == '#':
		line, _, _ := strings.Cut(rest, "\n")
		s.emit(Comment, len(strings.TrimRight(line, "\r")))
	case isQuote(rest):
		s.emit(String, stringLength(rest))
	case strings.IndexByte("r&^", c) >= 0 && isQuote(rest[1:]):
		s.emit(String, 1+stringLength(rest[1:]))
	case isDigit(rest) || c == '.' && isDigit(rest[1:]):
		s.emit(Number, numberLength(rest))
	case nameLength(rest) > 0:
		s.emit(Name, nameLength(rest))
	case c == '@' && nameLength(rest[1:]) > 0:
		s.emit(Annotation, 1+nameLength(rest[1:]))
	case c == '$' || c == '%' && nameLength(rest[1:]) > 0 && !At(s.tokens, len(s.tokens)-1).EndsOperand():
		s.emit(NodePath, nodePathLength(rest))
	default:
		s.operator(rest)
	}
}

func (s *scanner) operator(rest string) {
	switch rest[0] {
	case '(', '[', '{':
		s.depth++
	case ')', ']', '}':
		s.depth = max(0, s.depth-1)
	default:
		for _, operator := range operators {
			if strings.HasPrefix(rest, operator) {
				s.emit(Operator, len(operator))
				return
			}
		}
	}
	_, size := utf8.DecodeRuneInString(rest)
	s.emit(Operator, size)
}

func (s *scanner) emit(kind Kind, length int) {
	s.tokens = append(s.tokens, Token{kind, s.source[s.at : s.at+length], s.at, s.line, s.at - s.lineStart})
	s.advance(length)
}

func (s *scanner) advance(length int) {
	text := s.source[s.at : s.at+length]
	if last := strings.LastIndexByte(text, '\n'); last >= 0 {
		s.line += strings.Count(text, "\n")
		s.lineStart = s.at + last + 1
	}
	s.at += length
}

func isQuote(text string) bool { return text != "" && (text[0] == '"' || text[0] == '\'') }
func isDigit(text string) bool { return text != "" && text[0] >= '0' && text[0] <= '9' }

func quoteOf(text string) string {
	if len(text) >= 3 && text[1] == text[0] && text[2] == text[0] {
		return text[:3]
	}
	return text[:1]
}

// stringLength also fits raw strings, in which a backslash still keeps a quote from closing.
func stringLength(text string) int {
	quote := quoteOf(text)
	for at := len(quote); at < len(text); at++ {
		if text[at] == '\\' {
			at++
		} else if strings.HasPrefix(text[at:], quote) {
			return at + len(quote)
		}
	}
	return len(text)
}

func nameLength(text string) int {
	for at, r := range text {
		if r != '_' && !unicode.IsLetter(r) && (at == 0 || !unicode.IsDigit(r) && !unicode.IsMark(r)) {
			return at
		}
	}
	return len(text)
}

func numberLength(text string) int {
	hex := strings.HasPrefix(text, "0x")
	for at := 1; at < len(text); at++ {
		rest := text[at:]
		switch c := text[at]; {
		case isDigit(rest), c < utf8.RuneSelf && nameLength(rest[:1]) > 0:
		case c == '.' && !strings.HasPrefix(rest, "..") && !strings.Contains(text[:at], "."):
		case (c == '-' || c == '+') && !hex && text[at-1]|0x20 == 'e':
		default:
			return at
		}
	}
	return len(text)
}

func nodePathLength(text string) int {
	if isQuote(text[1:]) {
		return 1 + stringLength(text[1:])
	}
	at := 1
	for {
		step := len(text[at:]) - len(strings.TrimLeft(text[at:], "/%"))
		name := nameLength(text[at+step:])
		if name == 0 {
			return at
		}
		at += step + name
	}
}
