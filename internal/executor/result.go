package executor

import (
	"fmt"
	"slices"
	"time"

	"gdgate/gates"
	"gdgate/internal/framework"
	"gdgate/internal/godot/debugger"
	"gdgate/internal/report"
	"gdgate/internal/report/warnings"
	"gdgate/internal/scenerun/screenshot"
	"gdgate/internal/scenerun/smoke"
	"gdgate/internal/scenerun/trip"
	"gdgate/internal/sys/proc"
)

// Result is what became of a job.
type Result struct {
	gates.Outcome
	Process proc.Result
	// Err means that the process did not start or could not be read. It is never a rejection.
	Err error
	// Interrupted means that the run was called off, so there is no judgement.
	Interrupted bool
	SawWatched  bool
	Log         string
	LogErr      error
	Artifacts   []string
	// Baselines has the absolute path of each approved picture that gdgate read, or looked for, to judge it.
	Baselines []string
	// Pictures has those that were compared.
	Pictures []screenshot.Picture
	// Background is what the job printed that is not its Own.
	Background Lines
	// FileResult is set for a framework's file. With has the results of the rest of its batch, and
	// Waited is how long the batch had run when the file began.
	FileResult *framework.FileResult
	With       []Result
	Waited     time.Duration
	// Ran is the lines that its process was seen to run, if they were recorded. lost says why there may be more.
	Ran  debugger.Record
	lost error
	// Journal is set for a trip of the explorer, and with inputs for a smoke run that the kit's player played.
	Journal *trip.Journal
	inputs  *smoke.Inputs
	// Pack is set for an export that was made.
	Pack *report.Pack
	// beyond is what the gates cannot see: a suite that is missing, or a fault of the window or the pictures.
	beyond []gates.Finding
	warned warnings.Sorted
	// inPack is what is red in an exported pack, whatever its run does.
	inPack []gates.Finding
	// pinned has the errors of a smoke run that gdgate.lock accepts.
	pinned []pinnedError
	// kitTests is set for a suite of the kit.
	kitTests []framework.Test
	// explain, if set, rewords the findings and adds to their hints.
	explain func([]gates.Finding) []gates.Finding
}

// Findings adds a failed start to what the gates found.
func (r Result) Findings() []gates.Finding {
	if r.Err != nil {
		return []gates.Finding{{Reason: gates.Crash, Message: "could not be run: " + r.Err.Error()}}
	}
	if r.FileResult != nil {
		return slices.Concat(r.beyond, r.FileResult.Findings, r.warned.Red)
	}
	findings := slices.Concat(r.beyond, r.Outcome.Findings(), r.warned.Red)
	findings = slices.DeleteFunc(findings, r.isPinned)
	if r.explain != nil {
		findings = r.explain(findings)
	}
	return append(findings, r.inPack...)
}

// Passed is true only if nothing beyond the gates found fault either.
func (r Result) Passed() bool {
	closedWell := r.Outcome.Passed() || len(r.pinned) > 0 || r.FileResult != nil && r.FileResult.Passed()
	return closedWell && len(r.Findings()) == 0
}

// Tests lists the single tests of a framework's file or of a kit suite.
func (r Result) Tests() []framework.Test {
	if r.FileResult != nil {
		return r.FileResult.Tests
	}
	return r.kitTests
}

// Reached is how far a played smoke run got, or nil.
func (r Result) Reached() *report.Reached {
	if r.inputs == nil {
		return nil
	}
	stops := r.Journal.Stops
	reached := &report.Reached{Seconds: stops[len(stops)-1].Seconds, Inputs: len(stops) - 1, Scenes: []string{}}
	reached.Quit = !r.Journal.Ended && r.Verdict() != "" && stops[len(stops)-1].Code != trip.Close.Code
	for _, stop := range stops {
		reached.Scenes = append(reached.Scenes, stop.Scenes()...)
	}
	return reached
}

// Warnings lists what is shown but is not red.
func (r Result) Warnings() []gates.Finding { return slices.Clone(r.warned.Shown) }

// Excused lists what a comment or a pin excuses.
func (r Result) Excused() []report.Excuse { return r.warned.Excused }

// Tail is the last lines of output, less those with which gdgate follows and closes a smoke run.
func (r Result) Tail() []string {
	if r.FileResult != nil {
		return slices.Clone(r.FileResult.Tail)
	}
	if r.Outcome.Passed() && len(r.beyond)+len(r.inPack) > 0 {
		return nil // it ends in a PASS, and says nothing of the fault
	}
	return slices.DeleteFunc(r.Outcome.Tail(), func(line string) bool { return smoke.IsOwn(line) || trip.IsOfJournal(line) })
}

// Describe gives each finding as a line for a log.
func Describe(findings []gates.Finding) []string {
	lines := make([]string, len(findings))
	for i, finding := range findings {
		lines[i] = fmt.Sprintf("%s: %s", finding.Reason, finding.Message)
		if finding.File != "" {
			lines[i] += fmt.Sprintf(" (%s:%d)", finding.File, finding.Line)
		}
	}
	return lines
}
