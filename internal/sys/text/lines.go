// Package text turns the raw bytes of a process into lines, in bounded memory, and makes text safe to show.
// It is pure: no files, processes or clock.
package text

import (
	"bytes"
	"regexp"
	"strings"
)

const (
	// maxPiece is the longest run of a line that is held at once.
	maxPiece = 16 << 10
	// carry is how much of a long line goes on to its next piece, so that no error's text is split.
	carry = 1 << 10
)

// Lines is a writer that reports each line, without colour codes. A very long line comes in
// pieces, cut at places that do not depend on how the bytes were written.
type Lines struct {
	emit    func(text string, start bool)
	held    []byte
	midLine bool
}

// NewLines calls emit for each line; start is false for the later pieces of a long one.
func NewLines(emit func(text string, start bool)) *Lines {
	return &Lines{emit: emit}
}

// Write never fails.
func (l *Lines) Write(data []byte) (int, error) {
	for rest := data; len(rest) > 0; {
		window := rest[:min(len(rest), maxPiece-len(l.held))]
		end := bytes.IndexByte(window, '\n')
		if end < 0 {
			l.held = append(l.held, window...)
			rest = rest[len(window):]
			if len(l.held) == maxPiece {
				l.cut()
			}
			continue
		}
		l.held = append(l.held, window[:end]...)
		rest = rest[end+1:]
		l.endLine()
	}
	return len(data), nil
}

// Flush reports a last line that has no line end.
func (l *Lines) Flush() {
	if len(l.held) > 0 {
		l.endLine()
	}
}

func (l *Lines) endLine() {
	l.send(bytes.TrimRight(l.held, "\r"))
	l.held, l.midLine = l.held[:0], false
}

func (l *Lines) cut() {
	at := maxPiece - carry
	const reach = 64 // longer than the error marker with colour codes in it
	if marker := bytes.Index(l.held[at-reach:at], []byte("SCRIPT")); marker >= 0 {
		at += marker - reach
	} else {
		for back := 1; back < len("SCRIPT"); back++ {
			if bytes.HasPrefix(l.held[at-back:], []byte("SCRIPT")) {
				at -= back
				break
			}
		}
	}
	l.send(l.held[:at])
	l.held, l.midLine = append(l.held[:0], l.held[at:]...), true
}

// send treats a bare carriage return as a line end, as a terminal shows it.
func (l *Lines) send(piece []byte) {
	start := !l.midLine
	for part := range strings.SplitSeq(stripEscapes(string(piece)), "\r") {
		l.emit(part, start)
		start = true
	}
}

var escapes = regexp.MustCompile(`\x1b\[[0-9;?]*[A-Za-z]|\x1b\]8;[^\x07\x1b\s]*(?:\x07|\x1b\\)`)

func stripEscapes(text string) string {
	if strings.IndexByte(text, 0x1b) < 0 {
		return text
	}
	return escapes.ReplaceAllString(text, "")
}
