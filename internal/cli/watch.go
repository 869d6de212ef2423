package cli

import (
	"cmp"
	"path/filepath"

	"gdgate/internal/command/watch"
	"gdgate/internal/plan"
	"gdgate/internal/report"
	"gdgate/internal/report/terminal"
)

type watchCommand struct {
	testFlags `embed:""`
	Filters   []string `arg:"" optional:"" name:"filter" help:"A path, a glob or part of a suite's name."`
}

func (c *watchCommand) Run(a *app) error {
	p, err := a.load()
	if err != nil {
		return err
	}
	watcher, err := watch.New(p.Root)
	if err != nil {
		return err
	}
	defer watcher.Close()
	watcher.Cover(p.Folders(), p.OutsideFiles())
	// unproved is what has changed since suites last passed. It is nil before the first whole run.
	var unproved *plan.Changes
	for first := true; ; first = false {
		// A first run that a save upset is no reason to give up.
		if unproved, err = c.round(a, watcher, unproved); err != nil && (first && !watcher.Stirred() || a.ctx.Err() != nil) {
			return err
		} else if err != nil {
			a.screen.Refusal(err)
		}
		a.screen.Line(terminal.Faint, "watching for changes; Ctrl-C ends it", "")
		changed, err := watcher.Next(a.ctx, func(names []string) {
			a.printer().Note("changed in every run, and so taken for a suite's output: " + report.Some(names) + ". If you saved that, save it again")
		})
		if err != nil {
			return err
		}
		a.screen.Linef("")
		a.screen.Linef("changed    %s", report.Some(changed))
		if unproved != nil {
			unproved.Files = append(unproved.Files, changed...)
		}
	}
}

// round runs what the changes reach, and returns what is still unproved: a red suite runs again
// on every save until it passes.
func (c *watchCommand) round(a *app, watcher *watch.Watcher, unproved *plan.Changes) (*plan.Changes, error) {
	p, err := a.load()
	if err == nil && watcher.Cover(p.Folders(), p.OutsideFiles()) {
		// What was saved before the watcher's new starting point must be in this run.
		unproved = nil
		p, err = a.load()
	}
	if err != nil {
		return unproved, err
	}
	request := a.request(c.Filters...)
	request.Changed, request.Tests = unproved, c.Tests
	run, err := a.gate(p, request)
	if err != nil || run.Interrupted {
		return unproved, cmp.Or(err, a.ctx.Err())
	}
	a.printer().Result(run)
	if run.Count(report.NotRun) > 0 {
		return unproved, nil
	}
	left := &plan.Changes{}
	for _, suite := range run.Suites {
		if file, err := filepath.Rel(p.Root, filepath.Join(a.cwd, suite.File)); suite.Result == report.Fail && suite.File != "" && err == nil {
			left.Files = append(left.Files, file)
		}
	}
	return left, nil
}
