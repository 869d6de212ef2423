package controls

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"gdgate/gates"
	"gdgate/internal/executor"
	"gdgate/internal/plan"
	"gdgate/internal/scenerun/trip"
)

// twoInputsTrial has the explorer choose among two keys, of which the planted scene fails on one after the other.
func twoInputsTrial(b bench) trial {
	orders := trip.Orders{Seconds: 1, Vocabulary: trip.Vocabulary{Keys: []string{"F13", "F14"}}, Only: []string{"key F13", "key F14"}}
	suite := plan.Suite{
		Name: string(executor.TwoInputs), Path: filepath.Join(b.dir, "two_inputs.tscn"), Timeout: limit,
		Smoke: &plan.Smoke{Main: true, Trip: orders.String()},
	}
	return func(ctx context.Context) attempt {
		result := b.Run(ctx, executor.Job{Suite: suite, Planted: true})
		findings := result.Findings()
		// An autoload's errors are left for the search to report, and cannot stand in for the planted one.
		control := judge(plan.Control{Suite: suite, Reason: gates.ScriptError}, result, gates.EngineError)
		isPlanted := func(f gates.Finding) bool {
			return strings.Contains(f.Message, lateFault) && result.Journal.StopOf(f) >= 2
		}
		if control.AsPlanted && !slices.ContainsFunc(findings, isPlanted) {
			control.AsPlanted, control.Got = false, "no planted error after two steps among: "+strings.Join(executor.Describe(findings), "; ")
		}
		control.Cause = "Input does not reach the game, or its steps are not recorded: an autoload quits at once, or silences standard error."
		return attempt{control: control, findings: findings, result: result}
	}
}
