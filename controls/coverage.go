package controls

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"gdgate/internal/executor"
	"gdgate/internal/godot/debugger"
	"gdgate/internal/godot/project"
	"gdgate/internal/plan"
)

// coverageTrial records a planted script, in which a comment marks each line that must be seen to run or not to.
func coverageTrial(r executor.Executor, dir string) trial {
	suite := plan.Suite{Name: "a line that runs, and a line that does not", Path: filepath.Join(dir, "coverage.gd"), Timeout: limit}
	return func(ctx context.Context) attempt {
		source, _ := os.ReadFile(suite.Path) // without it the suite fails
		script := project.NewScript(filepath.ToSlash(suite.Path), string(source), 0)
		r.Recorder = r.Recorder.Only(script)
		result := r.Run(ctx, executor.Job{Suite: suite, Planted: true, Own: plantedLine})
		control := judge(plan.Control{Suite: suite}, result)
		for i, line := range strings.Split(script.Source, "\n") {
			ran := result.Ran[debugger.Place{Source: script.Path, Line: i + 1}]
			if control.AsPlanted && strings.Contains(line, "# runs") && !ran {
				control.AsPlanted, control.Got = false, fmt.Sprintf("line %d ran, but was not recorded", i+1)
			} else if control.AsPlanted && strings.Contains(line, "# never runs") && ran {
				control.AsPlanted, control.Got = false, fmt.Sprintf("line %d did not run, but was recorded", i+1)
			}
		}
		control.Cause = "The engine's debugger does not stop where it is told to, or a wrapper script keeps standard input or the flags -d and -b from it."
		return attempt{control: control, findings: result.Findings(), result: result}
	}
}

// coversRecording is false for a job whose lines are wanted, unless the controls ran with the debugger attached.
func (p Proof) coversRecording(job executor.Job) bool {
	return !job.Recorded || p.executor.Recorder != nil
}
