package cli

import (
	"time"

	"gdgate/internal/plan"
	"gdgate/internal/report"
	"gdgate/internal/report/terminal"
	"gdgate/runner"
)

func (a *app) printer() *terminal.Printer {
	return &terminal.Printer{Screen: a.screen, Verbose: a.Verbose, Quiet: a.Quiet, Live: a.Live, Base: a.cwd, Again: a.again.Run}
}

// gate runs a plan and shows it, all but the last line.
func (a *app) gate(p *plan.Plan, request *plan.Request) (*report.Run, error) {
	resolved, err := plan.Resolve(p, *request)
	if err != nil {
		return nil, err
	}
	defer a.screen.Ended()
	return runner.Run(a.ctx, resolved, a.observer(resolved, a.printer()))
}

// finish writes the reports and the last line. Its error carries the exit code, also for green.
func (a *app) finish(run *report.Run) error {
	if err := a.writeReports(run); err != nil {
		a.screen.Linef("the run itself was %s: %s", run.Result(), run.Summary())
		return err
	}
	a.tellGitHub(run)
	printer := a.printer()
	printer.Next = a.stepAfterFirstRed(run)
	printer.Result(run)
	return a.exitFor(run.Result())
}

func (a *app) writeReports(run *report.Run) error {
	a.again.Enter(run)
	if err := a.Reports.write(run); err != nil {
		return err
	}
	return a.stream.End(run)
}

// refuse ends a run that could not be made. Of the reports, only the JSON can say so.
func (a *app) refuse(cause error) {
	run := &report.Run{Base: a.cwd, Started: time.Now(), Cause: cause.Error()}
	if data, err := run.JSON(); err == nil && a.Reports.takesRefusal {
		_ = a.Reports.deliver(a.Reports.JSON, data) // that it cannot be written may be the very cause
	}
	_ = a.stream.End(run)
	a.screen.Refusal(cause)
}

// showResult ends a run that is one of several, and so decides no exit code.
func (a *app) showResult(run *report.Run) error {
	if run.Interrupted {
		return a.ctx.Err()
	}
	a.again.Enter(run)
	a.printer().Result(run)
	return a.stream.End(run)
}

func (a *app) exitFor(result report.Result) error {
	switch result {
	case report.Green:
		return exitError(exitGreen)
	case report.Untrusted:
		return exitError(exitUntrusted)
	case report.Interrupted:
		return exitError(a.interruptedCode())
	case report.Red:
	}
	return exitError(exitRed)
}

// finishIfInterrupted writes the reports of a command that was stopped before its baseline began.
func (a *app) finishIfInterrupted(scope plan.Scope, err error) error {
	if a.ctx.Err() == nil {
		return err
	}
	return a.finish(&report.Run{Scope: scope, Base: a.cwd, Interrupted: true})
}
