package cli

import (
	"path/filepath"
	"slices"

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
			a.refuse(err)
		}
		a.screen.Line(terminal.Faint, "watching for changes; Ctrl-C ends it", "")
		changed, err := watcher.Next(a.ctx, func(names []string) {
			a.note("changed in every run, and so taken for a suite's output: " + report.Some(names) + ". If you saved that, save it again")
		})
		if err != nil {
			return err
		}
		shown := make([]string, len(changed))
		for i, name := range changed {
			shown[i] = a.shown(filepath.Join(p.Root, name))
		}
		a.stream.Start(shown)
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
	return a.perform(preset{request: request, load: load, amend: a.checkIfNoSuites, conclude: a.showResult})
}

// checkIfNoSuites lets a game with no tests be watched. The report's scope says that no suite ran.
func (a *app) checkIfNoSuites(p *plan.Plan, request *plan.Request) error {
	chooses := len(request.Filters)+len(request.Tests)+len(request.Tags) > 0
	meantAsSuite := func(left plan.LeftOut) bool { return left.Warn }
	if len(p.Suites) == 0 && p.Project != nil && !chooses && !slices.ContainsFunc(p.LeftOut, meantAsSuite) {
		request.Scope = plan.CheckOnly
		a.note("there are no suites, so only the checks run; " + a.advice("init") + " adds a run of the game")
	}
	return nil
}
