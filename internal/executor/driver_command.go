package executor

import (
	"runtime"
	"slices"

	"gdgate/internal/godot"
	"gdgate/internal/sys/proc"
)

// commandDriver starts a command of the user's in the root.
type commandDriver struct{ scriptDriver }

func (commandDriver) launch(r Executor, job *Job, private []string) (proc.Spec, error) {
	spec := proc.Spec{Argv: slices.Concat(job.Command, job.Args), Dir: r.Root, Env: godot.Environ()}
	// A command may start the engine. On macOS the variable is HOME, which other tools need.
	mayStartEngine := r.ProjectDir != "" && runtime.GOOS != "darwin"
	if job.UserDir != "" || mayStartEngine {
		spec.Env = append(spec.Env, private...)
	}
	return spec, nil
}
