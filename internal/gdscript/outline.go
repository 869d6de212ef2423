package gdscript

import (
	"slices"
	"strings"
)

// Base is what a class extends: a name such as Node or Outer.Inner, or the path of a script.
type Base struct {
	Name, Path string
}

// Outline is what a script declares.
type Outline struct {
	ClassName string
	Extends   Base
	// Header is the annotations that the engine's class list records, such as @tool.
	Header string
	// Abstract scripts cannot be run.
	Abstract bool
	// Functions has the functions of inner classes too.
	Functions    []string
	InnerClasses []string
	// InnerBases is what the inner classes extend.
	InnerBases []Base
}

// ReadOutline takes tokens without comments.
func ReadOutline(code []Token) Outline {
	var outline Outline
	inHeader := true
	for i, token := range code {
		next := At(code, i+1)
		switch {
		case At(code, i-1).Is("."):
		case token.Is("class_name") && next.Kind == Name:
			outline.ClassName = next.Text
			outline.Abstract = outline.Abstract || strings.Contains(outline.Header, "@abstract")
		case token.Is("extends") && inHeader:
			outline.Extends = readBase(code[i+1:])
			outline.Abstract = outline.Abstract || strings.Contains(outline.Header, "@abstract")
		case token.Is("extends"):
			outline.InnerBases = append(outline.InnerBases, readBase(code[i+1:]))
		case token.Is("func") && next.Kind == Name:
			outline.Functions, inHeader = append(outline.Functions, next.Text), false
		case token.Is("class") && next.Kind == Name:
			outline.InnerClasses, inHeader = append(outline.InnerClasses, next.Text), false
		case inHeader && slices.Contains([]string{"@tool", "@abstract", "@icon"}, token.Text):
			outline.Header += token.Text + At(code, i+2).Value() + " "
		}
	}
	return outline
}

func readBase(code []Token) Base {
	first := At(code, 0)
	base := Base{Path: first.Value()}
	if first.Kind == Name {
		base.Name = first.Text
	}
	for i := 1; At(code, i).Is(".") && At(code, i+1).Kind == Name; i += 2 {
		base.Name += "." + code[i+1].Text
	}
	return base
}
