// Package report is the one record of a run, from which every output is made.
package report

import (
	"slices"
	"time"

	"gdgate/gates"
	"gdgate/internal/plan"
)

// Result is how a run ended.
type Result string

// The results of a run.
const (
	Green       Result = "green"
	Red         Result = "red"
	Untrusted   Result = "untrusted"
	Interrupted Result = "interrupted"
	Refused     Result = "refused"
)

// Status is how a suite, a test or the type-check ended. The zero value is NotRun.
type Status string

// The statuses.
const (
	NotRun Status = ""
	Pass   Status = "pass"
	Fail   Status = "fail"
	Skip   Status = "skip"
)

// Run is a whole run. Its paths are relative to Base, with forward slashes. Its text comes from
// suites and is not yet safe to show.
type Run struct {
	Scope plan.Scope `json:"scope,omitempty"`
	// Base is where the user stood.
	Base string `json:"-"`
	// Out holds the logs and artifacts. It is "" for a run that was read from a file.
	Out     string    `json:"-"`
	Engine  string    `json:"engine,omitempty"`
	Started time.Time `json:"started"`
	Seconds float64   `json:"seconds"`
	// LeftOut counts the suites of the plan that a filter, a shard or --changed kept from running.
	LeftOut int `json:"left_out"`
	// Sharded marks one part of a split run, which may have no suites at all.
	Sharded bool   `json:"sharded,omitempty"`
	Shard   *Shard `json:"shard,omitempty"`
	// Gaps says why the shards of a merged run do not add up.
	Gaps []string `json:"gaps,omitempty"`
	// Cached means that everything was reused, so that this repeats the green of Started.
	Cached      bool `json:"cached,omitempty"`
	Interrupted bool `json:"interrupted,omitempty"`
	// Cause says why the run was refused, and what to do. Nothing else is then known of the project.
	Cause string `json:"cause,omitempty"`
	// Files has those that `check` was asked about.
	Files []string `json:"files,omitempty"`

	Import   *Import   `json:"import,omitempty"`
	Controls []Control `json:"controls"`
	// Findings are faults of the project that keep the controls from being judged, such as a broken autoload.
	Findings  []Finding `json:"findings,omitempty"`
	Typecheck Typecheck `json:"typecheck"`
	Suites    []Suite   `json:"suites"`
	Notes     []string  `json:"notes,omitempty"`

	// Coverage is set if lines were recorded and the run got as far as its suites.
	Coverage *Coverage `json:"coverage,omitempty"`
	// Exploration is set once `explore` has played. Its failures are the findings of the one suite.
	Exploration *Exploration `json:"exploration,omitempty"`
	// Mutation and FailsBefore are set only under their own scopes, once the gate above is green.
	Mutation    *Mutation    `json:"mutation,omitempty"`
	FailsBefore *FailsBefore `json:"fails_before,omitempty"`
}

// Import is the engine's import, if one was needed.
type Import struct {
	Why     string   `json:"why"`
	Seconds float64  `json:"seconds"`
	Written []string `json:"written,omitempty"`
	Log     string   `json:"log,omitempty"`
}

// Control is a planted failure and how it ended.
type Control struct {
	Name      string `json:"name"`
	AsPlanted bool   `json:"as_planted"`
	// Own marks a control from the project's configuration.
	Own  bool   `json:"own,omitempty"`
	Want string `json:"want"`
	Got  string `json:"got"`
	// Cause is the likely cause of a control that did not end as planted.
	Cause   string  `json:"cause,omitempty"`
	Seconds float64 `json:"seconds"`
	Log     string  `json:"log,omitempty"`
	// Reused means that it ended so in an earlier run, and that nothing it depends on has changed.
	Reused bool `json:"reused,omitempty"`
}

// Checked is what the checks found in the project, before it is placed for the user.
type Checked struct {
	// Ran is false if the checks were never started.
	Ran                                    bool
	Findings, Warnings                     []gates.Finding
	Excused                                []Excuse
	Scripts, Resources, PassedOver, Reused int
	Seconds                                float64
	Log                                    string
}

// Proving is what the built-in controls and the checks showed.
type Proving struct {
	Checked       Checked
	Controls      []Control
	ProjectFaults []gates.Finding
	// StartWall and StartCPU are what a process that does next to nothing took.
	StartWall, StartCPU time.Duration
}

// Typecheck is what all the checks found in the project.
type Typecheck struct {
	Result     Status    `json:"result"`
	Scripts    int       `json:"scripts"`
	Resources  int       `json:"resources"`
	PassedOver int       `json:"passed_over"`
	Command    string    `json:"command,omitempty"`
	Seconds    float64   `json:"seconds"`
	Findings   []Finding `json:"findings"`
	Warnings   []Finding `json:"warnings,omitempty"`
	Excused    []Excuse  `json:"excused,omitempty"`
	Log        string    `json:"log,omitempty"`
	// Reused counts the scripts and resources that did not have to be loaded again.
	Reused int `json:"reused,omitempty"`
	// Elsewhere counts the red findings that are left out, since the run's Files have no part in them.
	Elsewhere int `json:"elsewhere,omitempty"`
}

