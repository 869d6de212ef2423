// Package baseline has what mutate and fails-before share: the gate in a copy that is yet unchanged.
package baseline

import (
	"context"
	"path/filepath"
	"slices"

	"gdgate/gates"
	"gdgate/internal/godot/errorlog"
	"gdgate/internal/plan"
	"gdgate/internal/report"
	"gdgate/internal/session"
	"gdgate/runner"
)

// Run runs the whole gate in the copy, with only these suites and their controls.
func Run(ctx context.Context, private *session.Copy, suites []plan.Suite, observer report.Observer) (*report.Run, error) {
	p, err := private.Plan()
	if err != nil {
		return nil, err
	}
	request := private.Request()
	request.Names = plan.NamesOf(suites)
	resolved, err := plan.Resolve(p, request)
	if err != nil {
		return nil, err
	}
	run, err := runner.Run(ctx, resolved, observer)
	if err == nil && run.Import != nil {
		run.Import.Log = private.KeepImportLog(filepath.Join(run.Base, run.Import.Log))
	}
	return run, err
}

// LoadFailure finds the first sign that some script was never compiled, so that a red says little about its code.
func LoadFailure(findings []gates.Finding) (gates.Finding, bool) {
	at := slices.IndexFunc(findings, func(f gates.Finding) bool {
		return f.Reason != gates.FailVerdict && errorlog.MeansScriptDidNotLoad(f.Message)
	})
	if at < 0 {
		return gates.Finding{}, false
	}
	return findings[at], true
}
