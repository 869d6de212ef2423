package kit

import (
	"slices"

	"gdgate/internal/godot/project"
	"gdgate/internal/plan"
)

// newerMembers is what a suite of the first kit was free to declare for itself.
var newerMembers = []string{"add_scene", "check_near", "check_picture", "click", "press_action", "wait_for", "wait_frames"}

// Clash is a member of a suite whose name the kit uses too. The engine refuses that, unless the signatures agree.
type Clash struct {
	Path, Name string
	Line       int
}

// Clashes lists them for every script that extends the kit.
func Clashes(game *project.Project) (clashes []Clash) {
	for _, script := range game.AllScripts() {
		if !slices.ContainsFunc(game.Lineage(script)[1:], plan.IsKitBase) {
			continue
		}
		for _, member := range script.Tree().Class.Members {
			if slices.Contains(newerMembers, member.Name) {
				clashes = append(clashes, Clash{script.Path, member.Name, script.LinesAbove + script.Tree().LineOf(member)})
			}
		}
	}
	return clashes
}
