package project

import (
	"strings"

	"gdgate/internal/gdscript"
)

// Script is a .gd file, or a script built into a scene or resource.
type Script struct {
	gdscript.Outline
	Path   string
	Source string
	// LinesAbove is the number of lines of the file that come before Source.
	LinesAbove int
}

func newScript(path, source string, linesAbove int) *Script {
	script := &Script{Path: path, Source: source, LinesAbove: linesAbove}
	script.Outline = gdscript.ReadOutline(script.Code())
	return script
}

// Code returns the tokens without comments. They are made anew, since keeping them takes much memory.
func (s *Script) Code() []gdscript.Token { return gdscript.Code(gdscript.Tokenize(s.Source)) }

func (p *Project) readScript(name string) (*Script, error) {
	source, err := p.Read(name)
	return newScript(name, source, 0), err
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

// NativeBase names the engine class at the end of a script's chain of extends. A chain that ends
// in an inner class is followed as far as the outer script's inner classes agree.
func (p *Project) NativeBase(script *Script) string {
	line := p.Lineage(script)
	last := line[len(line)-1]
	outerName, _, inner := strings.Cut(last.Extends.Name, ".")
	if !inner {
		return last.Extends.Name
	}
	outer := p.Classes[outerName]
	if last.Extends.Path != "" {
		outer = p.Scripts[p.Resolve(last.Path, last.Extends.Path)]
	}
	if outer != nil && len(outer.InnerBases) == 1 {
		return outer.InnerBases[0].Name
	}
	return last.Extends.Name
}
