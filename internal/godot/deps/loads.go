package deps

import (
	"slices"
	"strings"

	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/project"
)

// loadingMethods take the path of something that may be, or hold, a script.
var loadingMethods = []string{"load_threaded_request", "load_threaded_get", "load_interactive", "change_scene_to_file", "change_scene"}

// Load is a place where a script asks the engine for a file by its path.
type Load struct {
	// By is extends, preload, load, or a method such as change_scene_to_file.
	By   string
	Line int
	// Path is as the script gives it. Unless Whole is set, it is only how the path must start.
	Path  string
	Whole bool
	// Bare means that no object is named, as in load(path).
	Bare bool
	// Doubtful means that this may be another method of the same name, such as ConfigFile.load.
	Doubtful bool

	from string
}

// Loads lists the loads of a script. A loader that is passed on, as in paths.map(load), loads an unknown path.
func Loads(game *project.Project, script *project.Script) []Load {
	tree := script.Tree()
	loads := basesByPath(script, tree.Class)
	tree.EachUse(func(use gdscript.Use) {
		load := Load{By: use.Name, Bare: !use.IsMember(), from: script.Path}
		switch {
		case use.Decl != nil && use.Decl.Kind != gdscript.Function:
			return
		case use.Name == "preload" && load.Bare:
		case use.Name == "load" || use.Name == "" && tree.IsGlobal(use.Receiver, "ResourceLoader"):
			load.By, load.Doubtful = "load", !load.Bare && !tree.IsGlobal(use.Receiver, "ResourceLoader")
		case slices.Contains(loadingMethods, use.Name):
			load.Doubtful = slices.Contains(script.Functions, use.Name) || use.Through != ""
		default:
			return
		}
		load.Line = tree.Line(use.At)
		load.Path, load.Whole = game.StringValue(script, use.Arg(0))
		loads = append(loads, load)
	})
	return loads
}

func basesByPath(script *project.Script, class *gdscript.Class) []Load {
	var loads []Load
	base := class.Extends
	for inner, ok := base.(*gdscript.Selector); ok; inner, ok = base.(*gdscript.Selector) {
		base = inner.X
	}
	if path, ok := base.(*gdscript.String); ok {
		loads = append(loads, Load{By: "extends", Line: script.Tree().LineOf(path), Path: path.Value, Whole: true, from: script.Path})
	}
	for _, inner := range class.Inner {
		loads = append(loads, basesByPath(script, inner)...)
	}
	return loads
}

// Files lists the files of the project that the load may be given. A whole path counts even if its file is missing.
func (l Load) Files(game *project.Project) (files []string, known bool) {
	prefix, inProject := strings.CutPrefix(l.Path, "res://")
	switch {
	case strings.HasPrefix(l.Path, "user://"):
		return nil, true
	case l.Whole:
		return []string{game.ResolveLoad(l.from, l.By, l.Path)}, true
	case !inProject || strings.Contains(prefix, ".."):
		return nil, false
	}
	for _, file := range game.Under(prefix) {
		files = append(files, file.Path)
	}
	return files, true
}
