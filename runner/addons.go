package runner

import (
	"context"
	"slices"
	"strings"

	"gdgate/controls"
	"gdgate/gates"
	"gdgate/internal/check/typecheck"
	"gdgate/internal/framework"
	"gdgate/internal/godot/errorlog"
	"gdgate/internal/plan"
	"gdgate/internal/report"
	"gdgate/internal/sys/files"
)

// misfits returns the test frameworks that are missing, or not known to fit the engine. Such a one
// is blamed only when something has gone wrong in it, and never makes a red run green.
func (r *run) misfits() []*framework.Use {
	return slices.DeleteFunc(slices.Clone(r.Plan.Addons), func(use *framework.Use) bool {
		return r.Plan.GameOnly || use.Unusable == "" && (r.Executor.Engine.Major < 4 || use.Fits(r.Executor.Engine.Minor))
	})
}

func (r *run) misfit(use *framework.Use, reason gates.Reason) gates.Finding {
	engine := r.Executor.Engine
	finding := gates.Finding{Reason: reason}
	finding.Message, finding.Hint = use.Misfit(engine.Version, engine.Major, engine.Minor)
	return finding
}

// explainImport blames a failed import on a framework whose scripts failed during it.
func (r *run) explainImport(failure gates.Finding, log string) gates.Finding {
	text, _ := files.Read(log, files.LockLimit)
	for _, use := range r.misfits() {
		failed := false
		errors := errorlog.NewStream(func(string, bool) {}, func(e errorlog.Error) {
			failed = failed || e.Kind == errorlog.ScriptError && strings.HasPrefix(e.At.File, "res://"+use.Folder())
		})
		_, _ = errors.Write(text)
		if errors.Flush(); failed && use.Unusable == "" {
			finding := r.misfit(use, failure.Reason)
			finding.Hint += "\nIts scripts failed during the import, which did not finish. Log: " + r.Paths.Path(log)
			return finding
		}
	}
	return failure
}

// explainAddons puts one finding for each framework that is missing or does not work in place of all that follows from it.
func (r *run) explainAddons(ctx context.Context) {
	check := &r.report.Typecheck
	for _, use := range r.misfits() {
		if !r.isBroken(ctx, use) {
			continue
		}
		finding := r.Paths.Findings([]gates.Finding{r.misfit(use, gates.Typecheck)})
		follows := func(f report.Finding) bool { return r.follows(use, f) }
		if r.failedControls(use) || len(r.report.Findings) > 0 {
			r.report.Findings = slices.Concat(finding, slices.DeleteFunc(r.report.Findings, follows))
		}
		if check.Result != report.NotRun {
			check.Result, check.Findings = report.Fail, slices.Concat(finding, slices.DeleteFunc(check.Findings, follows))
			check.Warnings = slices.DeleteFunc(check.Warnings, follows)
		}
	}
}

func (r *run) isBroken(ctx context.Context, use *framework.Use) (broken bool) {
	all := slices.Concat(r.report.Findings, r.report.Typecheck.Findings)
	if use.Unusable != "" {
		return slices.ContainsFunc(all, func(f report.Finding) bool { return r.follows(use, f) })
	}
	// The engine blames a command line that does not parse on the launcher that extends it.
	inAddon := func(f report.Finding) bool { return r.inAddon(use, f) || strings.Contains(f.Message, use.Entry()) }
	if slices.ContainsFunc(all, func(f report.Finding) bool { return inAddon(f) && f.Reason == gates.Typecheck }) {
		return true
	}
	if r.failedControls(use) {
		// What else spoils controls, such as an autoload, a hook or the engine itself, is no fault of the version.
		return !slices.ContainsFunc(r.report.Findings, func(f report.Finding) bool { return !inAddon(f) }) &&
			!slices.ContainsFunc(r.report.Controls, func(c report.Control) bool { return !c.AsPlanted && !controls.IsOfFramework(c, r.Plan.Addons...) }) &&
			(len(r.report.Findings) > 0 || !r.passedAControl(use))
	}
	// The type-check loads only what the tests need of the addon, and `check` runs no controls of it.
	if r.Plan.Request.Scope == plan.CheckOnly && slices.Contains(r.Plan.Frameworks(), use) {
		r.Executor.Pool.Do(ctx, func() {
			confining, returnCopy := r.Executor.Confining()
			defer returnCopy()
			found := r.Paths.Findings(typecheck.Files(ctx, confining, typecheck.LogName+"-"+use.Name, r.Executor.Timeout, "res://"+use.Entry()))
			broken = slices.ContainsFunc(found, func(f report.Finding) bool { return inAddon(f) && f.Reason == gates.Typecheck })
		})
	}
	return broken
}

func (r *run) inAddon(use *framework.Use, f report.Finding) bool {
	return strings.HasPrefix(f.File, r.Paths.Path("res://"+use.Folder())+"/")
}

// follows reports whether a finding would come of a broken addon: it lies in it, in one of its test
// files, or on a line that names it.
func (r *run) follows(use *framework.Use, f report.Finding) bool {
	if f.Reason != gates.Typecheck && f.Reason != gates.ScriptError && f.Reason != gates.EngineError {
		return false
	}
	return r.inAddon(use, f) || use.Mentions(f.Message) ||
		f.Reason == gates.Typecheck && slices.ContainsFunc(use.Files, func(name string) bool { return f.File == r.Paths.Path("res://"+name) })
}

func (r *run) failedControls(use *framework.Use) bool {
	return slices.ContainsFunc(r.report.Controls, func(c report.Control) bool { return !c.AsPlanted && controls.IsOfFramework(c, use) })
}

func (r *run) passedAControl(use *framework.Use) bool {
	return slices.ContainsFunc(r.report.Controls, func(c report.Control) bool { return c.AsPlanted && controls.IsOfFramework(c, use) })
}
