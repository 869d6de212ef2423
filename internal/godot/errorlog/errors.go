// Package errorlog finds the engine's errors in its output, and knows what they mean. It is pure: no files, processes or clock.
package errorlog

import (
	"regexp"
	"strconv"
	"strings"

	"gdgate/internal/sys/text"
)

// Kind is the label that the engine puts before a report.
type Kind int

// The kinds of report.
const (
	ScriptError Kind = iota + 1
	ShaderError
	EngineError
	Warning
)

const (
	scriptErrorMarker = "SCRIPT ERROR:"
	maxMessage        = 2000
	maxFrames         = 32
	// maxBodyLines is how far below its first line a message's "at:" line is looked for.
	maxBodyLines = 8
)

// Frame is a place in the code. File is as the engine printed it, such as res://a.gd.
type Frame struct {
	Function string
	File     string
	Line     int
}

// Error is one report of the engine.
type Error struct {
	Kind    Kind
	Message string
	At      Frame
	// Backtrace has the most recent call first. Engines before 4.5 print none.
	Backtrace []Frame
}

// Where returns the innermost place in the project, or the zero Frame.
func (e Error) Where() Frame {
	for _, frame := range append([]Frame{e.At}, e.Backtrace...) {
		if strings.HasPrefix(frame.File, "res://") {
			return frame
		}
	}
	return Frame{}
}

// Pushed reports whether a script chose the message, as with push_error, rather than the engine.
func (e Error) Pushed() bool {
	return e.At.File == "" || strings.HasPrefix(e.At.Function, "push_") || strings.HasSuffix(e.At.File, "gdscript_functions.cpp")
}

var (
	atLine    = regexp.MustCompile(`^\s+at: (?:(.*?) )?\((.*):(\d+)\)(?: - .*)?$`)
	oldAtLine = regexp.MustCompile(`^\s+At: ()(.*):(\d+)\.?$`)
	frameLine = regexp.MustCompile(`^\s+\[\d+\] (.*?) \((.*):(\d+)\)$`)
	labels    = []struct {
		prefix string
		kind   Kind
	}{{"ERROR:", EngineError}, {"SHADER ERROR:", ShaderError}, {"WARNING:", Warning}}
)

// Stream is a writer that sorts one output stream into errors and ordinary lines.
type Stream struct {
	*text.Lines
	onLine  func(raw string, start bool)
	onError func(Error)
	open    *Error
	body    int
}

// NewStream reports each error once its location has been read, and every other line as it comes.
func NewStream(onLine func(raw string, start bool), onError func(Error)) *Stream {
	s := &Stream{onLine: onLine, onError: onError}
	s.Lines = text.NewLines(s.read)
	return s
}

// Open returns the error whose lines are still being read, if any.
func (s *Stream) Open() (Error, bool) {
	if s.open == nil {
		return Error{}, false
	}
	return *s.open, true
}

// Flush reports whatever is still held.
func (s *Stream) Flush() {
	s.Lines.Flush()
	s.closeError()
}

func (s *Stream) read(raw string, start bool) {
	if before, found, ok := header(raw); ok {
		s.closeError()
		if before != "" {
			s.onLine(before, start)
		}
		s.open, s.body = &found, 0
		return
	}
	if s.open != nil && start && s.locate(raw) {
		return
	}
	if s.open != nil && start {
		if s.body++; s.open.At != (Frame{}) || s.body > maxBodyLines {
			s.closeError()
		}
	}
	s.onLine(raw, start)
}

// header finds the first line of a report. What was printed without a line end may stand before it.
func header(raw string) (before string, found Error, ok bool) {
	if at := strings.Index(raw, scriptErrorMarker); at >= 0 {
		before = strings.TrimSuffix(raw[:at], "USER ")
		return before, newError(ScriptError, raw[at+len(scriptErrorMarker):]), true
	}
	bare := strings.TrimPrefix(raw, "USER ")
	for _, label := range labels {
		if message, has := strings.CutPrefix(bare, label.prefix); has {
			return "", newError(label.kind, message), true
		}
	}
	if before, message, has := strings.Cut(raw, "ERROR: "); has && MeansCodeDidNotRun(message) {
		return before, newError(EngineError, message), true
	}
	return "", Error{}, false
}

func newError(kind Kind, message string) Error {
	return Error{Kind: kind, Message: text.Shorten(strings.TrimSpace(message), maxMessage)}
}

// locate takes in a line that says where the open error happened.
func (s *Stream) locate(raw string) bool {
	if !strings.HasPrefix(raw, " ") && !strings.HasPrefix(raw, "\t") {
		return false
	}
	if strings.HasSuffix(raw, " backtrace (most recent call first):") {
		return true
	}
	if frame, ok := parseFrame(frameLine, raw); ok {
		s.open.addFrame(frame)
		return true
	}
	if s.open.At != (Frame{}) {
		return false
	}
	frame, ok := parseFrame(atLine, raw)
	if !ok {
		frame, ok = parseFrame(oldAtLine, raw)
	}
	s.open.At = frame
	return ok
}

func parseFrame(pattern *regexp.Regexp, raw string) (Frame, bool) {
	parts := pattern.FindStringSubmatch(raw)
	if parts == nil {
		return Frame{}, false
	}
	line, _ := strconv.Atoi(parts[3])
	return Frame{Function: text.Shorten(parts[1], maxMessage), File: text.Shorten(parts[2], maxMessage), Line: line}, true
}

func (s *Stream) closeError() {
	if s.open != nil {
		found := *s.open
		s.open = nil
		s.onError(found)
	}
}
