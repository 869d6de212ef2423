package rules

import (
	"slices"

	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/project"
)

// usesOf lists the uses of a name in all scripts, whatever it stands for in each.
func (s *Subject) usesOf(name string) []scriptUse {
	if s.usesByName == nil {
		s.usesByName = map[string][]scriptUse{}
		for _, script := range s.Game.AllScripts() {
			for _, use := range s.Uses(script) {
				s.usesByName[use.Name] = append(s.usesByName[use.Name], scriptUse{script, use})
			}
		}
	}
	return s.usesByName[name]
}

// says reports whether a script uses one of the names.
func (s *Subject) says(script *project.Script, names ...string) bool {
	return slices.ContainsFunc(s.Uses(script), func(use gdscript.Use) bool { return slices.Contains(names, use.Name) })
}
