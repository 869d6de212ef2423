package executor

import (
	"cmp"
	"context"
	"slices"

	"gdgate/gates"
	"gdgate/internal/godot/errorlog"
	"gdgate/internal/plan"
	"gdgate/internal/scenerun/smoke"
	"gdgate/internal/scenerun/trip"
	"gdgate/internal/sys/proc"
)

// LateFailure is the control of smoke runs.
const LateFailure Control = "a scene that fails in a later frame"

// smokeDriver runs a scene of the game for a while, under a script of gdgate's.
type smokeDriver struct{ scriptDriver }

func (smokeDriver) controls(plan.Suite) []Control { return []Control{LateFailure} }

func smokeSeed(job Job) string { return cmp.Or(job.Seed, smoke.DefaultSeed) }

func (smokeDriver) launch(r Executor, job *Job, private []string) (proc.Spec, error) {
	launched, env, err := smoke.Launch(job.Suite, job.UserPath, r.Engine.Major)
	if err != nil {
		return proc.Spec{}, err
	}
	job.Suite, job.Seed = launched, smokeSeed(*job)
	return r.engineProcess(*job, slices.Concat(private, env), job.EnginePath()), nil
}

// run starts a played game a second time if it has saved, since a player's next start reads what this one wrote.
func (smokeDriver) run(ctx context.Context, r Executor, job Job) Result {
	first := r.runProcess(ctx, job)
	again, isDue := smoke.SecondStart(job.Suite)
	if !isDue || job.UserPath == "" || !first.Passed() || !trip.HoldsSave(job.UserPath) {
		return first
	}
	job.Suite = again
	second := r.runProcess(ctx, job)
	if second.Passed() {
		first.Process.Wall += second.Process.Wall
		first.Process.CPU += second.Process.CPU
		first.warned.Excused = append(first.warned.Excused, second.warned.Excused...)
		return first
	}
	explain := second.explain
	second.explain = func(findings []gates.Finding) []gates.Finding { return smoke.AtSecondStart(explain(findings)) }
	return second
}

// follow records the inputs, to add them to the findings.
func (smokeDriver) follow(r Executor, job Job, _ *proc.Spec, _ string) reading {
	inputs, policy := smoke.NewInputs(), r.policyFor(job)
	explain := func(result *Result) {
		result.explain = func(findings []gates.Finding) []gates.Finding {
			return inputs.Explain(*job.Smoke, smokeSeed(job), findings)
		}
		result.excusePinnedErrors(job.Path, policy)
	}
	return reading{
		ofGame: true,
		isLog:  func(line string) bool { return !smoke.IsOwn(line) },
		stderr: inputs,
		// A pin may excuse the error.
		outlivesErrors: policy.PinsSmokeErrors(),
		// The game is ended in mid-play, and the engine then reports every sound that is playing and every function that awaits.
		dropsWarning: func(f gates.Finding) bool { return errorlog.MeansLeak(f.Message) },
		conclude:     []func(*Result){explain},
	}
}
