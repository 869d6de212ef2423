package runner

import (
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"gdgate/gates"
	"gdgate/internal/check/muting"
	"gdgate/internal/check/typecheck"
	"gdgate/internal/plan"
	"gdgate/internal/report"
)

// importIfNeeded returns false if the project is not fit to be started at all.
func (r *run) importIfNeeded(ctx context.Context) (fit bool, err error) {
	game := r.Plan.Project
	if game == nil {
		return true, nil
	}
	if muted := muting.BySettings(game); len(muted) > 0 {
		return r.unfit(muted), nil
	}
	var began time.Time
	why, result, err := r.Import(ctx, game, func(name string) {
		began = time.Now()
		r.observer.Began(name)
	})
	if why == "" || err != nil || ctx.Err() != nil {
		return why == "", err
	}
	r.report.Import = &report.Import{Why: why, Seconds: time.Since(began).Seconds(), Log: r.Paths.Path(result.Log)}
	var written []string
	for _, name := range result.Written {
		written = append(written, game.Abs(name))
	}
	if r.Plan.Workspace.UserRoot == "" { // what is written in a private copy is not the user's concern
		r.report.Import.Written = r.Paths.Paths(written)
	}
	if r.Plan.Workspace.AfterImport != nil {
		r.Plan.Workspace.AfterImport(written)
	}
	r.observer.Imported(*r.report.Import)
	for _, name := range result.Spared {
		r.note("%s was not made anew from its changed model, since it may have been edited by hand; to have that, delete it", r.Paths.Path("res://"+name))
	}
	if result.Failure != nil {
		return r.unfit([]gates.Finding{r.explainImport(importFinding(*result.Failure, r.report.Import.Log), result.Log)}), nil
	}
	if len(result.Missed) > 0 {
		return false, r.errEdited(game.Abs(result.Missed[0]))
	}
	return true, r.adopt(result.Project)
}

func (r *run) unfit(findings []gates.Finding) bool {
	r.report.Findings = r.Paths.Findings(findings)
	r.observer.Checked(r.report)
	return false
}

// gate proves the gates and checks the project, side by side, and only then runs suites. Smoke runs start whenever the game can.
func (r *run) gate(ctx context.Context) error {
	if err := r.proveAndCheck(ctx); err != nil || ctx.Err() != nil {
		return err
	}
	r.explainAddons(ctx)
	r.addCacheControl()
	if r.Plan.Request.Scope == plan.WholeGate {
		r.noteLeftOut()
	}
	r.observer.Checked(r.report)
	loading, _ := r.report.Typecheck.Split()
	loads := r.Plan.Request.Scope == plan.ControlsOnly || loading.Result == report.Pass
	if len(r.report.Findings) > 0 || !report.AllAsPlanted(r.report.Controls) || !loads {
		mustWait := func(s plan.Suite) bool { return !s.Traits().NeedsOnlyGame || !r.Proof.CanRun(s) }
		r.runSuites(ctx, slices.DeleteFunc(slices.Clone(r.toRun()), mustWait))
		return nil
	}
	if r.Plan.Request.Scope != plan.ControlsOnly {
		defer r.noteUnmatchedExcuses()
	}
	if r.Plan.Request.Scope == plan.CheckOnly {
		return nil
	}
	if own := r.Plan.ChosenControls; len(own) > 0 {
		r.observer.Began("your [[control]] tests")
		var ended []report.Control
		if r.Proof, ended = r.Proof.Extend(ctx, own); ctx.Err() != nil {
			return nil // Run marks the report as interrupted
		}
		r.report.Controls = append(r.report.Controls, r.Paths.Controls(ended)...)
		r.observer.Proved(ended)
		r.addCacheControl()
	}
	if r.Plan.Request.Scope == plan.WholeGate && report.AllAsPlanted(r.report.Controls) {
		r.runSuites(ctx, r.Plan.Chosen)
	}
	return nil
}

func (r *run) noteUnmatchedExcuses() {
	// A suite that failed may have stopped before the line of an excuse, and one that was reused has met none.
	everySuiteRan := r.Plan.Request.Scope == plan.WholeGate && !r.report.Partial() && r.report.Count(report.Pass) == len(r.report.Suites) && r.report.CountReused() == 0
	for _, text := range r.Executor.Warnings.Unmatched(r.Paths, everySuiteRan) {
		r.note("%s", text)
	}
}

func (r *run) proveAndCheck(ctx context.Context) error {
	r.observer.Began("self-test and type-check")
	r.concerns = sync.OnceValue(func() func(gates.Finding) bool { return concernOf(r.Plan.Project, r.Plan.Check.Files) })
	r.Executor.Early = r.tellEarly
	proving, err := r.Prove(ctx, r.Plan.Request.Scope)
	if err != nil || ctx.Err() != nil {
		return err
	}
	if r.Plan.Request.Scope != plan.ControlsOnly && proving.Checked.Ran {
		r.recordTypecheck(proving.Checked)
	}
	r.report.Controls = proving.Controls
	r.timings.noteStart(proving.StartWall, proving.StartCPU)
	if !report.AllAsPlanted(proving.Controls) {
		r.report.Findings = report.FoldUnknownNames(r.Paths.Findings(blame(proving.ProjectFaults, proving.Checked.Findings)))
	}
	return nil
}

func (r *run) tellEarly(red, shown []gates.Finding) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.observer.Early(r.Paths.Findings(r.concerning(red)), r.Paths.Findings(r.concerning(shown)))
}

// blame returns the faults of the project that explain why controls failed. The type-check words
// them best, so its findings in the same files stand in for the clean control's.
func blame(faults, checked []gates.Finding) []gates.Finding {
	explaining := slices.DeleteFunc(slices.Clone(checked), func(finding gates.Finding) bool {
		return finding.Reason != gates.Muted && !slices.ContainsFunc(faults, func(fault gates.Finding) bool {
			return fault.File != "" && fault.File == finding.File
		})
	})
	if len(explaining) > 0 {
		return explaining
	}
	for i := range faults {
		faults[i].Hint = "This happens in every run of the project, even with no suite: look at its autoloads, or at its test framework and its hooks."
	}
	return typecheck.Distinct(faults)
}

func (r *run) recordTypecheck(checked report.Checked) {
	all := len(checked.Findings)
	checked.Findings, checked.Warnings = r.concerning(checked.Findings), r.concerning(checked.Warnings)
	for _, name := range r.Plan.Check.Files {
		r.report.Files = append(r.report.Files, r.Paths.Path("res://"+name))
	}
	entry := report.Typecheck{
		Scripts: checked.Scripts, Resources: checked.Resources, PassedOver: checked.PassedOver, Reused: checked.Reused, Seconds: checked.Seconds,
		Command: strings.Join(r.Plan.Check.Command, " "), Findings: report.FoldUnknownNames(r.Paths.Findings(checked.Findings)), Warnings: r.Paths.Findings(checked.Warnings),
		Excused: r.Paths.Excuses(checked.Excused), Elsewhere: all - len(checked.Findings),
	}
	if checked.Log != "" {
		entry.Log = r.Paths.Path(checked.Log)
	}
	if entry.Result = report.Fail; len(checked.Findings) == 0 {
		entry.Result = report.Pass
	}
	r.report.Typecheck = entry
}
