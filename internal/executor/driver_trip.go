package executor

import (
	"gdgate/internal/plan"
	"gdgate/internal/scenerun/trip"
	"gdgate/internal/sys/proc"
)

// TwoInputs is the control of the explorer.
const TwoInputs Control = "an error that needs two inputs in order"

// tripDriver runs one trip of the explorer: a smoke run under another script.
type tripDriver struct{ smokeDriver }

func (tripDriver) controls(plan.Suite) []Control { return []Control{LateFailure, TwoInputs} }

// follow keeps a journal, and lets the game go on after an error, since more may lie beyond it.
func (d tripDriver) follow(r Executor, job Job, spec *proc.Spec, artifacts string) reading {
	read, journal := d.smokeDriver.follow(r, job, spec, artifacts), trip.NewJournal()
	read.stderr, read.ran, read.outlivesErrors = journal, journal.Ran, true
	read.conclude = []func(*Result){func(result *Result) {
		journal.Flush()
		result.Journal, result.explain = journal, trip.Explain
		result.excusePinnedErrors(job.Path, r.policyFor(job))
	}}
	return read
}
