package runner

import (
	"slices"

	"gdgate/internal/plan"
	"gdgate/internal/report"
	"gdgate/internal/sys/state"
)

const failedRecord = "failed.json"

// failures names the suites that were red or unfinished when they were last to run.
type failures struct {
	before, stored []string
}

func loadFailures(dir *state.Dir) failures {
	names := state.Load[[]string](dir, failedRecord)
	return failures{before: names, stored: names}
}

// failedLastTime keeps those suites, and all of them if there is none: a run of nothing cannot pass.
func (r *run) failedLastTime() []plan.Suite {
	planned := plan.NamesOf(r.Plan.Suites)
	if gone := slices.DeleteFunc(slices.Clone(r.failures.before), func(name string) bool { return slices.Contains(planned, name) }); len(gone) > 0 {
		r.note("failed last time, but is not among the suites now: %s", report.Some(gone))
	}
	kept := plan.Keep(r.Plan.Chosen, func(suite plan.Suite) bool { return slices.Contains(r.failures.before, suite.Name) })
	if len(kept) == 0 {
		r.note("nothing to rerun: none of these suites failed last time, so they all run")
		return r.Plan.Chosen
	}
	return kept
}

// rememberFailures forgets a suite only once it has passed whole. It is also called before the
// suites start, so that a run which is killed leaves them all unfinished.
func (r *run) rememberFailures() {
	if r.Plan.Request.Scope != plan.WholeGate {
		return
	}
	failed := map[string]bool{}
	for _, name := range r.failures.before {
		failed[name] = true
	}
	for _, suite := range r.report.Suites {
		failed[suite.Name] = suite.Result == report.Fail || suite.Result == report.NotRun || len(suite.Only) > 0 && failed[suite.Name]
	}
	names := slices.DeleteFunc(plan.NamesOf(r.Plan.Suites), func(name string) bool { return !failed[name] })
	if !slices.Equal(names, r.failures.stored) {
		r.State.Store(failedRecord, names)
		r.failures.stored = names
	}
}
