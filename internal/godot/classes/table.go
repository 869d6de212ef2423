// Package classes knows an engine's classes and built-in types, with the types of their members.
package classes

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
)

// Table is what one engine has. Nothing changes it once it is read, so it can be shared. The zero Table knows nothing.
//
// A type is written as in GDScript, such as int, Node or Array[Node]. An enum is an int, no value is Nil, and "" is any type.
type Table struct {
	Classes map[string]*Class
	// Packed has the Declarers of each name as JSON. A run asks for few, and unpacking all would take longer than a cached run does.
	Packed map[string][]byte
	// Singletons gives the class of each, such as Input.
	Singletons map[string]string
	// Globals has the functions and constants that need no object, such as sin and KEY_A.
	Globals map[string]*Member
	// Actions is the input actions that every project has.
	Actions []string

	unpacked sync.Map
}

// Class is a class or a built-in type.
type Class struct {
	Name, Base string
	// BuiltIn is true of int, String, Array and the like. Editor is true of a class that an exported game lacks.
	BuiltIn, Editor bool
	// Names has those of its own members, with spaces between them.
	Names string
	// Indexed is the type that [0] gives.
	Indexed string
	// Operators gives the result of an operator and its right side, as in "+ int".
	Operators map[string]string

	// members has its own, while the table is being read.
	members map[string]*Member
}

// Kind is what a member is.
type Kind uint8

// The kinds of member.
const (
	Method Kind = iota + 1
	Property
	Signal
	Constant
	Enum
)

// Member is a method, property, signal, constant or enum.
type Member struct {
	Kind Kind
	// Type is that of a property or a constant, or what a method returns.
	Type string
	// Params has the type of each parameter. Required counts those that have no default.
	Params   []string
	Required int
	// Variadic means that any number of arguments may follow. Virtual means that the engine calls the method on a script.
	Variadic, Virtual bool
}

// unlistedText has the properties that some class of Godot 4 takes without listing them, mostly under their earlier names.
//
//go:embed unlisted.txt
var unlistedText string

var unlisted = strings.Fields(unlistedText)

// MayBeUnlisted reports whether some object of the engine may have a member that no class lists.
func MayBeUnlisted(name string) bool {
	return strings.Contains(name, "/") || slices.Contains(unlisted, name)
}

// Knows reports whether there is a class or a built-in type of that name.
func (t *Table) Knows(class string) bool { return t.Classes[class] != nil }

// Member finds what a class declares or inherits, or returns nil.
func (t *Table) Member(class, name string) *Member {
	declarers := t.Declarers(name)
	for c := t.Classes[class]; c != nil && declarers != nil; c = t.Classes[c.Base] {
		if member := declarers[c.Name]; member != nil {
			return member
		}
	}
	return nil
}

// NamesIn lists what a class declares or inherits.
func (t *Table) NamesIn(class string) (names []string) {
	for c := t.Classes[class]; c != nil; c = t.Classes[c.Base] {
		names = append(names, strings.Fields(c.Names)...)
	}
	return names
}

// Lacks is true only of a class that is known, and has no such member.
func (t *Table) Lacks(class, name string) bool { return t.Knows(class) && t.Member(class, name) == nil }

// Descends reports whether a class is base, or extends it.
func (t *Table) Descends(class, base string) bool {
	for c := t.Classes[class]; c != nil; c = t.Classes[c.Base] {
		if c.Name == base {
			return true
		}
	}
	return false
}

// HeirsLack is true only of a class that is known, if neither it nor any class that extends it has such a member.
func (t *Table) HeirsLack(class, name string) bool {
	return t.Lacks(class, name) && t.HeirsWith(class, name) == nil
}

// HeirsWith lists the class and those that extend it, as far as they declare a member themselves, in the order of their names.
func (t *Table) HeirsWith(class, name string) (heirs []string) {
	for heir := range t.Declarers(name) {
		if t.Descends(heir, class) {
			heirs = append(heirs, heir)
		}
	}
	slices.Sort(heirs)
	return heirs
}

// class adds the class if it is new.
func (t *Table) class(name, base string) *Class {
	if t.Classes[name] == nil {
		t.Classes[name] = &Class{Name: name, Base: base, members: map[string]*Member{}}
	}
	return t.Classes[name]
}
