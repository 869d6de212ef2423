package executor

import (
	"path/filepath"

	"gdgate/internal/plan"
	"gdgate/internal/sys/proc"
)

// Standalone is the process that Run would start for a suite, for the caller to start or to print.
// All that it needs and writes is in dir. It is given no virtual display.
func (r Executor) Standalone(suite plan.Suite, seed, dir string) (proc.Spec, error) {
	job := Job{Suite: suite, Seed: seed, UserPath: filepath.Join(dir, "user"), standalone: true}
	if r.Out = dir; suite.Shot != nil {
		r.Screenshots = suite.Shot.Sizes[0]
	}
	if suite.Framework == nil {
		spec, _, err := r.Prepare(job, filepath.Join(dir, "artifacts"))
		return spec, err
	}
	b := &batchRun{Executor: r, job: job}
	b.order.Dir, b.order.Minor, b.order.Unread = dir, r.Engine.Minor, true
	b.order.Entries = append(b.order.Entries, b.entryFor(suite))
	launch, err := b.order.Launch()
	if err != nil {
		return proc.Spec{}, err
	}
	spec, _, err := b.prepareLaunch(launch)
	return spec, err
}
