// Package controls makes each gate reject a planted failure before the gate is trusted.
package controls

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"gdgate/controls/internal/played"
	"gdgate/gates"
	"gdgate/internal/check"
	"gdgate/internal/check/assets"
	"gdgate/internal/check/layers"
	"gdgate/internal/check/muting"
	"gdgate/internal/check/named"
	"gdgate/internal/check/typecheck"
	"gdgate/internal/check/unrun"
	"gdgate/internal/check/wiring"
	"gdgate/internal/executor"
	"gdgate/internal/plan"
	"gdgate/internal/report"
	"gdgate/internal/sys/pool"
)

// Proof is the value that can run suites. It holds the very executor that rejected the controls, so it
// cannot be earned with one set-up and spent on another. The zero value runs nothing.
type Proof struct {
	executor *executor.Executor
	// drivers and verdicts are what was proved besides the default gates.
	drivers  []executor.Control
	verdicts []*regexp.Regexp
	// onlyGame means that a check or a framework stands in the way of every suite that needs more than the game.
	onlyGame bool
}

// trial runs one control. attempt is how it went; the zero value means that it did not run.
type (
	trial   func(context.Context) attempt
	attempt struct {
		control  report.Control
		findings []gates.Finding
		result   executor.Result
		// clean means that nothing in its script can raise an error.
		clean bool
	}
)

// Prove runs the built-in controls, and the checks on the project and their plants. With the scope
// of the checks alone there is no proof; with that of the controls alone, the checks get only their plants.
// The proof can run suites only if every control ran and ended as planted, and the checks found no more than broken references.
// A smoke run needs neither the checks nor the controls of a test framework.
func Prove(ctx context.Context, r executor.Executor, p *plan.Resolved, scope plan.Scope) (Proof, report.Proving, error) {
	// What follows runs the project's autoloads, and so must not start unless the confinement holds.
	ofConfinement := tryOrReuseEscape(ctx, r)
	if ctx.Err() != nil {
		return Proof{}, report.Proving{}, nil
	}
	if len(ofConfinement) > 0 && !report.AllAsPlanted(ofConfinement) {
		return Proof{}, report.Proving{Controls: ofConfinement}, nil
	}
	r, returnCopy := r.Confining()
	defer returnCopy()
	proof, proving, err := proveWithAnyScene(ctx, r, p, scope)
	if len(proving.Controls) > 0 {
		proving.Controls = append(proving.Controls, ofConfinement...)
	}
	return proof, proving, err
}

func prove(ctx context.Context, r executor.Executor, p *plan.Resolved, scope plan.Scope) (Proof, report.Proving, error) {
	dir, err := plant(r)
	if err != nil {
		return Proof{}, report.Proving{}, err
	}
	var work sync.WaitGroup
	var checked report.Checked
	var ofChecks []report.Control
	work.Go(func() {
		in := check.Input{Executor: r, Plan: p.Plan, Dir: dir, OnlyPlants: scope == plan.ControlsOnly}
		checked, ofChecks = check.RunAll(ctx, in, checks())
	})
	proof := Proof{executor: &r, drivers: controlsToTry(p), verdicts: verdictsOf(p)}
	var tried triedBuiltIns
	if scope != plan.CheckOnly {
		tried = proof.tryOrReuseBuiltIns(ctx, p, dir)
	}
	work.Wait()
	if ctx.Err() != nil {
		return Proof{}, report.Proving{}, nil // an interrupted run has no proof, and no error
	}
	proving := tried.Proving
	proving.Checked, proving.Controls = checked, append(proving.Controls, ofChecks...)
	proof.onlyGame = !report.AllAsPlanted(proving.Controls) || scope != plan.ControlsOnly && proving.Checked.StopsSuites()
	frameworks := p.Frameworks()
	isOfFramework := func(c report.Control) bool { return IsOfFramework(c, frameworks...) }
	butFrameworks := slices.DeleteFunc(slices.Clone(proving.Controls), isOfFramework)
	if scope == plan.CheckOnly || !report.AllAsPlanted(butFrameworks) {
		return Proof{}, proving, nil
	}
	proof.executor = new(r.ForSuites())
	proof.executor.Background = tried.Background
	return proof, proving, nil
}

func checks() []check.Check {
	return []check.Check{
		muting.Check{}, typecheck.Check{}, typecheck.Command{Failing: played.Command("failing_check")},
		assets.Check{}, layers.Check{}, wiring.Check{}, named.Check{}, unrun.Check{},
	}
}

// tryBuiltIns runs a control for everything that the proof is to cover.
func (p Proof) tryBuiltIns(ctx context.Context, planned *plan.Resolved, dir string) []attempt {
	r, frameworks := *p.executor, planned.Frameworks()
	// A framework is slow to start, so its controls go first.
	var trials []trial
	framed := make([][]attempt, len(frameworks))
	for i, use := range frameworks {
		trials = append(trials, func(ctx context.Context) attempt {
			framed[i] = tryFramework(ctx, r, use, planned.Rules.AllowErrors, dir)
			return attempt{}
		})
	}
	for _, control := range slices.Concat(builtIns, gateControls) {
		trials = append(trials, control.trial(r, dir))
	}
	for _, verdict := range p.verdicts {
		trials = append(trials, verdictControl(verdict).trial(r, dir))
	}
	trials = append(trials, p.trialsOfDrivers(bench{r, dir, pictureSize(planned)})...)
	if r.Recorder != nil {
		trials = append(trials, coverageTrial(r, dir))
	}
	attempts := tryAll(ctx, r.Pool, trials)
	return append(attempts[min(len(framed), len(attempts)):], slices.Concat(framed...)...)
}

