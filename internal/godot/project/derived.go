package project

import (
	"maps"
	"slices"
	"strings"

	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/scene"
	"gdgate/internal/sys/tree"
)

// derive works out once what is asked of the whole project for each name in a script.
func (p *Project) derive() {
	p.autoloads, p.assigned = map[string]string{}, map[string]bool{}
	for _, setting := range p.Settings {
		if name, ok := setting.Autoload(); ok {
			for _, reference := range setting.Strings() {
				p.autoloads[name] = p.Resolve(File, strings.TrimPrefix(reference, "*"))
			}
		}
	}
	for _, script := range p.AllScripts() {
		for name := range script.Tree().AssignedMembers() {
			p.assigned[name] = true
		}
	}
}

// Autoloads maps the name of each autoload to its file. The map is shared.
func (p *Project) Autoloads() map[string]string { return p.autoloads }

// IsAssigned reports whether some script assigns to a member of that name which it does not declare itself.
func (p *Project) IsAssigned(name string) bool { return p.assigned[name] }

// KeepsItsValue reports whether a variable can only ever hold its first value.
func (p *Project) KeepsItsValue(variable *gdscript.Decl) bool {
	return !variable.Assigned && variable.Property == nil && (variable.Local || !p.assigned[variable.Name])
}

// Under lists the files whose paths start with a prefix.
func (p *Project) Under(prefix string) []tree.File {
	first, _ := slices.BinarySearchFunc(p.Files, prefix, func(f tree.File, prefix string) int { return strings.Compare(f.Path, prefix) })
	last := first
	for last < len(p.Files) && strings.HasPrefix(p.Files[last].Path, prefix) {
		last++
	}
	return p.Files[first:last]
}

// With returns the project as it would be with further scripts and scenes, given by path and text. They are not on disk.
func (p *Project) With(texts map[string]string) *Project {
	more := *p
	more.Files, more.Resources = slices.Clone(p.Files), make(map[string]*Resource, len(p.Resources)+len(texts))
	maps.Copy(more.Resources, p.Resources)
	more.Scripts = make(map[string]*Script, len(p.Scripts))
	maps.Copy(more.Scripts, p.Scripts)
	for name, text := range texts {
		if more.Files = append(more.Files, tree.File{Path: name}); Ext(name) == ".gd" {
			more.Scripts[name] = NewScript(name, text, 0)
			continue
		}
		file, _ := scene.Read(strings.NewReader(text)) // reading a string cannot fail
		more.Resources[name] = newResource(name, file)
	}
	slices.SortFunc(more.Files, func(a, b tree.File) int { return strings.Compare(a.Path, b.Path) })
	return &more
}
