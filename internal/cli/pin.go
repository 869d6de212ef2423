package cli

import (
	"fmt"

	"gdgate/gates"
	"gdgate/internal/command/pin"
	"gdgate/internal/plan"
	"gdgate/internal/report"
	"gdgate/internal/report/terminal"
	"gdgate/internal/sys/text"
)

type pinCommand struct {
	reporting
	Filters []string `arg:"" optional:"" name:"filter" help:"Pin only these suites, and keep the other pins."`
}

func (c *pinCommand) Run(a *app) error {
	p, err := a.load()
	if err != nil {
		return err
	}
	a.untouched = nil
	pinned, err := pin.Run(a.ctx, p, *a.request(c.Filters...), a.printer())
	if a.screen.Ended(); err != nil {
		return err
	}
	run := pinned.Run
	if run.Result() != report.Green {
		a.printer().Note(plan.LockFile + " is unchanged: only a green run is pinned")
		return a.finish(run)
	}
	for _, fall := range pinned.Lowered {
		a.screen.Line(terminal.Doubt, "lowered", "  "+fall)
	}
	a.showAccepted(pinned.Accepted)
	if len(pinned.Uncounted) > 0 {
		a.printer().Note(fmt.Sprintf("no checks were counted in %s, so the pin cannot tell when some stop running. "+
			"Print `ok TEXT` for each check, or the number in the verdict, as in `NAME TEST: PASS - 12 checks`; then pin again", report.Some(pinned.Uncounted)))
	}
	what := text.Plural(len(run.Suites), "suite")
	if pinned.Findings > 0 {
		what += " and " + text.Plural(pinned.Findings, "finding")
	}
	a.screen.Linef("pinned   %s in %s", what, a.shown(pinned.Path))
	return a.finish(run)
}

func (a *app) showAccepted(accepted []pin.Accepted) {
	breaks := 0
	for _, finding := range accepted {
		style, text := terminal.Doubt, finding.String()
		if finding.Grade == gates.Break {
			style = terminal.Bad
			breaks++
		}
		if finding.Grade != "" {
			text += fmt.Sprintf(" (a %s)", finding.Grade)
		}
		a.screen.Line(style, "accepted", " "+text)
	}
	if breaks > 0 {
		const format = "   you have accepted %s: the project is still broken there, and gdgate now passes it"
		a.screen.Line(terminal.Bad, "broken", fmt.Sprintf(format, text.Plural(breaks, "break")))
	}
}
