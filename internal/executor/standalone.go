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
	r.Out = dir
	return driverOf(suite).standalone(r, job, dir)
}
