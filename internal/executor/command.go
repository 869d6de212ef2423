package executor

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"slices"

	"gdgate/internal/godot"
	"gdgate/internal/godot/guard"
	"gdgate/internal/sys/proc"
)

// Prepare makes a job's folders and its command line. The artifacts folder is emptied.
func (r Executor) Prepare(job Job, artifacts string) (spec proc.Spec, cleanUp func(), err error) {
	removeUserDir := func() {}
	if job.UserPath == "" {
		if job.UserPath, err = r.NewUserDir(); err != nil {
			return spec, nil, err
		}
		removeUserDir = func() { _ = os.RemoveAll(job.UserPath) }
	}
	lent, returnCopy, err := r.copyFor(job)
	if err != nil {
		return spec, nil, err
	}
	if spec, err = r.specOf(job, artifacts, lent); err != nil {
		returnCopy()
		return spec, nil, err
	}
	return spec, func() {
		returnCopy()
		removeUserDir()
	}, nil
}

// specOf is given the copy of the project in which the job is to run, or nil.
func (r Executor) specOf(job Job, artifacts string, lent *guard.Copy) (spec proc.Spec, err error) {
	if lent != nil {
		r.ProjectDir = lent.Dir
	}
	private, err := godot.PrivateUserDir(job.UserPath)
	if err != nil {
		return spec, err
	}
	spec, err = driverOf(job.Suite).launch(r, &job, private)
	if err != nil {
		return spec, err
	}
	spec.Reads = cmp.Or(job.Reads, r.Reads)
	if err := r.show(job, &spec); err != nil {
		return spec, err
	}
	if err := r.confine(job, &spec, lent); err != nil {
		return spec, err
	}
	if artifacts != "" {
		_ = os.RemoveAll(artifacts)
		_ = os.MkdirAll(artifacts, 0o755)
		spec.LetWrite(artifacts)
	}
	spec.Env = append(spec.Env, r.variables(job, artifacts)...)
	return spec, nil
}

// NewUserDir makes an empty folder for a user://.
func (r Executor) NewUserDir() (string, error) {
	userPath, err := os.MkdirTemp(r.Supervisor.Scratch(), "user-")
	if err != nil {
		return "", fmt.Errorf("%w; free some space, or point TMPDIR at a writable folder", err)
	}
	return userPath, nil
}

func (r Executor) variables(job Job, artifacts string) []string {
	env := []string{"GDGATE_ARTIFACTS=" + artifacts}
	if r.Engine.Path != "" && len(job.Command) > 0 {
		env = append(env, "GODOT="+r.Engine.ForShell())
	}
	if job.Seed != "" {
		env = append(env, "GDGATE_SEED="+job.Seed)
	}
	for _, name := range slices.Sorted(maps.Keys(job.Env)) {
		env = append(env, name+"="+job.Env[name])
	}
	return env
}
