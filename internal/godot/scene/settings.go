package scene

import (
	"bufio"
	"strings"

	"gdgate/internal/sys/text"
)

// Setting is one entry of a file in the engine's settings format, such as project.godot.
type Setting struct {
	// Key has the section in front, as in application/config/name. Value is as written, less its comments.
	Key, Value string
	Line       int
}

type settingsReader struct {
	lexer
	source string
	unread *strings.Reader
}

// ReadSettings refuses what the engine would half read without stopping. It does not judge the values.
func ReadSettings(source string) (all []Setting, fault *Error) {
	source = strings.TrimPrefix(source, byteOrderMark)
	r := &settingsReader{source: source, unread: strings.NewReader(source)}
	r.lexer = lexer{in: bufio.NewReaderSize(r.unread, 256), line: 1}
	section := ""
	for r.fault == nil && r.skipSpace() != end {
		r.refuseConflict()
		line, _, _ := strings.Cut(source[r.offset():], "\n")
		name, _, isSection := strings.Cut(line, "]")
		key, _, assigns := strings.Cut(line, "=")
		switch {
		case line[0] == '#':
			r.skipPast('\n')
		case line[0] == '[' && isSection:
			section = name[1:] + "/"
			r.skipPast('\n')
		case assigns && key != "":
			setting := Setting{Key: section + strings.Trim(key, "\" \t"), Line: r.line}
			r.skipPast('=')
			setting.Value = r.rawValue(setting)
			all = append(all, setting)
		default:
			r.fail("is neither a [section] nor key=value; repair the line, or restore the file")
		}
	}
	return all, r.fault
}

func (r *settingsReader) offset() int { return len(r.source) - r.unread.Len() - r.in.Buffered() }

func (r *settingsReader) refuseConflict() {
	at := r.offset()
	startsLine := at == 0 || r.source[at-1] == '\n'
	if startsLine && text.IsConflictMarker(r.source[at:]) {
		r.fail("has a merge conflict; resolve it and run again")
	}
}

// rawValue follows a value across lines, for as long as a string or a bracket is open.
func (r *settingsReader) rawValue(setting Setting) string {
	var value strings.Builder
	from, depth := r.offset(), 0
	for r.fault == nil && r.peek() != end && (r.peek() != '\n' || depth > 0) {
		switch r.next() {
		case '"':
			r.text()
			if r.fault != nil {
				r.fault = neverClosed(setting)
			}
		case ';':
			value.WriteString(r.source[from : r.offset()-1])
			r.while(func(c byte) bool { return c != '\n' })
			from = r.offset()
		case '\n':
			r.refuseConflict()
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			depth--
		}
	}
	if r.fault == nil && depth > 0 {
		r.fault = neverClosed(setting)
	}
	return strings.TrimSpace(value.String() + r.source[from:r.offset()])
}

func neverClosed(setting Setting) *Error {
	return &Error{Line: setting.Line, Message: "the value of " + setting.Key + " is never closed; repair it, or restore the file"}
}
