package executor

import (
	"context"
	"path/filepath"
	"slices"
	"strconv"

	"gdgate/internal/godot"
	"gdgate/internal/plan"
	"gdgate/internal/sys/proc"
)

// scriptDriver has the engine start a script or a scene, which prints its own verdict.
type scriptDriver struct{}

func (scriptDriver) controls(plan.Suite) []Control { return nil }

func (scriptDriver) launch(r Executor, job *Job, private []string) (proc.Spec, error) {
	return r.engineProcess(*job, private, job.EnginePath()), nil
}

func (scriptDriver) follow(Executor, Job, *proc.Spec, string) reading { return reading{} }

func (scriptDriver) run(ctx context.Context, r Executor, job Job) Result {
	return r.runProcess(ctx, job)
}

func (scriptDriver) standalone(r Executor, job Job, dir string) (proc.Spec, error) {
	spec, _, err := r.Prepare(job, filepath.Join(dir, "artifacts"))
	return spec, err
}

// engineProcess starts the engine for a job. start is the arguments that say what it is to run.
func (r Executor) engineProcess(job Job, env []string, start ...string) proc.Spec {
	argv, inherited := r.Engine.Headless(r.ProjectDir, job.EngineArgs...), r.Engine.HeadlessEnviron()
	if job.Display {
		argv, inherited = r.Engine.Windowed(r.ProjectDir, job.EngineArgs...), godot.Environ()
	}
	if job.FixedFPS > 0 {
		argv = append(argv, "--fixed-fps", strconv.Itoa(job.FixedFPS))
	}
	if !job.IsScene() {
		argv = append(argv, "--script")
	}
	argv = append(argv, start...)
	if len(job.Args) > 0 {
		argv = slices.Concat(argv, []string{"--"}, job.Args)
	}
	return proc.Spec{Argv: argv, Dir: r.ProjectDir, Env: slices.Concat(inherited, env)}
}
