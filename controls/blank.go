package controls

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"gdgate/gates"
	"gdgate/internal/executor"
	"gdgate/internal/plan"
	"gdgate/internal/scenerun/screenshot"
)

const blankCause = "The engine cannot draw on this display, an autoload ends or changes the scene, or something is drawn that is no node of the project."

// blankSceneTrial takes the screenshot of a scene that draws nothing, which must be found blank.
func blankSceneTrial(b bench) trial {
	suite := plan.Suite{
		Name: screenshot.BlankControl, Path: filepath.Join(b.dir, "blank.tscn"), Timeout: limit, Display: true,
		Shot: &plan.Shot{Sizes: []plan.Size{b.size}, Frames: 1},
	}
	return func(ctx context.Context) attempt {
		result := b.Run(ctx, executor.Job{Suite: suite, Planted: true, Own: plantedLine})
		findings := result.Findings()
		control := judge(plan.Control{Suite: suite, Reason: gates.FailVerdict}, result)
		if control.AsPlanted && slices.ContainsFunc(findings, func(f gates.Finding) bool { return f.Kind != screenshot.Blank }) {
			control.AsPlanted, control.Got = false, strings.Join(executor.Describe(findings), "; ")
		}
		if control.Cause = blankCause; len(findings) > 0 && findings[0].Reason == gates.Crash && findings[0].Hint != "" {
			control.Cause = findings[0].Hint
		}
		return attempt{control: control, findings: findings, result: result, clean: true}
	}
}
