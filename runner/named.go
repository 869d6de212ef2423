package runner

import (
	"slices"
	"strings"
	"unicode"

	"gdgate/gates"
	"gdgate/internal/godot/deps"
	"gdgate/internal/godot/errorlog"
	"gdgate/internal/godot/project"
	"gdgate/internal/rules"
)

// concernOf returns a test for whether a finding lies in the named files, or may come of an edit to them. When in doubt, it may.
func concernOf(game *project.Project, named []string) func(gates.Finding) bool {
	isUntraced := func(name string) bool { return !deps.CanTrace(game, name) }
	if len(named) == 0 || slices.ContainsFunc(named, isUntraced) {
		return func(gates.Finding) bool { return true }
	}
	bearing := deps.BearingOf(game, named...)
	hasScript := slices.ContainsFunc(named, func(name string) bool { return game.Scripts[name] != nil })
	return func(f gates.Finding) bool {
		within := bearing.Running
		switch {
		case !slices.Contains([]gates.Reason{gates.Typecheck, gates.Wiring, gates.Misuse, gates.Unrun, gates.Architecture}, f.Reason):
			return true // such as a crash, after which the named files may not have been read
		case f.Rule == rules.EmptyGroup.ID, hasScript && lacksClass(f), lacksNamesake(f, named):
			return true // what a file no longer declares leaves no trace in it
		case f.Reason == gates.Typecheck && f.Rule == "":
			return true // the type-check did not finish, or it is the project's own command
		case f.Rule == rules.CompileError.ID:
			within = bearing.Loading
		}
		return slices.ContainsFunc(f.Places(), func(place gates.Place) bool {
			file, _, _ := strings.Cut(place.File, "::")
			name, inProject := strings.CutPrefix(file, "res://")
			return !inProject || within[name]
		})
	}
}

func lacksClass(f gates.Finding) bool {
	name := errorlog.UnknownName(f.Message)
	return name != "" && unicode.IsUpper([]rune(name)[0])
}

// lacksNamesake reports whether a finding speaks of a file with the name of a named one, which may have been moved.
func lacksNamesake(f gates.Finding, named []string) bool {
	return slices.ContainsFunc(named, func(name string) bool {
		return strings.Contains(f.Message, "/"+name[strings.LastIndexByte(name, '/')+1:])
	})
}

// concerning leaves out the findings that the named files have no part in.
func (r *run) concerning(findings []gates.Finding) []gates.Finding {
	if len(findings) == 0 {
		return findings
	}
	return slices.DeleteFunc(slices.Clone(findings), func(f gates.Finding) bool { return !r.concerns()(f) })
}
