package framework

import (
	"slices"
	"strings"

	"gdgate/internal/gdscript"
	"gdgate/internal/project"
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
	var found []Function
	code := script.Code()
	class, holdsTests, depth := "", true, 0
	lineStart := gdscript.Token{}
	for i, token := range code {
		before, next := gdscript.At(code, i-1), gdscript.At(code, i+1)
		if token.Kind == gdscript.Newline {
			continue
		}
		if i == 0 || before.Kind == gdscript.Newline {
			if lineStart = token; token.Column == 0 {
				class, holdsTests, depth = "", true, 0
			} else if class != "" && depth == 0 {
				depth = token.Column
			}
		}
		switch {
		case lineStart.Column != depth:
		case token.Is("class") && depth == 0:
			class, holdsTests = next.Text, strings.HasPrefix(next.Text, "Test")
		case token.Is("extends") && class != "":
			holdsTests = holdsTests || next.Is(f.baseClass) || next.Value() == "res://"+f.baseFile
		case token.Is("func") && holdsTests && !before.Is("static") && next.Kind == gdscript.Name && strings.HasPrefix(next.Text, "test_"):
			found = append(found, Function{Class: class, Name: next.Text, Path: script.Path, Line: token.Line})
		}
	}
	return found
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
