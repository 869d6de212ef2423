// Package jsontext finds the first fault in JSON text, as the engine's parser would.
//
// That parser takes more than the standard does: a comma after the last entry, a line break in a string, and numbers such as 01 and 1.
package jsontext

import (
	"encoding/json"
	"regexp"
	"strings"
)

// Fault is where the engine stops reading.
type Fault struct {
	// Offset is that of the byte that cannot be read, or the length of the text.
	Offset  int
	Message string
	// FollowsValue means that the text is one whole value, and then more.
	FollowsValue bool
}

// maxDepth ends the reading, with no fault, well before the stack does.
const maxDepth = 1000

var (
	scalar = regexp.MustCompile(`^(?:(?:true|false|null)\b|(?:-?\d+\.?\d*|-\.\d+)(?:[eE][+-]?\d+)?)`)
	escape = regexp.MustCompile(`^\\(?:["\\/bfnrt]|u[[:xdigit:]]{4})`)
)

type reader struct {
	text string
	at   int
	// takesAnyEscape is true of Godot 3.
	takesAnyEscape, isTooDeep bool
}

// Check returns nil for text that an engine of that major version reads.
func Check(text string, major int) *Fault {
	if json.Valid([]byte(text)) {
		return nil
	}
	r := &reader{text: text, takesAnyEscape: major == 3}
	r.take("\uFEFF")
	wanted := r.value(0)
	r.skipSpace()
	if wanted == "" && r.at < len(text) {
		return &Fault{Offset: r.at, Message: "expected the end of the file", FollowsValue: true}
	}
	if wanted == "" || r.isTooDeep {
		return nil
	}
	return &Fault{Offset: r.at, Message: "expected " + wanted}
}

func (r *reader) skipSpace() {
	for r.at < len(r.text) && r.text[r.at] <= ' ' {
		r.at++
	}
}

func (r *reader) take(token string) bool {
	r.skipSpace()
	found := strings.HasPrefix(r.text[r.at:], token)
	if found {
		r.at += len(token)
	}
	return found
}

// value reads one value. Like the functions below, it returns what it wanted and did not find, or "".
func (r *reader) value(depth int) (wanted string) {
	switch {
	case depth > maxDepth:
		r.isTooDeep = true
		return "less depth"
	case r.take(`"`):
		return r.restOfString()
	case r.take("["):
		return r.entries("]", func() string { return r.value(depth + 1) })
	case r.take("{"):
		return r.entries("}", func() string { return r.pair(depth + 1) })
	}
	length := len(scalar.FindString(r.text[r.at:]))
	if length == 0 {
		return "a value"
	}
	r.at += length
	return ""
}

func (r *reader) entries(closer string, entry func() string) (wanted string) {
	for !r.take(closer) {
		if wanted := entry(); wanted != "" {
			return wanted
		}
		if r.take(closer) {
			break
		}
		if !r.take(",") {
			return "a comma or " + closer
		}
	}
	return ""
}

func (r *reader) pair(depth int) (wanted string) {
	if !r.take(`"`) {
		return "a key in double quotes"
	}
	if wanted := r.restOfString(); wanted != "" {
		return wanted
	}
	if !r.take(":") {
		return "a colon"
	}
	return r.value(depth)
}

func (r *reader) restOfString() (wanted string) {
	for ; r.at < len(r.text); r.at++ {
		switch r.text[r.at] {
		case '"':
			r.at++
			return ""
		case '\\':
			if !r.takesAnyEscape && !escape.MatchString(r.text[r.at:]) {
				return `an escape such as \n or \\`
			}
			r.at++
		}
	}
	r.at = len(r.text)
	return "a closing quote"
}
