package executor

import (
	"slices"
	"strings"

	"gdgate/gates"
	"gdgate/internal/sys/proc"
)

// show gives a job that draws its display.
func (r Executor) show(job Job, spec *proc.Spec) error {
	if !job.Display || job.standalone {
		return nil
	}
	env, err := r.Display.Environ()
	spec.Env = append(spec.Env, env...)
	return err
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
