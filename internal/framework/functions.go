package framework

import (
	"slices"
	"strings"

	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/project"
)

// Function is a test as the source declares it. A run must account for each.
type Function struct {
	// Class is the inner class that holds it, or "".
	Class, Name string
	Path        string
	Line        int
}

// FullName is "test_x" or "Inner.test_x".
func (f Function) FullName() string { return strings.TrimPrefix(f.Class+"."+f.Name, ".") }

// IsCalled reports whether one of the names, with or without the class, is the function's.
func (f Function) IsCalled(names ...string) bool {
	return slices.Contains(names, f.Name) || slices.Contains(names, f.FullName())
}

// functionsOf leaves out the methods of inner classes that are no tests, such as a fake's test_connection.
func (f *Framework) functionsOf(script *project.Script) []Function {
	tree := script.Tree()
	var found []Function
	add := func(class string, member *gdscript.Decl) {
		if member.Kind == gdscript.Function && !member.Static && strings.HasPrefix(member.Name, "test_") {
			found = append(found, Function{Class: class, Name: member.Name, Path: script.Path, Line: tree.LineOf(member)})
		}
	}
	for _, member := range tree.Class.Members {
		add("", member)
		if inner, ok := member.Value.(*gdscript.Class); ok && f.holdsTests(inner) {
			for _, method := range inner.Members {
				add(inner.Name, method)
			}
		}
	}
	return found
}

func (f *Framework) holdsTests(inner *gdscript.Class) bool {
	path, byPath := inner.Extends.(*gdscript.String)
	return strings.HasPrefix(inner.Name, "Test") || gdscript.NameOf(inner.Extends) == f.baseClass || byPath && path.Value == "res://"+f.baseFile
}

// function finds the source of a test that has run. An inner class may have inherited it.
func (f *File) function(class, name string) (best Function) {
	for _, candidate := range f.Tests {
		if candidate.Name == name && candidate.Class == class {
			return candidate
		}
		if candidate.Name == name && best.Name == "" {
			best = candidate
		}
	}
	return best
}
