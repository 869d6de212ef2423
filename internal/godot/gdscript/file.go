// Package gdscript parses the GDScript of Godot 3 and 4 into a tree, with each name tied to its declaration.
//
// One grammar covers both versions. It takes whatever either engine takes, and somewhat more:
// judging a script is the engine's job.
package gdscript

import (
	"fmt"
	"iter"
	"maps"
	"slices"
	"sort"
	"sync"
)

// MaxDepth is how deep a tree may be. Each block, bracket and link in a chain of operators or calls
// is a level. docs/reference/configuration.md states it.
const MaxDepth = 10_000

// File is a parsed script. Nothing changes it after Parse, so it can be shared.
type File struct {
	Source string
	// Class is the script's own class. It is never nil.
	Class    *Class
	Comments []Span
	// Err is the first syntax error. With one, the tree lacks the declarations, or the bodies, that hold errors.
	Err *Error

	assignedMembers map[string]bool
	countLines      sync.Once
	lineBreaks      []int32
}

// Error is a syntax error.
type Error struct {
	Line    int
	Message string
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Message) }

// Parse takes time and memory in proportion to the source, which must be under 2 GiB.
func Parse(source string) *File {
	f := &File{Source: source, Class: &Class{Span: Span{0, int32(len(source))}}}
	parse(f)
	resolve(f)
	return f
}

// Text returns a node as it is written.
func (f *File) Text(n Node) string { return f.Source[n.Range().Start:n.Range().End] }

// Line counts from 1.
func (f *File) Line(offset int32) int {
	f.countLines.Do(func() {
		for at := range len(f.Source) {
			if f.Source[at] == '\n' {
				f.lineBreaks = append(f.lineBreaks, int32(at))
			}
		}
	})
	above, _ := slices.BinarySearch(f.lineBreaks, offset)
	return above + 1
}

// LineOf is the line on which a node starts.
func (f *File) LineOf(n Node) int { return f.Line(n.Range().Start) }

// ClassAt returns the innermost class whose body holds the offset.
func (f *File) ClassAt(offset int32) *Class {
	for class := f.Class; ; {
		at := sort.Search(len(class.Inner), func(i int) bool { return class.Inner[i].End > offset })
		if at == len(class.Inner) || class.Inner[at].Start > offset {
			return class
		}
		class = class.Inner[at]
	}
}

// AssignedMembers lists the members that the script assigns to on any object.
func (f *File) AssignedMembers() iter.Seq[string] { return maps.Keys(f.assignedMembers) }
