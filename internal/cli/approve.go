package cli

import (
	"gdgate/internal/command/approve"
	"gdgate/internal/report"
	"gdgate/internal/report/terminal"
	"gdgate/internal/scenerun/screenshot"
	"gdgate/internal/sys/text"
)

type approveCommand struct {
	reporting
	Filters []string `arg:"" optional:"" name:"filter" help:"Approve only the pictures of these suites."`
}

func (c *approveCommand) Run(a *app) error {
	p, err := a.load()
	if err != nil {
		return err
	}
	printer := a.printer()
	printer.Again = a.commandLine("approve", inRerun)
	approved, err := approve.Run(a.ctx, p, *a.request(c.Filters...), printer, func() report.Observer {
		printer.Note("taking the new pictures once more, to see that they come out the same")
		printer.Quiet = !a.Verbose
		return printer
	})
	a.screen.Ended()
	for _, picture := range approved.Written {
		a.showApproved(picture)
	}
	switch {
	case err != nil:
		return err
	case approved.Run.Result() != report.Green:
		a.printer().Note("no baseline is changed: only a run with nothing else wrong is approved")
	default:
		a.screen.Linef("approved   %s; %d unchanged", text.Plural(len(approved.Written), "picture"), approved.Kept)
	}
	return a.finish(approved.Run)
}

func (a *app) showApproved(picture report.Picture) {
	switch {
	case picture.Result == screenshot.New:
		a.screen.Line(terminal.Good, "new", "        "+picture.Baseline)
	case picture.Pixels == 0:
		a.screen.Line(terminal.Doubt, "changed", "    "+picture.Baseline+", in size")
	default:
		a.screen.Line(terminal.Doubt, "changed", "    "+picture.Baseline+", in "+text.Plural(picture.Pixels, "pixel"))
	}
}
