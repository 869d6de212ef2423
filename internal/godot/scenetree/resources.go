package scenetree

import (
	"gdgate/internal/godot/project"
	"gdgate/internal/godot/scene"
)

// Target is the file that an ExtResource stands for. As in the engine, a uid that is known wins over the path.
func Target(game *project.Project, file string, value scene.Value) string {
	external := game.Resources[file].External(value)
	if external == nil {
		return ""
	}
	byPath := game.Resolve(file, external.Attrs.Get("path").Text)
	if uid := external.Attrs.Get("uid").Text; uid != "" {
		if byUID := game.Resolve(file, uid); game.Has(byUID) && (game.Resources[byPath] == nil || game.Resources[byPath].UID != uid) {
			return byUID
		}
	}
	return byPath
}

// ScriptOf reads the value of a script property. Foreign means that there is one, but it cannot be read.
func ScriptOf(game *project.Project, file string, value scene.Value) (script *project.Script, foreign bool) {
	script = game.Scripts[Target(game, file, value)]
	if script == nil {
		script = game.Resources[file].ScriptIn[game.Resources[file].Internal(value)]
	}
	return script, script == nil && value.Kind == scene.Call
}

// ResourceAt follows a value to the section that holds the resource. That is nil if it is not in text form.
func ResourceAt(game *project.Project, file string, value scene.Value) Layer {
	if inner := game.Resources[file].Internal(value); inner != nil {
		return Layer{file, inner}
	}
	return ResourceIn(game, Target(game, file, value))
}

// ResourceIn is the main section of a .tres file. That is nil for any other file.
func ResourceIn(game *project.Project, file string) Layer {
	if resource := game.Resources[file]; resource != nil && resource.Err == nil {
		for section := range resource.Tagged("resource") {
			return Layer{file, section}
		}
	}
	return Layer{}
}
