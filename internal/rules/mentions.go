package rules

import (
	"slices"

	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/project"
)

// nameUse is a use of a name, and its script.
type nameUse struct {
	script *project.Script
	*gdscript.Use
}

// usesOf lists the uses of a name in all scripts, whatever it stands for in each.
func (s *Subject) usesOf(name string) []nameUse {
	if s.usesByName == nil {
		s.usesByName = map[string][]nameUse{}
		for _, script := range s.Game.AllScripts() {
			uses := s.Uses(script)
			for i, use := range uses {
				s.usesByName[use.Name] = append(s.usesByName[use.Name], nameUse{script, &uses[i]})
			}
		}
	}
	return s.usesByName[name]
}

// says reports whether a script uses one of the names.
func (s *Subject) says(script *project.Script, names ...string) bool {
	return slices.ContainsFunc(s.Uses(script), func(use gdscript.Use) bool { return slices.Contains(names, use.Name) })
}
