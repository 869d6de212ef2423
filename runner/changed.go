package runner

import (
	"cmp"
	"path/filepath"
	"slices"
	"sync"

	"gdgate/internal/cache"
	"gdgate/internal/godot/deps"
	"gdgate/internal/plan"
)

// narrowToChanges leaves out the suites that the changes cannot affect, if that was asked for.
func (r *run) narrowToChanges() error {
	if changes := r.Plan.Request.Changed; changes == nil || r.Plan.Request.Scope != plan.WholeGate {
		return nil
	}
	r.Plan = r.Plan.Narrow(r.reachedBy(*r.Plan.Request.Changed))
	r.enterChosen()
	r.rememberFailures()
	return r.requireDisplay()
}

// reachedBy keeps the suites that the changes can affect, and all of them when in doubt. It goes by
// what a suite was last seen to read and, where there is no record of that, by its source.
func (r *run) reachedBy(changes plan.Changes) []plan.Suite {
	if why := changes.Unknown; why != "" || len(changes.Files) == 0 {
		r.note("every suite runs: %s", cmp.Or(why, "no file has changed, so there is nothing to choose by"))
		return r.Plan.Chosen
	}
	paths := map[string]bool{}
	for _, file := range changes.Files {
		paths[filepath.Join(r.Plan.Root, file)] = true
	}
	bySource, untraced := sync.OnceValues(func() (func(plan.Suite) bool, string) { return r.traceSources(changes) }), ""
	affected, guessed := map[string]bool{}, 0
	for _, chain := range plan.Chains(r.Plan.Chosen) {
		var standing cache.Standing
		if r.cache != nil {
			standing = r.cache.LookAtSuites(r.Plan, chain)
		}
		if standing.Found {
			affected[chain[len(chain)-1].Name] = !standing.Holds() || r.cache.Uses(standing, paths)
			continue
		}
		var reaches func(plan.Suite) bool
		reaches, untraced = bySource()
		for _, suite := range chain {
			affected[suite.Name], guessed = standing.Unfit || reaches(suite), guessed+1
		}
	}
	if untraced != "" && guessed == len(r.Plan.Chosen) {
		r.note("every suite runs: %s", untraced)
	} else if untraced != "" {
		r.note("every suite with no record of its reads runs: %s", untraced)
	}
	kept := plan.Keep(r.Plan.Chosen, func(suite plan.Suite) bool { return affected[suite.Name] })
	if len(kept) == 0 {
		r.note("the changes affect no suite; the quickest runs, since a run with none cannot pass")
		quickest := slices.MinFunc(r.Plan.Chosen, func(a, b plan.Suite) int {
			return cmp.Compare(r.timings.seconds([]plan.Suite{a}), r.timings.seconds([]plan.Suite{b}))
		})
		return plan.Keep(r.Plan.Chosen, func(suite plan.Suite) bool { return suite.Name == quickest.Name })
	}
	return kept
}

// traceSources returns a test for whether a suite's source can reach the changes, and says why if that is so of any suite.
func (r *run) traceSources(changes plan.Changes) (reaches func(plan.Suite) bool, untraced string) {
	game, always := r.Plan.Project, func(plan.Suite) bool { return true }
	if game == nil {
		return always, "what a command reads cannot be told"
	}
	var changed []string
	for _, file := range changes.Files {
		name, _ := filepath.Rel(game.Dir, filepath.Join(r.Plan.Root, file))
		if name = filepath.ToSlash(name); !deps.CanTrace(game, name) {
			return always, "it cannot be told what depends on " + r.Paths.Path("res://"+name)
		}
		changed = append(changed, name)
	}
	reaching := deps.New(game).Reaching(changed...)
	return func(suite plan.Suite) bool {
		return suite.Path == "" || suite.Missing != "" || reaching(suite.Path, suite.EngineArgs...)
	}, ""
}
