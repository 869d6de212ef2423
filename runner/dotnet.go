package runner

import (
	"fmt"
	"maps"
	"slices"

	"gdgate/internal/godot/project"
)

const getDotNet = "name a .NET build of Godot with --godot or $GODOT"

// requireDotNet names the cause where C# cannot run: for an autoload at once, and else for each suite that it would hang.
func (r *run) requireDotNet() error {
	game := r.Plan.Project
	if game == nil || r.Executor.Engine.HasDotNet() {
		return nil
	}
	autoloads := game.Autoloads()
	for _, name := range slices.Sorted(maps.Keys(autoloads)) {
		if file := cSharpOf(game, autoloads[name]); file != "" {
			return fmt.Errorf("the autoload %s needs %s, but Godot %s is a build without .NET; %s", name, file, r.Executor.Engine.Version, getDotNet)
		}
	}
	suites := slices.Clone(r.Plan.Chosen)
	for i, suite := range suites {
		if file := cSharpOf(game, suite.Path); file != "" {
			suites[i].Missing = fmt.Sprintf("it needs %s, but this engine is a build without .NET; %s, or put the suite in `exclude`", file, getDotNet)
		}
	}
	r.Plan = r.Plan.Narrow(suites)
	return nil
}

// cSharpOf names the C# script that a file is, or that a scene attaches.
func cSharpOf(game *project.Project, name string) string {
	names := []string{name}
	if scene := game.Resources[name]; scene != nil {
		for _, reference := range scene.References {
			names = append(names, game.Resolve(name, reference.To))
		}
	}
	for _, name := range names {
		if project.Ext(name) == ".cs" && game.Has(name) {
			return name
		}
	}
	return ""
}
