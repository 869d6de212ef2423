package cli

import (
	"gdgate/internal/command/failsbefore"
	"gdgate/internal/report"
)

type failsBeforeCommand struct {
	reporting
	Rev     string   `arg:"" help:"The commit before the fix, such as HEAD or origin/main."`
	Filters []string `arg:"" optional:"" name:"filter" help:"Only these of the new and changed suites."`
}

func (c *failsBeforeCommand) Run(a *app) error {
	p, err := a.load()
	if err != nil {
		return err
	}
	resolved, err := a.resolve(p, c.Filters...)
	if err != nil {
		return err
	}
	printer := a.printer()
	run, err := failsbefore.Run(a.ctx, resolved, c.Rev, printer)
	if err != nil {
		return a.finishIfInterrupted(report.FailsBeforeScope, err)
	}
	if run.FailsBefore != nil {
		printer.LateControls(run)
		printer.FailsBefore(run.FailsBefore)
	}
	return a.finish(run)
}