// tryAll gives up on the trials that have not started once one has timed out: an engine that hangs
// would take the whole limit for each. The one that timed out is in the result, so it proves nothing.
func tryAll(ctx context.Context, cores *pool.Pool, trials []trial) []attempt {
	waiting, giveUp := context.WithCancel(ctx)
	defer giveUp()
	attempts := make([]attempt, len(trials))
	return attempts[:cores.Each(waiting, len(trials), nil, func(i int) {
		attempts[i] = trials[i](ctx)
		if !attempts[i].control.AsPlanted && slices.ContainsFunc(attempts[i].findings, func(f gates.Finding) bool { return f.Reason == gates.Timeout }) {
			giveUp()
		}
	})]
}

func summarise(attempts []attempt) report.Proving {
	var proving report.Proving
	if len(attempts) == 0 {
		return proving
	}
	for _, tried := range attempts {
		proving.Controls = append(proving.Controls, tried.control)
	}
	// The first control is clean, so what the engine blames on the project there is the project's fault.
	clean := attempts[0]
	proving.StartWall, proving.StartCPU = clean.result.Process.Wall, clean.result.Process.CPU
	for _, other := range attempts[1:] {
		if other.clean {
			clean.findings = append(clean.findings, other.findings...)
		}
	}
	for _, finding := range clean.findings {
		blamesProject := strings.Contains(finding.File+finding.Message, "res://") || strings.Contains(finding.Message, "autoload")
		if blamesProject && (finding.Reason == gates.ScriptError || finding.Reason == gates.EngineError) {
			proving.ProjectFaults = append(proving.ProjectFaults, finding)
		}
	}
	return proving
}

// Extend runs the project's own controls. The proof that it returns runs suites only if each of
// them failed for its declared reason and no other.
func (p Proof) Extend(ctx context.Context, own []plan.Control) (Proof, []report.Control) {
	if p.executor == nil || p.onlyGame {
		return Proof{}, nil
	}
	controls := make([]report.Control, len(own))
	demand := func(i int) pool.Demand { return pool.Demand{Alone: own[i].Serial} }
	p.executor.Pool.Each(ctx, len(own), demand, func(i int) { controls[i] = p.tryOrReuse(ctx, own[i]) })
	if ctx.Err() != nil {
		return Proof{}, nil
	}
	if len(own) > 0 && !report.AllAsPlanted(controls) {
		return Proof{}, controls
	}
	return p, controls
}

func (p Proof) try(ctx context.Context, control plan.Control) report.Control {
	result := executor.Result{Err: errors.New(control.Missing)}
	if control.Missing == "" {
		result = p.Run(ctx, executor.Job{Suite: control.Suite, Planted: true, Watch: control.Match})
	}
	judged := judge(control, result)
	judged.Own = true
	judged.Cause = "This [[control]] must fail, but it passes, or fails for another reason. Fix the suite or the control."
	return judged
}

// CanRun reports whether the gates of a suite were proved.
func (p Proof) CanRun(suite plan.Suite) bool {
	if p.executor == nil || !p.coversVerdict(suite.Rules.Verdict) || !p.coversDriver(suite) {
		return false
	}
	return !p.onlyGame || suite.Traits().NeedsOnlyGame
}

// Run runs a job under the gates that were proved.
func (p Proof) Run(ctx context.Context, job executor.Job) executor.Result {
	isUnproved := func(suite plan.Suite) bool { return !p.CanRun(suite) }
	if isUnproved(job.Suite) || slices.ContainsFunc(job.With, isUnproved) || !p.coversRecording(job) {
		return executor.Result{Err: errors.New("the gates have not been proved")}
	}
	return p.executor.Run(ctx, job)
}

// judge demands the planted reason and no other, so a time-out or a failed start is never a rejection.
func judge(planted plan.Control, result executor.Result, tolerated ...gates.Reason) report.Control {
	control := report.Control{
		Name: planted.Name, Want: cmp.Or(string(planted.Reason), "pass"), Log: result.Log, Seconds: result.Process.Wall.Seconds(),
	}
	findings := result.Findings()
	rejected := slices.ContainsFunc(findings, func(f gates.Finding) bool { return f.Reason == planted.Reason })
	others := slices.DeleteFunc(findings, func(f gates.Finding) bool {
		return result.Err == nil && (f.Reason == planted.Reason || slices.Contains(tolerated, f.Reason))
	})
	switch {
	case len(others) > 0:
		control.Got = strings.Join(executor.Describe(others[:min(3, len(others))]), "; ")
	case result.Passed() && planted.Reason != "":
		control.Got = "pass"
	case !rejected && (planted.Reason != "" || !result.Passed()):
		control.Got = "no finding of that kind"
	case planted.Match != "" && !result.SawWatched:
		control.Got = fmt.Sprintf("%s, but without %q in its output", control.Want, planted.Match)
	default:
		control.Got, control.AsPlanted = control.Want, true
	}
	return control
}
