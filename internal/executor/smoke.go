package executor

import (
	"cmp"
	"io"
	"slices"

	"gdgate/gates"
	"gdgate/internal/godot/errorlog"
	"gdgate/internal/scenerun/smoke"
	"gdgate/internal/sys/proc"
)

func smokeSeed(job Job) string { return cmp.Or(job.Seed, smoke.DefaultSeed) }

// followSmoke records the inputs of a smoke run, and returns what adds them to its findings. For other jobs it is nil.
func followSmoke(job Job, spec *proc.Spec) func([]gates.Finding) []gates.Finding {
	if job.Smoke == nil {
		return nil
	}
	inputs := smoke.NewInputs()
	spec.Stderr = io.MultiWriter(spec.Stderr, inputs)
	return func(findings []gates.Finding) []gates.Finding {
		return inputs.Explain(*job.Smoke, smokeSeed(job), findings)
	}
}

// warningsOf leaves out what a smoke run leaks at exit. It ends the game in mid-play, and the engine
// then reports every sound that is playing and every function that awaits.
func warningsOf(job Job, outcome gates.Outcome) []gates.Finding {
	return slices.DeleteFunc(outcome.Warnings(), func(f gates.Finding) bool { return job.Smoke != nil && errorlog.MeansLeak(f.Message) })
}
