package cli

import (
	"gdgate/internal/command/cover"
	"gdgate/internal/command/shard"
	"gdgate/internal/plan"
	"gdgate/internal/report"
	"gdgate/runner"
)

// preset is what sets run, check, controls, smoke, cover and watch apart. The rest of each is perform.
type preset struct {
	request *plan.Request
	shard   shardFlags
	// load, if set, takes the place of loading the working tree or what is staged.
	load func() (*plan.Plan, error)
	// amend, if set, may change the plan and the request before they are joined.
	amend func(*plan.Plan, *plan.Request) error
	// coverage is nil unless lines are recorded.
	coverage *cover.Options
	// again is the command and the flags of its own that run one of the suites again, if that is not `run`.
	again string
	// conclude, if set, takes the place of writing the reports and the last line.
	conclude func(*report.Run) error
}

// perform loads the plan, resolves it, takes its shard, runs that and reports.
func (a *app) perform(c preset) error {
	if err := a.askForShard(c.request, c.shard); err != nil {
		return err
	}
	p, release, err := a.loadFor(c)
	if err != nil {
		return err
	}
	defer release()
	resolved, err := a.resolvePreset(p, c)
	if err != nil {
		return err
	}
	run, err := a.runPreset(resolved, c)
	if err != nil {
		return err
	}
	if c.conclude != nil {
		return c.conclude(run)
	}
	return a.finish(run)
}

// loadFor holds a staged snapshot until release.
func (a *app) loadFor(c preset) (p *plan.Plan, release func(), err error) {
	if a.Staged {
		return a.loadStaged(c.request)
	}
	load := a.load
	if c.load != nil {
		load = c.load
	}
	p, err = load()
	return p, func() {}, err
}

func (a *app) resolvePreset(p *plan.Plan, c preset) (*plan.Resolved, error) {
	if c.amend != nil {
		if err := c.amend(p, c.request); err != nil {
			return nil, err
		}
	}
	if asked := c.request.Changed; asked != nil { // only now is the root known
		changes, err := a.changes(p.UserRoot(), asked.Since)
		if err != nil {
			return nil, err
		}
		c.request.Changed = &changes
	}
	return plan.Resolve(p, *c.request)
}

// runPreset shows all of the run but its last line.
func (a *app) runPreset(p *plan.Resolved, c preset) (run *report.Run, err error) {
	// settings is what the shards of one run must agree on, besides the plan.
	settings := []any{a.version()}
	var sources report.Sources
	if p.Request.Shard != nil {
		// Before the import or any suite can write.
		sources, err = shard.SourcesOf(a.ctx, p.Plan)
		if err != nil {
			return nil, err
		}
	}
	var measure *cover.Measure
	if c.coverage != nil {
		measure, err = cover.Prepare(a.ctx, p.Plan, *c.coverage)
		if err != nil {
			return nil, err
		}
		p.Request.Recorder = measure.Recorder
		settings = append(settings, measure.Settings())
	}
	a.useAgain(c.again)
	if c.again != "" {
		settings = append(settings, c.again)
	}
	run, err = runner.Run(a.ctx, p, a.observer(p, a.printer()))
	a.screen.Ended()
	if err != nil {
		return nil, err
	}
	for i := range run.Suites {
		run.Suites[i].Command = c.again
	}
	if part := p.Request.Shard; part != nil {
		run.Shard = shard.Shard(*part).Record(run, p.Plan, p.Selected, sources, p.Fingerprint(settings...))
	}
	if measure != nil {
		return run, a.showCoverage(run, measure)
	}
	return run, nil
}
