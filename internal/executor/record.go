package executor

import (
	"slices"

	"gdgate/gates"
	"gdgate/internal/godot/debugger"
	"gdgate/internal/plan"
	"gdgate/internal/sys/proc"
)

// attach puts the debugger between a job's engine and the readers of its output. It returns nil if
// lines are not recorded, or if the job is a command: what that starts cannot be told.
func (r Executor) attach(job Job, spec *proc.Spec) (*debugger.Process, error) {
	if r.Recorder == nil || job.Unrecorded || len(job.Command) > 0 {
		return nil, nil //nolint:nilnil // there is nothing to attach to
	}
	var suites []debugger.Suite
	for _, suite := range append([]plan.Suite{job.Suite}, job.With...) {
		if !job.Planted {
			suites = append(suites, debugger.Suite{Name: suite.Name, Path: suite.Path})
		}
	}
	attached, err := r.Recorder.Attach(spec.Argv, suites, spec.Stdout, spec.Stderr)
	if err != nil {
		return nil, err
	}
	spec.Argv = slices.Insert(spec.Argv, 1, attached.Flags...)
	spec.Stdin, spec.Stdout, spec.Stderr = attached.Stdin, attached.Stdout, attached.Stderr
	return attached, nil
}

// detach comes before the output is judged, since the debugger may hold the last of it.
func detach(attached *debugger.Process, process *Result) {
	if attached != nil {
		process.Ran, process.lost = attached.Close()
	}
}

// judgeRecord adds nothing to a result that is red already, so that its findings are those of a plain run.
func (r *Result) judgeRecord(process Result) {
	if r.Ran = process.Ran; process.lost != nil && !r.Interrupted && process.Process.Ending().Exited() && len(r.Findings()) == 0 {
		r.beyond = append(r.beyond, gates.Finding{
			Reason: gates.Coverage, Message: "the record of its lines is cut short: " + process.lost.Error(),
			Hint: "Coverage talks to Godot's debugger on standard input and output. A suite must neither read the first nor turn off the second.",
		})
	}
}
