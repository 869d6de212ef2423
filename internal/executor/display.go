package executor

import (
	"errors"
	"slices"
	"strings"

	"gdgate/gates"
	"gdgate/internal/godot"
	"gdgate/internal/plan"
	"gdgate/internal/scenerun/screenshot"
	"gdgate/internal/scenerun/smoke"
	"gdgate/internal/sys/proc"
)

// aim turns a screenshot or a smoke run into the job of the script that does it. Other jobs stay as they are.
func (r Executor) aim(job Job) (aimed Job, env []string, err error) {
	if job.Smoke != nil {
		job.Seed = smokeSeed(job)
		job.Suite, env, err = smoke.Launch(job.Suite, job.UserPath, r.Engine.Major)
		return job, env, err
	}
	if job.Shot == nil {
		if job.Comparison != nil {
			env = []string{screenshot.CompareVariable}
		}
		return job, env, nil
	}
	if r.Screenshots == (plan.Size{}) {
		return job, nil, errors.New("the blank-scene control has not been proved")
	}
	job.Suite, env, err = screenshot.Camera(job.Suite, job.UserPath, r.WithScene)
	return job, env, err
}

func (r Executor) environOf(job Job) []string {
	if job.Display {
		return godot.Environ()
	}
	return r.Engine.HeadlessEnviron()
}

// show gives a job that draws its display.
func (r Executor) show(job Job, spec *proc.Spec) error {
	if !job.Display || job.standalone {
		return nil
	}
	env, err := r.Display.Environ()
	spec.Env = append(spec.Env, env...)
	return err
}

// explainShot offers no verdict pattern, since the verdict of a screenshot is gdgate's own.
func explainShot(findings []gates.Finding) []gates.Finding {
	for i, finding := range findings {
		if finding.Reason == gates.NoVerdict && finding.Kind != screenshot.Missing {
			findings[i] = gates.Finding{
				Reason: gates.NoVerdict, Message: "the engine ended before the pictures were taken",
				Hint: "If the scene or an autoload calls quit(), keep it from that, shorten `wait`, or take the scene out of its [[screenshot]].",
			}
		}
	}
	return findings
}

// noWindow is what the engine says when it cannot open a window, or cannot draw in it.
var noWindow = []string{"Unable to create DisplayServer", "Unable to initialize OpenGL", "X11 Display is not available", "Could not initialize OpenGL"}

// explainNoWindow puts the cause before the findings of an engine that never got to the suite.
func explainNoWindow(job Job, outcome gates.Outcome) []gates.Finding {
	if !job.Display || outcome.Verdict() != "" || len(outcome.Findings()) == 0 {
		return nil
	}
	for _, finding := range slices.Concat(outcome.Warnings(), outcome.Findings()) {
		if slices.ContainsFunc(noWindow, func(text string) bool { return strings.Contains(finding.Message, text) }) {
			return []gates.Finding{{
				Reason: gates.Crash, Message: "the engine could not open a window: " + finding.Message,
				Hint: "If DISPLAY or WAYLAND_DISPLAY names a display that is gone, unset it. Drawing needs OpenGL 3.3 (Debian and Ubuntu: libgl1 and libgl1-mesa-dri).",
			}}
		}
	}
	return nil
}
