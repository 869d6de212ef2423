package scene

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strconv"
	"strings"
)

// end is what peek gives after the last byte.
const end = -1

type lexer struct {
	in      *bufio.Reader
	line    int
	fault   *Error
	readErr error
	held    []byte
}

func (l *lexer) fail(message string) {
	if l.fault == nil {
		l.fault = &Error{Line: l.line, Message: message}
	}
}

func (l *lexer) note(err error) {
	if !errors.Is(err, io.EOF) {
		l.readErr = err
	}
}

func (l *lexer) peek() int {
	next, err := l.in.Peek(1)
	if err != nil {
		l.note(err)
		return end
	}
	return int(next[0])
}

func (l *lexer) next() int {
	c, err := l.in.ReadByte()
	if err != nil {
		l.note(err)
		return end
	} else if c == '\n' {
		l.line++
	}
	return int(c)
}

// skipSpace also skips comments, and peeks at what follows.
func (l *lexer) skipSpace() int {
	for {
		switch c := l.peek(); {
		case c == ';':
			l.skipPast('\n')
		case c == end || c > ' ':
			return c
		default:
			l.next()
		}
	}
}

func (l *lexer) accept(c byte) bool {
	if l.fault != nil || l.skipSpace() != int(c) {
		return false
	}
	l.next()
	return true
}

func (l *lexer) expect(c byte) {
	if !l.accept(c) {
		l.fail(strconv.QuoteRune(rune(c)) + " is missing")
	}
}

// skipPast keeps nothing, and is false if the file ends first.
func (l *lexer) skipPast(c byte) bool {
	for {
		chunk, err := l.in.ReadSlice(c)
		if l.line += bytes.Count(chunk, []byte{'\n'}); !errors.Is(err, bufio.ErrBufferFull) {
			if err != nil {
				l.note(err)
			}
			return err == nil
		}
	}
}

func (l *lexer) while(wanted func(byte) bool) string {
	l.held = l.held[:0]
	for c := l.peek(); c != end && wanted(byte(c)); c = l.peek() {
		l.held = append(l.held, byte(l.next()))
	}
	return string(l.held)
}

func (l *lexer) word() string {
	l.skipSpace()
	word := l.while(func(c byte) bool { return c > ' ' && strings.IndexByte(`[](){},:="<>|;`, c) < 0 })
	if word == "" {
		l.fail("a name or a value is missing")
	}
	return word
}

// text reads on from an opening quote.
func (l *lexer) text() string {
	start := l.line
	for l.held = l.held[:0]; ; {
		switch c := l.next(); c {
		case end:
			l.fault = &Error{Line: start, Message: "a string is never closed"}
			return ""
		case '"':
			return string(l.held)
		case '\\':
			l.escape()
		default:
			l.held = append(l.held, byte(c))
		}
	}
}

func (l *lexer) escape() {
	c := byte(l.next())
	if at := strings.IndexByte("btnfr", c); at >= 0 {
		c = "\b\t\n\f\r"[at]
	} else if c == 'u' || c == 'U' {
		digits, _ := l.in.Peek(map[byte]int{'u': 4, 'U': 6}[c])
		if code, err := strconv.ParseUint(string(digits), 16, 32); err == nil {
			_, _ = l.in.Discard(len(digits))
			l.held = append(l.held, string(rune(code))...)
			return
		}
	}
	l.held = append(l.held, c)
}
