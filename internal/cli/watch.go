package cli

import (
	"gdgate/internal/command/watch"
	"gdgate/internal/plan"
	"gdgate/internal/report"
	"gdgate/internal/report/terminal"
)

type watchCommand struct {
	suiteFlags `embed:""`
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
	for first := true; ; first = false {
		// A first run that a save upset is no reason to give up.
		if err := c.round(a, watcher); err != nil && (first && !watcher.Stirred() || a.ctx.Err() != nil) {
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
	}
}

// round reuses each pass that still holds, so a red suite runs again on every save until it passes.
func (c *watchCommand) round(a *app, watcher *watch.Watcher) error {
	request, err := c.request(a)
	if err != nil {
		return err
	}
	request.Cached = true
	load := func() (*plan.Plan, error) {
		p, err := a.load()
		if err == nil && watcher.Cover(p.Folders(), p.OutsideFiles()) {
			// What was saved before the watcher's new starting point must be in this run.
			return a.load()
		}
		return p, err
	}
	return a.perform(preset{request: request, load: load, conclude: a.showResult})
}
