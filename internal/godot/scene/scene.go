// Package scene reads scenes and resources in the text form of Godot 3 and 4.
package scene

import (
	"fmt"
	"iter"
)

// MaxDepth is how deep arrays and dictionaries may lie in each other. docs/reference/configuration.md states it.
const MaxDepth = 1000

// File is a .tscn or .tres file. Baked numbers, such as meshes and tile data, are not kept.
type File struct {
	// Sections starts with the header, gd_scene or gd_resource.
	Sections []*Section
	// Err is the first thing that could not be read. The sections after it are read all the same.
	Err *Error

	external, internal map[string]*Section
}

// Error is a syntax error.
type Error struct {
	Line    int
	Message string
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Message) }

// Section is a tag in square brackets, such as a node, and the properties under it.
type Section struct {
	Tag          string
	Line         int
	Attrs, Props Fields
}

// Field is key = value.
type Field struct {
	Key string
	Value
}

// Fields are in the order of the file.
type Fields []Field

// Get returns the zero Value for a key that is not there.
func (f Fields) Get(key string) Value {
	for _, field := range f {
		if field.Key == key {
			return field.Value
		}
	}
	return Value{}
}

// Kind is the form of a value.
type Kind uint8

// The kinds of value.
const (
	Word   Kind = iota + 1 // a number, true, false or null
	String                 // also &"name"
	Call                   // such as NodePath("A"); Text is the name
	Array                  // also a typed one, and a packed one of strings
	Dict                   // Items has each key and then its value
)

// Value is what a property holds.
type Value struct {
	Kind  Kind
	Line  int32
	Text  string
	Items []Value
}

// Arg is the text that a call of that name is given, as in NodePath("A") or ExtResource(1).
func (v Value) Arg(name string) (text string, ok bool) {
	if v.Kind != Call || v.Text != name || len(v.Items) == 0 {
		return "", false
	}
	return v.Items[0].Text, true
}

// Entries goes through a dictionary whose keys are strings.
func (v Value) Entries() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		for i := 0; v.Kind == Dict && i+1 < len(v.Items) && yield(v.Items[i].Text, v.Items[i+1]); i += 2 {
			continue
		}
	}
}

// Each visits the value and all that lies in it.
func (v Value) Each(visit func(Value)) {
	visit(v)
	for _, item := range v.Items {
		item.Each(visit)
	}
}

// Tagged goes through the sections with a tag.
func (f *File) Tagged(tag string) iter.Seq[*Section] {
	return func(yield func(*Section) bool) {
		for _, section := range f.Sections {
			if section.Tag == tag && !yield(section) {
				return
			}
		}
	}
}

// External returns the ext_resource that an ExtResource value stands for, or nil.
func (f *File) External(v Value) *Section {
	id, _ := v.Arg("ExtResource")
	return f.external[id]
}

// Internal returns the sub_resource that a SubResource value stands for, or nil.
func (f *File) Internal(v Value) *Section {
	id, _ := v.Arg("SubResource")
	return f.internal[id]
}

func (f *File) add(section *Section) {
	f.Sections = append(f.Sections, section)
	switch id := section.Attrs.Get("id").Text; {
	case id == "":
	case section.Tag == "ext_resource":
		f.external[id] = section
	case section.Tag == "sub_resource":
		f.internal[id] = section
	}
}
