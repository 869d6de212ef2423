package project

import (
	"gdgate/internal/godot/gdscript"
)

// Script is a .gd file, or a script built into a scene or resource.
type Script struct {
	Path   string
	Source string
	// LinesAbove is the number of lines of the file that come before Source.
	LinesAbove int

	ClassName string
	Extends   Base
	// Header is the annotations that the engine's class list records, such as @tool.
	Header string
	// Abstract scripts cannot be run.
	Abstract bool
	// Functions has the functions of inner classes too.
	Functions    []string
	InnerClasses []string

	tree *gdscript.File
}

// Base is what a class extends: a name such as Node or Outer.Inner, or the path of a script.
type Base struct {
	Name, Path string
}

// NewScript parses a script. One with a syntax error still has the declarations that could be read.
func NewScript(path, source string, linesAbove int) *Script {
	tree := parseOnce(source)
	class := tree.Class
	script := &Script{
		Path: path, Source: tree.Source, LinesAbove: linesAbove, tree: tree,
		ClassName: class.Name, Extends: baseIn(class.Extends), Abstract: gdscript.Annotated(class.Annotations, "abstract"),
	}
	for _, annotation := range class.Annotations {
		if name := annotation.Name; name == "tool" || name == "abstract" || name == "icon" {
			script.Header += tree.Text(annotation) + " "
		}
	}
	script.listMembers(class)
	return script
}

func baseIn(extends gdscript.Expr) (base Base) {
	switch e := extends.(type) {
	case *gdscript.String:
		base.Path = e.Value
	case *gdscript.Ident:
		base.Name = e.Name
	case *gdscript.Selector:
		base = baseIn(e.X)
		base.Name += "." + e.Name
	}
	return base
}

func (s *Script) listMembers(class *gdscript.Class) {
	for _, member := range class.Members {
		if inner, ok := member.Value.(*gdscript.Class); ok {
			s.InnerClasses = append(s.InnerClasses, member.Name)
			s.listMembers(inner)
		} else if member.Kind == gdscript.Function {
			s.Functions = append(s.Functions, member.Name)
		}
	}
}

// Tree returns Source, parsed.
func (s *Script) Tree() *gdscript.File {
	if s.tree != nil && s.tree.Source == s.Source {
		return s.tree
	}
	return parseOnce(s.Source)
}

func (p *Project) readScript(name string) (*Script, error) {
	source, err := p.Read(name)
	return NewScript(name, source, 0), err
}

// AllScripts returns the .gd files and the built-in scripts, in the order of their paths.
func (p *Project) AllScripts() []*Script {
	var all []*Script
	for _, file := range p.Files {
		if script := p.Scripts[file.Path]; script != nil {
			all = append(all, script)
		} else if resource := p.Resources[file.Path]; resource != nil {
			all = append(all, resource.Scripts...)
		}
	}
	return all
}

// Parent returns the script that a script extends, or nil if that is not a whole script of the project.
func (p *Project) Parent(script *Script) *Script {
	switch base := script.Extends; {
	case base.Path != "" && base.Name == "":
		return p.Scripts[p.Resolve(script.Path, base.Path)]
	case base.Path == "":
		return p.Classes[base.Name]
	}
	return nil
}

// Lineage returns the script and its ancestors in the project, nearest first.
func (p *Project) Lineage(script *Script) []*Script {
	var line []*Script
	for seen := map[*Script]bool{}; script != nil && !seen[script]; script = p.Parent(script) {
		seen[script] = true
		line = append(line, script)
	}
	return line
}

// NativeBase names the engine class at the end of a script's chain of extends.
func (p *Project) NativeBase(script *Script) string {
	line := p.Ancestry(Type{Script: script, Class: script.Tree().Class})
	return baseIn(line[len(line)-1].Class.Extends).Name
}
