package smoke

import (
	"slices"
	"strings"

	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/project"
	"gdgate/internal/plan"
)

// requestable lists what the game may ask the engine to load on a thread, scenes first. The engine
// tells of such a load only to someone who gives the very words with which it was asked for.
func requestable(game *project.Project) (scenes, others []string) {
	asks := func(script *project.Script) bool { return strings.Contains(script.Source, "load_threaded_request") }
	if !slices.ContainsFunc(game.AllScripts(), asks) {
		return nil, nil
	}
	for _, file := range game.Files {
		name := file.Path
		words := []string{"res://" + name}
		if resource := game.Resources[name]; resource != nil && resource.UID != "" {
			words = append(words, resource.UID)
		}
		switch {
		case project.InTestAddon(name):
		case (plan.Suite{Path: name}).IsScene():
			scenes = append(scenes, words...)
		case project.IsCode(name) || game.Has(name+".import"):
			others = append(others, words...)
		}
	}
	return scenes, others
}

// loadsOnOwnThread reports whether a script of the game starts a thread on a function that loads.
func loadsOnOwnThread(game *project.Project) bool {
	return slices.ContainsFunc(game.AllScripts(), func(script *project.Script) bool {
		if project.InAddons(script.Path) || !strings.Contains(script.Source, "Thread") {
			return false
		}
		tree, found := script.Tree(), false
		tree.EachUse(func(use gdscript.Use) {
			if use.Call != nil && slices.Contains([]string{"start", "add_task", "add_group_task"}, use.Name) {
				found = found || slices.ContainsFunc(use.Call.Args, func(arg gdscript.Expr) bool { return loads(tree, arg, map[*gdscript.Decl]bool{}) })
			}
		})
		return found
	})
}

// loads follows the functions of the same script, also where a string names one.
func loads(tree *gdscript.File, code gdscript.Node, seen map[*gdscript.Decl]bool) (found bool) {
	gdscript.Inspect(code, func(n gdscript.Node) bool {
		name := gdscript.NameOf(n)
		if text, isText := n.(*gdscript.String); isText {
			name = text.Value
		}
		found = found || name == "load"
		for _, member := range tree.Class.Members {
			if member.Name == name && member.Kind == gdscript.Function && !seen[member] {
				seen[member] = true
				found = found || loads(tree, member.Value, seen)
			}
		}
		return !found
	})
	return found
}
