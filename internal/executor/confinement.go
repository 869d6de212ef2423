package executor

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"sync"

	"gdgate/internal/godot/guard"
	"gdgate/internal/plan"
	"gdgate/internal/sys/proc"
)

// Confinement is what keeps the code that gdgate chooses to run from doing harm. With no Guard, as in a test, nothing does.
type Confinement struct {
	Guard *guard.Guard
	// Copies lends copies of the project. It is nil if there is no project.
	Copies *guard.Copies
	// Private is set if the files are in a private folder already, where their code is changed. Every job is then confined to that.
	Private string
	// Allowed is what every job may do there.
	Allowed plan.Allowance

	// shared is set while every job is confined, and runs in one copy.
	shared func() (*guard.Copy, error)
}

// AllowanceOf goes by the suite's own settings only while its code is as the user wrote it.
func (c Confinement) AllowanceOf(suite plan.Suite) plan.Allowance {
	if c.Private != "" {
		return c.Allowed
	}
	return suite.Allowed
}

// Confining returns an executor that confines every job, and what to call once they have all ended. The jobs share one
// copy of the project, as they would share the project.
func (r Executor) Confining() (confining Executor, end func()) {
	if r.Guard == nil || r.Copies == nil || r.Private != "" {
		return r, func() {}
	}
	var lent *guard.Copy
	r.shared = sync.OnceValues(func() (_ *guard.Copy, err error) {
		lent, err = r.Copies.Borrow(guard.ForRunning, r.Guard.InForce().Files)
		return lent, err
	})
	return r, func() {
		if lent != nil {
			lent.Return()
		}
	}
}

// ForSuites undoes Confining: the user's own suites run in the project itself.
func (r Executor) ForSuites() Executor {
	r.shared = nil
	return r
}

func (r Executor) confines(job Job) bool {
	// A control that gdgate plays itself runs nothing of the project's.
	played := job.Planted && !job.Confined && len(job.Command) > 0 && r.Private == ""
	return r.Guard != nil && !played && (job.Confined || job.Traits().Confined || r.shared != nil || r.Private != "")
}

// copyFor returns the copy in which a job is to run, or nil, and what to call once it has ended.
func (r Executor) copyFor(job Job) (lent *guard.Copy, end func(), err error) {
	purpose := guard.ForRunning
	switch {
	case !r.confines(job) || r.Private != "" || len(job.Command) > 0 || job.Traits().OfPack:
		return nil, func() {}, nil
	case r.shared != nil:
		lent, err = r.shared()
		return lent, func() {}, err
	case job.standalone:
		purpose = guard.ForDebugging
	}
	if lent, err = r.Copies.Borrow(purpose, r.Guard.InForce().Files); err != nil {
		return nil, nil, err
	}
	return lent, lent.Return, nil
}

// confine comes once the process has its display, and before the job's own variables, which may replace the private ones.
func (r Executor) confine(job Job, spec *proc.Spec, lent *guard.Copy) error {
	if !r.confines(job) {
		return nil
	}
	terms, allowed := r.Guard.InForce(), r.AllowanceOf(job.Suite)
	// The tools that a command starts may live in the home. They can keep it where they cannot change it.
	terms.RealHome = terms.RealHome || len(job.Command) > 0 && terms.Files
	err := terms.Confine(spec, job.UserPath)
	spec.Limits.Network = allowed.Network
	for _, folder := range allowed.Folders {
		err = errors.Join(err, os.MkdirAll(folder, 0o755))
		spec.LetWrite(folder)
	}
	if r.Private != "" {
		spec.LetWrite(r.Private)
	}
	if lent != nil {
		spec.LetWrite(lent.Top)
		spec.Reads.Alias(lent.Top, lent.Original, lent.Synced)
	}
	if r.Copies != nil && job.Display && runtime.GOOS == "linux" {
		err = errors.Join(err, keepShaders(spec, filepath.Join(r.Copies.Store, "shaders")))
	}
	return err
}

// keepShaders spares the graphics driver compiling them again in each new home.
func keepShaders(spec *proc.Spec, dir string) error {
	spec.Env = append(spec.Env, "MESA_SHADER_CACHE_DIR="+dir, "__GL_SHADER_DISK_CACHE_PATH="+dir)
	spec.LetWrite(dir)
	return os.MkdirAll(dir, 0o700)
}
