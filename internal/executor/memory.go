package executor

import (
	"slices"

	"gdgate/internal/plan"
	"gdgate/internal/sys/reads"
)

// Memory keeps what processes came to, for as long as nothing that they depend on changes.
type Memory interface {
	// Recall fills in the kept value, if that was earned under the same settings.
	Recall(work Work, into any) Recalled
	// Watch returns the log for the processes of one piece of work. It is nil where reads cannot be seen.
	Watch() *reads.Log
	Keep(work Work, seen *reads.Log, value any)
}

// The name of a piece of work starts with its kind.
const (
	Suites   = "suite "
	Controls = "control "
	Checks   = "check "
)

// Work is one or more processes whose result can be kept.
type Work struct {
	// Name is shown up to any tab.
	Name string
	// Settings is all that decides the result, but for files, the engine, gdgate and the environment.
	Settings string
	// Starts has the files of the project that the engine is told to load. With Anything, that cannot be told.
	// They count only where reads cannot be seen.
	Starts   []string
	Anything bool
	// RunsProject means that the result is what the project's own code says, which may ask for the date or any variable.
	// Commands has the command lines, of the user's, that start it.
	RunsProject bool
	Commands    []string
	// Amends means that the value builds on the recalled one, and so depends on all that that did.
	Amends bool
}

// Recalled is how a kept value stands. The zero value is none.
type Recalled struct {
	Found bool
	// Changed has the absolute paths of what has changed since.
	Changed []string
}

// Holds reports whether the value is what the work would come to now.
func (r Recalled) Holds() bool { return r.Found && len(r.Changed) == 0 }

// Recall finds nothing without a memory.
func (r Executor) Recall(work Work, into any) Recalled {
	if r.Memory == nil {
		return Recalled{}
	}
	return r.Memory.Recall(work, into)
}

// Watched returns an executor whose processes all belong to one piece of work.
func (r Executor) Watched() Executor {
	if r.Memory != nil {
		r.Reads = r.Memory.Watch()
	}
	return r
}

// Keep is for the executor that Watched returned, once its processes have ended.
func (r Executor) Keep(work Work, value any) {
	if r.Memory != nil {
		r.Memory.Keep(work, r.Reads, value)
	}
}

// Reuse does the work only if no kept value holds. What do returns is kept if it says so.
func Reuse[T any](r Executor, work Work, do func(Executor) (value T, keep bool)) (value T, reused bool) {
	if r.Recall(work, &value).Holds() {
		return value, true
	}
	r = r.Watched()
	value, keep := do(r)
	if keep {
		r.Keep(work, value)
	}
	return value, false
}

// WorkOf is the work of running suites that share a user://, or a single one.
func WorkOf(name string, chain ...plan.Suite) Work {
	work := Work{Name: name}
	for _, suite := range chain {
		work.Settings += suite.Settings() + "\n"
		work.Anything = work.Anything || suite.Path == ""
		work.Starts = slices.Concat(work.Starts, []string{suite.Path}, suite.EngineArgs)
		if launcher := suite.Traits().Launcher; launcher != "" {
			work.Starts = append(work.Starts, launcher)
		}
	}
	return work
}
