package importer

import (
	"fmt"
	"slices"

	"gdgate/internal/godot/project"
	"gdgate/internal/sys/tree"
)

// needsConverter reports whether the engine may start another program to import a file.
func needsConverter(file tree.File) bool { return isBlend(file) || project.Ext(file.Path) == ".fbx" }

func isBlend(file tree.File) bool { return project.Ext(file.Path) == ".blend" }

func errNoBlender(game *project.Project) error {
	name := "a .blend file"
	if at := slices.IndexFunc(game.Files, isBlend); at >= 0 {
		name = "res://" + game.Files[at].Path
	}
	return fmt.Errorf("%s needs Blender, and without it Godot imports no asset at all; put `blender` on PATH, or set its path in Godot's Editor Settings. "+
		"If the game loads no .blend file, put a .gdignore file in their folder, or turn off filesystem/import/blender/enabled in the Project Settings", name)
}
