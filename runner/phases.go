package runner

import (
	"context"
	"slices"
	"strings"
	"time"

	"gdgate/controls"
	"gdgate/gates"
	"gdgate/internal/check/muting"
	"gdgate/internal/check/typecheck"
	"gdgate/internal/godot/importer"
	"gdgate/internal/plan"
	"gdgate/internal/report"
)

// importIfNeeded returns false if the project is not fit to be started at all.
func (r *run) importIfNeeded(ctx context.Context) (fit bool, err error) {
	game := r.plan.Project
	if game == nil {
		return true, nil
	}
	if muted := muting.BySettings(game); len(muted) > 0 {
		return r.unfit(muted), nil
	}
	im := importer.Importer{Supervisor: r.executor.Supervisor, Engine: r.executor.Engine, State: r.state, Hasher: r.hasher, Limit: r.plan.ImportTimeout}
	why, err := im.Needed(game)
	if why == "" || err != nil {
		return true, err
	}
	r.observer.Began("import")
	began := time.Now()
	result, err := im.Run(ctx, game)
	if err != nil || ctx.Err() != nil {
		return false, err
	}
	r.report.Import = &report.Import{Why: why, Seconds: time.Since(began).Seconds(), Log: r.paths.Path(result.Log)}
	var written []string
	for _, name := range result.Written {
		written = append(written, game.Abs(name))
	}
	if r.request.Home == "" { // what is written in a private copy is not the user's concern
		r.report.Import.Written = r.paths.Paths(written)
	}
	if r.request.AfterImport != nil {
		r.request.AfterImport(written)
	}
	r.observer.Imported(*r.report.Import)
	if result.KeptProjectFile != "" {
		r.note("project.godot changed during the import and was put back; the changed version is %s", r.paths.Path(result.KeptProjectFile))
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
	r.report.Findings = r.paths.Findings(findings)
	r.observer.Checked(r.report)
	return false
}

// gate proves the gates and checks the project, side by side, and only then runs suites.
func (r *run) gate(ctx context.Context) error {
	proof, err := r.proveAndCheck(ctx)
	if err != nil || ctx.Err() != nil {
		return err
	}
	r.explainAddons(ctx)
	r.observer.Checked(r.report)
	checked := r.request.Scope == plan.ControlsOnly || r.report.Typecheck.Result == report.Pass
	if r.request.Scope == plan.CheckOnly || !checked || len(r.report.Findings) > 0 || !report.AllAsPlanted(r.report.Controls) {
		return nil
	}
	if own := r.plan.ControlsFor(r.suites, r.request.Selection); len(own) > 0 {
		r.observer.Began("the project's controls")
		var ended []report.Control
		if proof, ended = proof.Extend(ctx, own); ctx.Err() != nil {
			return nil // Run marks the report as interrupted
		}
		r.observer.Proved(r.addControls(ended))
	}
	if r.request.Scope == plan.WholeGate && report.AllAsPlanted(r.report.Controls) {
		r.runSuites(ctx, proof)
	}
	return nil
}

func (r *run) proveAndCheck(ctx context.Context) (controls.Proof, error) {
	r.observer.Began("controls and type-check")
	proof, proving, err := controls.Prove(ctx, r.executor, r.plan.Choosing(r.suites, r.request.Selection), r.request.Scope)
	if err != nil || ctx.Err() != nil {
		return proof, err
	}
	if r.request.Scope != plan.ControlsOnly {
		r.recordTypecheck(proving.Checked)
	}
	r.addControls(proving.Controls)
	r.timings.noteStart(proving.StartWall, proving.StartCPU)
	if !report.AllAsPlanted(proving.Controls) {
		r.report.Findings = r.paths.Findings(blame(proving.ProjectFaults, proving.Checked.Findings))
	}
	return proof, nil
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

func (r *run) addControls(ended []report.Control) []report.Control {
	for i := range ended {
		ended[i].Log = r.paths.Path(ended[i].Log)
		if ended[i].AsPlanted {
			ended[i].Cause = ""
		}
	}
	r.report.Controls = append(r.report.Controls, ended...)
	return ended
}

func (r *run) recordTypecheck(checked report.Checked) {
	entry := report.Typecheck{
		Scripts: checked.Scripts, Resources: checked.Resources, PassedOver: checked.PassedOver, Seconds: checked.Seconds,
		Command: strings.Join(r.plan.Check.Command, " "), Findings: r.paths.Findings(checked.Findings), Warnings: r.paths.Findings(checked.Warnings),
	}
	if checked.Log != "" {
		entry.Log = r.paths.Path(checked.Log)
	}
	if entry.Result = report.Fail; len(checked.Findings) == 0 {
		entry.Result = report.Pass
	}
	r.report.Typecheck = entry
}
