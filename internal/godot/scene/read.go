package scene

import (
	"bufio"
	"io"
	"strings"
)

// Read takes the file as a stream, because a scene with baked data can be very large. Its error is only that of reading.
func Read(from io.Reader) (*File, error) {
	r := &reader{lexer: lexer{in: bufio.NewReader(from), line: 1}, file: &File{external: map[string]*Section{}, internal: map[string]*Section{}}}
	if mark, _ := r.in.Peek(len(byteOrderMark)); string(mark) == byteOrderMark {
		_, _ = r.in.Discard(len(mark))
	}
	for r.skipSpace() != end {
		if r.entry(); r.fault != nil {
			r.recover()
		}
	}
	return r.file, r.readErr
}

// ParseValue reads one value, as project.godot and .import files hold them too. What does not parse is the zero Value.
func ParseValue(text string) Value {
	r := &reader{lexer: lexer{in: bufio.NewReaderSize(strings.NewReader(text), 64), line: 1}}
	if value := r.value(0); r.fault == nil {
		return value
	}
	return Value{}
}

const byteOrderMark = "\uFEFF"

type reader struct {
	lexer
	file    *File
	section *Section
	// inHeader means that the few numbers of a packed array are the ids of nodes, and are kept.
	inHeader bool
}

func (r *reader) entry() {
	if r.accept('[') {
		r.header()
		return
	}
	line := r.line
	key := r.key()
	if r.section == nil {
		r.fail("there is no [gd_scene] or [gd_resource] header above this")
	}
	if r.fault != nil {
		return
	}
	if value := r.value(0); r.fault == nil {
		value.Line = int32(line)
		r.section.Props = append(r.section.Props, Field{key, value})
	}
}

func (r *reader) header() {
	section := &Section{Line: r.line}
	section.Tag = r.word()
	r.inHeader = true
	defer func() { r.inHeader = false }()
	for r.fault == nil && !r.accept(']') {
		key := r.word()
		r.expect('=')
		section.Attrs = append(section.Attrs, Field{key, r.value(0)})
	}
	if r.section = section; r.fault == nil {
		r.file.add(section)
	}
}

// key may be quoted, and may hold any sign but =.
func (r *reader) key() string {
	if r.accept('"') {
		key := r.text()
		r.expect('=')
		return key
	}
	key := strings.TrimSpace(r.while(func(c byte) bool { return c != '=' && c != '\n' }))
	if key == "" || r.peek() != '=' {
		r.fail("is neither a [section] nor key = value")
	}
	r.expect('=')
	return key
}

// recover goes on at the next line.
func (r *reader) recover() {
	if r.file.Err == nil {
		r.file.Err = r.fault
	}
	r.fault = nil
	r.skipPast('\n')
}

func (r *reader) value(depth int) Value {
	if depth > MaxDepth {
		r.fail("values are nested deeper than the limit")
	}
	first := r.skipSpace()
	value := Value{Line: int32(r.line)}
	switch {
	case r.fault != nil:
	case first == '&' || first == '^' || first == '@':
		r.next()
		return r.value(depth + 1)
	case r.accept('"'):
		value.Kind, value.Text = String, r.text()
	case r.accept('['):
		value.Kind, value.Items = Array, r.items(']', depth)
	case r.accept('{'):
		value.Kind, value.Items = Dict, r.items('}', depth)
	default:
		value.Kind, value.Text = Word, r.word()
		return r.call(value, depth)
	}
	return value
}

// call reads what may follow a name.
func (r *reader) call(value Value, depth int) Value {
	if r.peek() == '[' && (value.Text == "Array" || value.Text == "Dictionary") {
		r.value(depth + 1) // the types
		if r.expect('('); r.fault == nil {
			value = r.value(depth + 1)
		}
		r.expect(')')
		return value
	}
	if r.while(func(c byte) bool { return c == ' ' }); r.peek() != '(' {
		return value
	}
	r.next()
	switch value.Kind = Call; value.Text {
	case "PackedStringArray", "PoolStringArray", "StringArray":
		value.Kind, value.Text, value.Items = Array, "", r.items(')', depth)
	case "ExtResource", "SubResource", "Resource", "NodePath", "Object", "StringName":
		value.Items = r.items(')', depth)
	default:
		if r.inHeader && value.Text == "PackedInt32Array" {
			value.Items = r.items(')', depth)
		} else if !r.skipPast(')') {
			r.fail("a bracket is never closed")
		}
	}
	return value
}

// items takes a colon as it does a comma, which fits a dictionary and an Object alike.
func (r *reader) items(closing byte, depth int) (items []Value) {
	for r.fault == nil && !r.accept(closing) {
		items = append(items, r.value(depth+1))
		if !r.accept(',') && !r.accept(':') && r.skipSpace() != int(closing) {
			r.fail("a comma or a closing bracket is missing")
		}
	}
	return items
}
