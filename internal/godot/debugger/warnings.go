package debugger

import (
	"bytes"
	"io"
	"regexp"
)

var (
	warningStart = []byte("WARNING: ")
	ofTheParser  = regexp.MustCompile(`^\s+at: GDScript::reload \(`)
	backtrace    = regexp.MustCompile(`^\s+(?:GDScript backtrace \(|\[\d+\] )`)
)

// warningFilter takes GDScript's own warnings, such as that of an unused variable, out of standard
// error. The engine prints them only when a debugger is attached.
type warningFilter struct {
	out io.Writer
	// warning is a line whose origin the next one tells, and partial the start of that next one.
	warning, partial []byte
	dropping         bool
}

func (w *warningFilter) Write(data []byte) (int, error) {
	var passed []byte
	text := append(w.partial, data...) //nolint:gocritic // partial is set anew below
	w.partial = nil
	for line := range bytes.Lines(text) {
		switch {
		case !bytes.HasSuffix(line, []byte("\n")) && len(line) < longestPhrase:
			w.partial = bytes.Clone(line)
		case w.warning != nil && ofTheParser.Match(line):
			w.warning, w.dropping = nil, true
		case w.dropping && backtrace.Match(line):
		case bytes.HasPrefix(line, warningStart):
			passed, w.warning, w.dropping = append(passed, w.warning...), bytes.Clone(line), false
		default:
			passed, w.warning, w.dropping = append(append(passed, w.warning...), line...), nil, false
		}
	}
	_, _ = w.out.Write(passed)
	return len(data), nil
}

func (w *warningFilter) flush() {
	_, _ = w.out.Write(append(w.warning, w.partial...))
}
