package rules

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"gdgate/gates"
	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/project"
)

// AtLine is a line of any file of the project, such as a scene. With the line 0, it is the whole file.
func AtLine(name string, line int) gates.Place { return gates.Place{File: "res://" + name, Line: line} }

func nameIn(place gates.Place) string { return strings.TrimPrefix(place.File, "res://") }

// AtNode is the place of a node, or of any gdscript.Span. One that has several lines ends with its first.
func AtNode(script *project.Script, node gdscript.Node) gates.Place {
	tree, span := script.Tree(), node.Range()
	line := tree.LineOf(node)
	before := tree.Source[:span.Start]
	before = strings.TrimPrefix(before[strings.LastIndexByte(before, '\n')+1:], "\uFEFF")
	text, _, _ := strings.Cut(tree.Text(node), "\n")
	text = strings.TrimRight(text, " \t\r")
	if isBuiltIn := project.Ext(script.Path) != ".gd"; isBuiltIn {
		before, text = asStored.Replace(before), asStored.Replace(text)
		if line == 1 {
			before = `script/source = "` + before
		}
	}
	place := AtLine(script.Path, script.LinesAbove+line)
	place.Column = 1 + utf8.RuneCountInString(before)
	place.EndColumn = place.Column + utf8.RuneCountInString(text)
	return place
}

// asStored spells a built-in script as its scene does.
var asStored = strings.NewReplacer(`"`, `\"`, `\`, `\\`)

var token = regexp.MustCompile(`^(?:[$%&^@]?(?:"[^"\n]*"|'[^'\n]*')|[$%][\pL\pN_/%]+|[\pL\pN_]+|.?)`)

// AtToken is the place of the name, string or node path that starts at an offset.
func AtToken(script *project.Script, offset int32) gates.Place {
	length := len(token.FindString(script.Source[offset:]))
	return AtNode(script, gdscript.Span{Start: offset, End: offset + int32(length)})
}

// AtName is the place of the name that a declaration declares.
func AtName(script *project.Script, decl *gdscript.Decl) gates.Place {
	return AtToken(script, decl.NameAt)
}
