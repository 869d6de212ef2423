// Package classes knows an engine's classes and built-in types, with the types of their members.
package classes

import (
	_ "embed"
	"maps"
	"slices"
	"strings"
	"sync"
)

// Table is what one engine has. Nothing changes it once it is read, so it can be shared. The zero Table knows nothing.
//
// A type is written as in GDScript, such as int, Node or Array[Node]. An enum is an int, no value is Nil, and "" is any type.
type Table struct {
	Classes map[string]*Class
	// Singletons gives the class of each, such as Input.
	Singletons map[string]string
	// Globals has the functions and constants that need no object, such as sin and KEY_A.
	Globals map[string]*Member
	// Actions is the input actions that every project has.
	Actions []string

	indexOnce sync.Once
	declarers map[string][]*Class
}

// Class is a class or a built-in type.
type Class struct {
	Name, Base string
	// BuiltIn is true of int, String, Array and the like. Editor is true of a class that an exported game lacks.
	BuiltIn, Editor bool
	// Members has its own, and none of its base.
	Members map[string]*Member
	// Indexed is the type that [0] gives.
	Indexed string
	// Operators gives the result of an operator and its right side, as in "+ int".
	Operators map[string]string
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
	for c := t.Classes[class]; c != nil; c = t.Classes[c.Base] {
		if member := c.Members[name]; member != nil {
			return member
		}
	}
	return nil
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

// Declarers lists the classes and built-in types that declare a member themselves, in the order of their names.
func (t *Table) Declarers(name string) []*Class {
	t.indexOnce.Do(func() {
		t.declarers = map[string][]*Class{}
		for _, className := range slices.Sorted(maps.Keys(t.Classes)) {
			class := t.Classes[className]
			for member := range class.Members {
				t.declarers[member] = append(t.declarers[member], class)
			}
		}
	})
	return t.declarers[name]
}

// HeirsLack is true only of a class that is known, if neither it nor any class that extends it has such a member.
func (t *Table) HeirsLack(class, name string) bool {
	return t.Lacks(class, name) && !slices.ContainsFunc(t.Declarers(name), func(heir *Class) bool { return t.Descends(heir.Name, class) })
}

// class adds the class if it is new.
func (t *Table) class(name, base string) *Class {
	if t.Classes[name] == nil {
		t.Classes[name] = &Class{Name: name, Base: base, Members: map[string]*Member{}}
	}
	return t.Classes[name]
}
