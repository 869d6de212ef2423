package infer

import (
	"cmp"
	"slices"
	"strings"

	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/project"
	"gdgate/internal/godot/scenetree"
)

// Code is a part of a script. Scripts with the same text share their trees, so a part alone names no place.
type Code struct {
	Script *project.Script
	Expr   gdscript.Expr
}

// Value is what an expression may be. The zero Value is unknown, and must never draw a finding.
type Value struct {
	// Types has every type that it can have, and perhaps some that it never has.
	Types []Type
	// Route is set if the expression always stands for the node at its end.
	Route *Route

	// pending means that nothing has flowed into it yet. Only the solver sees such a value.
	pending bool
}

// Type is one thing that a value may be.
type Type struct {
	// Name is a built-in type or a class of the engine. That of null is Nil.
	Name string
	// Class is the class of the project that the object has, if any.
	Class project.Type
	// Exact means that an object is of just that class, and of none that extends it.
	Exact bool
	// IsClass marks the class itself, as in Enemy.new().
	IsClass bool
	// Element is the type of what a typed array or dictionary holds.
	Element *Type
	// Untyped marks an array or a dictionary that certainly has no such type.
	Untyped bool

	Details
}

// Details are what is known beyond a type. They are the first thing to go when a value has too many types.
type Details struct {
	// Resource is the file that was loaded, with the resource's section if that is in text form.
	Resource scenetree.Layer
	// Literal is the string, array or dictionary as it is written, if nothing can have changed it.
	Literal Code
	// Member is the method of a Callable, or the signal of a Signal.
	Member *Member
	// Binding is the last bind or unbind on a Callable.
	Binding *Binding

	// frozen marks a constant's Literal, whose inner literals cannot change either.
	frozen bool
	// overwritten marks a dictionary whose Literal still has all its keys, but no longer its values.
	overwritten bool
	// Parsed marks an array or a dictionary that holds only what JSON can.
	Parsed bool
}

// Binding is a call of bind or unbind.
type Binding struct {
	Script *project.Script
	Call   *gdscript.Call
	// Inner is the binding of the Callable on which it was called, or nil.
	Inner *Binding
}

var pending = Value{pending: true}

func one(t Type) Value { return Value{Types: []Type{t}} }

// Known is false of an expression that may be anything.
func (v Value) Known() bool { return len(v.Types) > 0 }

// Solid lists the types other than null, unless that is the only one. Code rarely comes to use a variable while it is still null.
func (v Value) Solid() []Type {
	if len(v.Types) < 2 || !slices.ContainsFunc(v.Types, Type.IsNull) {
		return v.Types
	}
	return slices.DeleteFunc(slices.Clone(v.Types), Type.IsNull)
}

// All reports whether the value is known, and each of its solid types fits.
func (v Value) All(fits func(Type) bool) bool {
	return v.Known() && !slices.ContainsFunc(v.Solid(), func(t Type) bool { return !fits(t) })
}

// Is reports whether the value certainly has one of these built-in types.
func (v Value) Is(names ...string) bool {
	return v.All(func(t Type) bool { return !t.IsClass && slices.Contains(names, t.Name) })
}

// IsNull reports whether it is the type of null.
func (t Type) IsNull() bool { return t.Name == "Nil" }

// String names the type as a message should.
func (t Type) String() string {
	switch {
	case t.IsNull():
		return "null"
	case t.Element != nil && t.Name == "Array":
		return "Array[" + t.Element.String() + "]"
	case t.Class.Class != nil:
		return cmp.Or(t.Class.Class.Name, t.Class.Script.Path)
	}
	return t.Name
}

// covers reports whether t says all that other does.
func (t Type) covers(other Type) bool {
	if t.Details == (Details{}) {
		other.Details = Details{}
	}
	return t == other
}

// join is the value of something that may be either. It is v itself if other adds nothing.
func (v Value) join(other Value) Value {
	switch {
	case v.pending:
		return other
	case other.pending:
		return v
	}
	if v.Route != other.Route {
		v.Route = nil
	}
	if !v.Known() || !other.Known() {
		return Value{Route: v.Route}
	}
	for _, t := range other.Types {
		v.Types = withType(v.Types, t)
	}
	if len(v.Types) > MaxTypes {
		v.Types = withoutDetails(v.Types)
	}
	if len(v.Types) > MaxTypes {
		v.Types = nil
	}
	return v
}

func withType(types []Type, t Type) []Type {
	if slices.ContainsFunc(types, func(has Type) bool { return has.covers(t) }) {
		return types
	}
	kept := append(make([]Type, 0, len(types)+1), types...)
	return append(slices.DeleteFunc(kept, t.covers), t)
}

func withoutDetails(types []Type) (plain []Type) {
	for _, t := range types {
		t.Details = Details{}
		plain = withType(plain, t)
	}
	return plain
}

func (v Value) equal(other Value) bool {
	return v.pending == other.pending && v.Route == other.Route && slices.Equal(v.Types, other.Types)
}

// each joins what becomes of each solid type.
func (v Value) each(becomes func(Type) Value) Value {
	if !v.Known() {
		return Value{pending: v.pending}
	}
	result := pending
	for _, t := range v.Solid() {
		result = result.join(becomes(t))
	}
	return result
}

// changed returns the value with each of its types changed, null among them.
func (v Value) changed(change func(*Type)) Value {
	types := v.Types
	v.Types = nil
	for _, t := range types {
		change(&t)
		v.Types = withType(v.Types, t)
	}
	return v
}

// handedOver is for a value that passes to another object, for which a route from self does not hold.
func (v Value) handedOver() Value {
	if v.Route != nil && v.Route.Start == FromSelf {
		v.Route = nil
	}
	return v
}

// orNull keeps the route, since code that uses a variable counts on its being set by then.
func (v Value) orNull() Value {
	if v.pending {
		return v
	}
	return v.join(Value{Types: []Type{{Name: "Nil"}}, Route: v.Route})
}

// mutable is for a value that other code can get hold of, and so change if it is an array or a dictionary.
func (v Value) mutable() Value {
	if !v.holdsLiteral() {
		return v
	}
	return v.changed(func(t *Type) {
		if !t.frozen && (t.Name == "Array" || t.Name == "Dictionary") {
			t.Details = Details{}
		}
	})
}

// Describe names the solid types for a message, as in "int or String".
func (v Value) Describe() string {
	if v.equal(parsedJSON) || v.equal(parsedJSON.mutable()) {
		return "a value from JSON"
	}
	var names []string
	for _, t := range v.Solid() {
		name := t.String()
		if t.IsClass {
			name = "the class " + name
		} else if t.Untyped && t.Name == "Array" {
			name = "an untyped Array"
		}
		names = append(names, name)
	}
	slices.Sort(names)
	return strings.Join(slices.Compact(names), " or ")
}
