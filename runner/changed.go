package runner

import (
	"cmp"
	"path/filepath"
	"slices"

	"gdgate/internal/godot/deps"
	"gdgate/internal/plan"
)

// reachedBy keeps the suites that the changes can reach, and all of them when in doubt.
func (r *run) reachedBy(changes plan.Changes) []plan.Suite {
	game := r.Plan.Project
	everything := func(why string) []plan.Suite {
		r.note("every suite runs: %s", why)
		return r.Plan.Chosen
	}
	switch {
	case changes.Unknown != "":
		return everything(changes.Unknown)
	case len(changes.Files) == 0:
		return everything("no file has changed, so there is nothing to choose by")
	case game == nil:
		return everything("what a command reads cannot be told")
	}
	var changed []string
	for _, file := range changes.Files {
		name, _ := filepath.Rel(game.Dir, filepath.Join(r.Plan.Root, file))
		if name = filepath.ToSlash(name); !deps.CanTrace(game, name) {
			return everything("it cannot be told what depends on " + r.Paths.Path("res://"+name))
		}
		changed = append(changed, name)
	}
	reaching := deps.New(game).Reaching(changed...)
	kept := plan.Keep(r.Plan.Chosen, func(suite plan.Suite) bool {
		return suite.Path == "" || suite.Missing != "" || reaching(suite.Path, suite.EngineArgs...)
	})
	if len(kept) == 0 {
		r.note("the changes affect no suite; the quickest runs, since a run with none cannot pass")
		quickest := slices.MinFunc(r.Plan.Chosen, func(a, b plan.Suite) int {
			return cmp.Compare(r.timings.seconds([]plan.Suite{a}), r.timings.seconds([]plan.Suite{b}))
		})
		return plan.Keep(r.Plan.Chosen, func(suite plan.Suite) bool { return suite.Name == quickest.Name })
	}
	return kept
}
