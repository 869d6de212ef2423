package controls

import (
	"context"
	"path/filepath"

	"gdgate/gates"
	"gdgate/internal/executor"
	"gdgate/internal/plan"
	"gdgate/internal/scenerun/screenshot"
)

const pictureCause = "The engine cannot draw on this display, an autoload ends or changes the scene, or something is drawn over every layer."

// changedPictureTrial takes a scene's picture, which must be found to have no baseline, and approves it.
// Then it takes it again with one pixel faintly changed, which must be seen.
func changedPictureTrial(b bench) trial {
	baselines := screenshot.BaselinesIn(b.dir)
	suite := plan.Suite{
		Name: screenshot.ChangedControl, Path: filepath.Join(b.dir, "picture.tscn"), Timeout: limit, Display: true,
		Shot:       &plan.Shot{Sizes: []plan.Size{b.size}, Frames: 1},
		Comparison: &plan.Comparison{Threshold: screenshot.DefaultThreshold, Dir: string(baselines)},
	}
	try := func(ctx context.Context, suite plan.Suite, want gates.Reason) attempt {
		result := b.Run(ctx, executor.Job{Suite: suite, Planted: true, Own: plantedLine})
		control := judge(plan.Control{Suite: suite, Reason: want}, result)
		control.Cause = pictureCause
		return attempt{control: control, findings: result.Findings(), result: result, clean: true}
	}
	return func(ctx context.Context) attempt {
		first := try(ctx, suite, gates.NoBaseline)
		if first.control.Name = screenshot.NewControl; !first.control.AsPlanted {
			return first
		}
		for _, picture := range first.result.Pictures {
			if err := baselines.Approve(picture.Key, picture.Picture); err != nil {
				first.control.AsPlanted, first.control.Got, first.control.Cause = false, err.Error(), "Free some space, or point TMPDIR at a writable folder."
				return first
			}
		}
		changed := suite
		changed.Env = map[string]string{"GDGATE_PLANTED_CHANGE": "1"}
		second := try(ctx, changed, gates.PictureChanged)
		second.control.Seconds += first.control.Seconds
		return second
	}
}

// untakenPictureTrial is a suite that passes, and is to be compared, but takes no picture.
func untakenPictureTrial(b bench) trial {
	return builtIn{
		name: screenshot.UntakenControl, file: "pass", played: true, want: gates.NoVerdict,
		comparison: &plan.Comparison{Dir: string(screenshot.BaselinesIn(b.dir))},
	}.trial(b.Executor, b.dir)
}
