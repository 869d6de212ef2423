package deps

import (
	"maps"
	"slices"

	"gdgate/internal/godot/project"
)

// Bearing is the files on which an edit to some others can bear.
type Bearing struct {
	// Loading has the edited files, those that are built on them or name them, and those without which they do not load.
	Loading map[string]bool
	// Running adds all that shares a scene with those that are built on them, since a script can reach any node of its tree.
	Running map[string]bool
}

// BearingOf takes scripts, text scenes and text resources. See CanTrace.
func BearingOf(game *project.Project, edited ...string) Bearing {
	compiling := (&Graph{game: game, autoloads: game.Autoloads(), compiling: true}).readAll()
	naming := (&Graph{game: game, autoloads: game.Autoloads()}).readAll()
	needs := compiling.forwards()
	builtOn := closure(compiling.users, edited...)
	loading := closure(needs, edited...)
	var scenes []string
	for name := range builtOn {
		loading[name] = true
		for _, user := range naming.users[name] {
			loading[user] = true
		}
		if game.Resources[name] != nil {
			scenes = append(scenes, name)
		}
	}
	running := closure(needs, slices.Concat(edited, scenes)...)
	maps.Copy(running, loading)
	return Bearing{Loading: loading, Running: running}
}
