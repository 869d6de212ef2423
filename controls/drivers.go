package controls

import (
	"cmp"
	"slices"

	"gdgate/internal/executor"
	"gdgate/internal/plan"
)

// bench is where the controls of the drivers are tried.
type bench struct {
	executor.Executor
	// dir holds the planted files.
	dir string
	// size is that at which scenes are drawn.
	size plan.Size
}

// ofDrivers has the trials for each control that a driver can name, but for those of the test frameworks.
var ofDrivers = []struct {
	name   executor.Control
	draws  bool
	trials []func(bench) trial
}{
	{executor.LateFailure, false, []func(bench) trial{lateFailureTrial}},
	{executor.TwoInputs, false, []func(bench) trial{twoInputsTrial}},
	{executor.LeftOutFile, false, []func(bench) trial{namedLeftOutTrial, unnamedLeftOutTrial, unloadableTrial}},
	{executor.ChangedPicture, true, []func(bench) trial{changedPictureTrial, untakenPictureTrial}},
	{executor.BlankScene, true, []func(bench) trial{blankSceneTrial}},
}

// pictureSize is zero if the run draws nothing.
func pictureSize(p *plan.Resolved) (size plan.Size) {
	if slices.Contains(p.Request.SkipTags, plan.DisplayTag) {
		return size
	}
	for _, suite := range p.Chosen {
		size = cmp.Or(suite.PictureSize(), size)
	}
	return size
}

// controlsToTry lists the controls that the run's drivers name and that have a trial. A suite that needs any other cannot run.
func controlsToTry(p *plan.Resolved) (tried []executor.Control) {
	named := map[executor.Control]bool{}
	for _, suite := range p.ToProve() {
		for _, name := range executor.ControlsFor(suite) {
			named[name] = true
		}
	}
	draws := pictureSize(p) != plan.Size{}
	for _, control := range ofDrivers {
		if named[control.name] && (draws || !control.draws) {
			tried = append(tried, control.name)
		}
	}
	for _, use := range p.Frameworks() {
		tried = append(tried, executor.Control(use.Name))
	}
	return tried
}

func (p Proof) trialsOfDrivers(b bench) (trials []trial) {
	for _, control := range ofDrivers {
		if slices.Contains(p.drivers, control.name) {
			for _, trialAt := range control.trials {
				trials = append(trials, trialAt(b))
			}
		}
	}
	return trials
}

func (p Proof) coversDriver(suite plan.Suite) bool {
	return !slices.ContainsFunc(executor.ControlsFor(suite), func(name executor.Control) bool { return !slices.Contains(p.drivers, name) })
}
