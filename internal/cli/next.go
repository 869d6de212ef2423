package cli

import (
	"slices"

	"gdgate/gates"
	"gdgate/internal/report"
	"gdgate/internal/report/warnings"
)

// stepAfterFirstRed gives the one command that leads on from a red run in a project that is not set up, or "".
// A suite that failed has its own, after "again:".
func (a *app) stepAfterFirstRed(run *report.Run) string {
	p := a.untouched
	if p == nil || a.Staged || !pinWouldPass(run) {
		return ""
	}
	isWorse := func(f report.Finding) bool { return f.Grade != gates.Leftover }
	if slices.ContainsFunc(run.Typecheck.Findings, isWorse) {
		return "mend what is broken, or accept it with " + a.advice("pin")
	}
	command := "pin"
	if len(p.Suites) > 0 || p.Project.MainScene() != "" {
		command = "init"
	}
	return "to fail only on new ones, run " + a.advice(command)
}

// pinWouldPass reports whether a run is red for findings of the checks alone, and each can be pinned.
func pinWouldPass(run *report.Run) bool {
	if run.Result() != report.Red || run.Count(report.Fail) > 0 || len(run.Findings) > 0 {
		return false
	}
	staysRed := func(f report.Finding) bool { return f.File == "" || !warnings.CanPin(f.Reason) }
	return len(run.Typecheck.Findings) > 0 && !slices.ContainsFunc(run.Typecheck.Findings, staysRed)
}
