package typecheck

import (
	"regexp"
	"slices"

	"gdgate/gates"
	"gdgate/internal/godot/deps"
	"gdgate/internal/godot/project"
)

// inGameOrder moves to the front the files at which the game starts to load, since a cycle of preloads may load from one end only.
func inGameOrder(game *project.Project, files []string) []string {
	if len(files) < 2 {
		return files
	}
	entries := deps.Entries(game)
	ahead := map[string]int{}
	for i, name := range entries {
		ahead["res://"+name] = len(entries) - i
	}
	ordered := slices.Clone(files)
	slices.SortStableFunc(ordered, func(a, b string) int { return ahead[b] - ahead[a] })
	return ordered
}

var calledMissing = regexp.MustCompile(`(?:non-?existent resource at: |Could not preload resource file ")(res://[^"]+?)"?\.?$`)

// unfinishedFile names the file that the engine could not have although it is there, as happens within a cycle.
// It is "" for any other error.
func unfinishedFile(game *project.Project, message string) string {
	parts := calledMissing.FindStringSubmatch(message)
	if parts == nil || !game.Has(game.Resolve("", parts[1])) {
		return ""
	}
	return game.Resolve("", parts[1])
}

// explainCycle corrects the engine, which calls a file non-existent if it is still being loaded.
func explainCycle(game *project.Project, finding gates.Finding) gates.Finding {
	if file := unfinishedFile(game, finding.Message); file != "" && finding.Hint == "" {
		finding.Hint = file + " exists, but did not load. If it has no error of its own, a cycle of preloads leads back to it: " +
			"change one preload() in the cycle to load()."
	}
	return finding
}
