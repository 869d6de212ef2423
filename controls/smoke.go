package controls

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"gdgate/gates"
	"gdgate/internal/executor"
	"gdgate/internal/plan"
)

// lateFault is the action, and then the key, that the planted scenes look up in vain, in their eighth frame.
const lateFault = "gdgate_planted_fault"

// lateFailureTrial is the smoke run of a scene that starts well and fails in a later frame.
func lateFailureTrial(b bench) trial {
	scene := "late_failure.tscn"
	if b.Engine.Major == 3 {
		scene = "late_failure3.tscn"
	}
	suite := plan.Suite{
		Name: string(executor.LateFailure), Path: filepath.Join(b.dir, scene), Timeout: limit,
		Smoke: &plan.Smoke{Frames: 10, Main: true},
	}
	return func(ctx context.Context) attempt {
		result := b.Run(ctx, executor.Job{Suite: suite, Planted: true})
		findings := result.Findings()
		// An autoload's errors are left for the real smoke run to report, and cannot stand in for the planted one.
		control := judge(plan.Control{Suite: suite, Reason: gates.ScriptError}, result, gates.EngineError)
		for _, reason := range []gates.Reason{gates.ScriptError, gates.EngineError} {
			isPlanted := func(f gates.Finding) bool { return f.Reason == reason && strings.Contains(f.Message, lateFault) }
			if control.AsPlanted && !slices.ContainsFunc(findings, isPlanted) {
				control.AsPlanted, control.Got = false, "no planted "+string(reason)+" among: "+strings.Join(executor.Describe(findings), "; ")
			}
		}
		control.Cause = "The scene is not run for long enough, or its errors are hidden: an autoload quits at once, or a wrapper script drops arguments."
		return attempt{control: control, findings: findings, result: result}
	}
}