// Suite is one planned suite.
type Suite struct {
	Name   string `json:"name"`
	File   string `json:"file,omitempty"`
	Result Status `json:"result"`
	// Start is the seconds from the start of the run to that of the suite.
	Start      float64 `json:"start"`
	Seconds    float64 `json:"seconds"`
	CPUSeconds float64 `json:"cpu_seconds"`
	Checks     int     `json:"checks"`
	// Verdict is the closing verdict without its numbers and free text.
	Verdict string `json:"verdict,omitempty"`
	// Skipped is the line with which it skipped something.
	Skipped string `json:"skipped,omitempty"`
	// Runs counts the runs that were made, if it was repeated. Seed is that of the last.
	Runs      int       `json:"runs,omitempty"`
	Seed      string    `json:"seed,omitempty"`
	Findings  []Finding `json:"findings"`
	Warnings  []Finding `json:"warnings,omitempty"`
	Excused   []Excuse  `json:"excused,omitempty"`
	Tail      []string  `json:"tail,omitempty"`
	Log       string    `json:"log,omitempty"`
	Artifacts []string  `json:"artifacts,omitempty"`
	// Reached is set for a smoke run that was played.
	Reached *Reached `json:"reached,omitempty"`
	// Pictures has those that were to be compared with baselines.
	Pictures []Picture `json:"pictures,omitempty"`
	// Pack is set for an export.
	Pack *Pack `json:"pack,omitempty"`
	// Tests is what a framework such as GUT ran. The suite can be red although all of them passed.
	Tests []Test `json:"tests,omitempty"`
	// Only names the tests that a filter chose, if it did not choose the whole suite.
	Only []string `json:"only,omitempty"`
	// Reused means that this is the result of an earlier run, with its times, since nothing it depends on has changed.
	Reused bool `json:"reused,omitempty"`
	// Command is the one that runs the suite again, with its flags, if that is not `run`.
	Command string `json:"-"`
}

// Test is one test of a framework's suite. File and Line are where it failed, or else where it starts.
type Test struct {
	Name    string  `json:"name"`
	Result  Status  `json:"result"`
	Message string  `json:"message,omitempty"`
	File    string  `json:"file,omitempty"`
	Line    int     `json:"line,omitempty"`
	Seconds float64 `json:"seconds"`
	// Checks is counted only by the kit. Where it is not, a suite's count is that of its tests.
	Checks int    `json:"checks,omitempty"`
	Steps  []Step `json:"steps,omitempty"`
}

// Step is one action or expectation of an end-to-end test.
type Step struct {
	Name   string `json:"name"`
	Result Status `json:"result"`
	File   string `json:"file,omitempty"`
	Line   int    `json:"line,omitempty"`
	// Seconds is in the game's time.
	Seconds float64 `json:"seconds"`
	// Picture is how the path of one of the suite's artifacts ends.
	Picture string `json:"picture,omitempty"`
	// Tree is the scene tree when the step failed.
	Tree string `json:"tree,omitempty"`
}

// AllAsPlanted is false for no controls at all.
func AllAsPlanted(controls []Control) bool {
	return len(controls) > 0 && !slices.ContainsFunc(controls, func(c Control) bool { return !c.AsPlanted })
}

// Result is computed, never stored, and is green only if nothing is left in doubt.
func (r *Run) Result() Result {
	switch {
	case r.Cause != "":
		return Refused
	case r.Interrupted:
		return Interrupted
	case len(r.Findings) > 0, len(r.Gaps) > 0:
		return Red
	case !AllAsPlanted(r.Controls):
		return Untrusted
	case r.Scope == plan.ControlsOnly:
		return Green
	case r.Typecheck.Result != Pass || len(r.Typecheck.Findings) > 0:
		return Red
	case r.Scope == plan.CheckOnly:
		return Green
	}
	sound := !slices.ContainsFunc(r.Suites, func(s Suite) bool { return s.Result != Pass && s.Result != Skip || len(s.Findings) > 0 })
	// Whether any suite passed in a split run is for the merge to say.
	if sound && (r.Count(Pass) > 0 || r.Sharded) && r.provesSuites() && !r.BelowMinimum() {
		return Green
	}
	return Red
}

// Partial reports whether some of the plan's suites, some tests of one, or the files that use C# were left out.
func (r *Run) Partial() bool {
	someTestsOnly := slices.ContainsFunc(r.Suites, func(s Suite) bool { return len(s.Only) > 0 })
	return r.LeftOut > 0 || r.Sharded || len(r.Files) > 0 || someTestsOnly || r.skippedCSharp() || r.exploredLittle()
}

func (r *Run) skippedCSharp() bool {
	return slices.ContainsFunc(r.Typecheck.Warnings, func(f Finding) bool { return f.Kind == plan.CSharp })
}

// Count counts the suites with a status.
func (r *Run) Count(status Status) int {
	count := 0
	for _, suite := range r.Suites {
		if suite.Result == status {
			count++
		}
	}
	return count
}

// CountReused counts the suites that did not have to run.
func (r *Run) CountReused() int {
	return len(slices.DeleteFunc(slices.Clone(r.Suites), func(s Suite) bool { return !s.Reused }))
}

// Observer is told of a run as it goes. Its methods but Printed are never called at the same time.
type Observer interface {
	// Began is told that a phase or a suite has started.
	Began(name string)
	Note(text string)
	Imported(Import)
	// Early is told of those findings of the checks that are certain before all checks have ended. Checked has them again.
	Early(red, shown []Finding)
	// Checked is told of the controls and the type-check, once both have ended.
	Checked(*Run)
	// Proved is told of the project's own controls.
	Proved([]Control)
	// Printed is told each line of output, if the run is live. The suite is "" if it is the only one.
	Printed(suite, line string)
	SuiteEnded(Suite)
}

// provesSuites is whether the command did what it adds to a green gate.
func (r *Run) provesSuites() bool {
	switch r.Scope {
	case MutateScope:
		return r.Mutation.holds()
	case FailsBeforeScope:
		return r.FailsBefore.holds()
	}
	return r.Mutation == nil && r.FailsBefore == nil
}
