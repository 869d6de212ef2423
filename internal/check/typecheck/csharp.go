package typecheck

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"gdgate/gates"
	"gdgate/internal/check"
	"gdgate/internal/godot/errorlog"
	"gdgate/internal/godot/project"
	"gdgate/internal/plan"
	"gdgate/internal/report"
)

// mentioned is how the engine's messages name a file or a class.
var mentioned = regexp.MustCompile(`"([^"]+)"|(res://.+?\.\w+)(?:$|[ .:])`)

// passOverCSharp takes out the errors of the files that an engine without .NET cannot load, and warns of them once.
func (c checker) passOverCSharp(errors []placed, result *check.Result) []placed {
	if c.Executor.Engine.HasDotNet() {
		return errors
	}
	errors, files := withoutCSharp(c.game, errors)
	if len(files) > 0 {
		result.Warnings = append(result.Warnings, gates.Finding{
			Reason:  gates.Typecheck,
			Kind:    plan.CSharp,
			Message: "this engine is a build without .NET, so what uses C# is not checked: " + report.Some(files),
			Hint:    "Name a .NET build of Godot with --godot, or put those files in [check] exclude.",
		})
	}
	return errors
}

// withoutCSharp follows the failure from the C# scripts that are there to all that uses them. One that is missing stays an error.
func withoutCSharp(game *project.Project, errors []placed) (others []placed, files []string) {
	unloadable, blamed := map[string]bool{}, map[string]bool{}
	for _, file := range game.Files {
		if project.Ext(file.Path) == ".cs" {
			unloadable["res://"+file.Path], unloadable[strings.TrimSuffix(path.Base(file.Path), path.Ext(file.Path))] = true, true
		}
	}
	follows := func(e placed) bool {
		file := findingOf(e).File
		found := slices.ContainsFunc(mentioned.FindAllStringSubmatch(e.Message, -1), func(parts []string) bool { return unloadable[parts[1]+parts[2]] })
		// A script's further errors come from the types that it lacks. Those of a scene stand alone.
		script := game.Scripts[strings.TrimPrefix(file, "res://")]
		if e.During == "" || !found && (script == nil || !blamed[script.Path]) {
			return false
		}
		if blamed[strings.TrimPrefix(file, "res://")] = true; script != nil {
			unloadable[file], unloadable[script.ClassName] = true, true
		}
		return true
	}
	for before := 0; len(unloadable) > 0 && len(errors) != before; {
		before, errors = len(errors), slices.DeleteFunc(errors, follows)
	}
	if len(blamed) > 0 {
		errors = slices.DeleteFunc(errors, func(e placed) bool {
			return blamed[strings.TrimPrefix(e.During, "res://")] && e.isConsequence() || errorlog.MeansDependencyFailed(e.Message)
		})
	}
	return errors, slices.Sorted(maps.Keys(blamed))
}
