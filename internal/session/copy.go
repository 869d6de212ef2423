package session

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"gdgate/gates"
	"gdgate/internal/check/typecheck"
	"gdgate/internal/executor"
	"gdgate/internal/godot/debugger"
	"gdgate/internal/godot/guard"
	"gdgate/internal/godot/project"
	"gdgate/internal/plan"
	"gdgate/internal/report"
	"gdgate/internal/workspace/replica"
)

// Copy is a session in a private copy of the user's files, for the commands that change their code.
type Copy struct {
	*replica.Copy
	session Session
}

// Root is the copy's counterpart of the plan's root.
func (c *Copy) Root() string { return c.session.Executor.Root }

// Paths shows the copy's files as the user's own.
func (c *Copy) Paths() report.PathMapper { return c.session.Paths }

// Request is the one for which the session was opened.
func (c *Copy) Request() plan.Request { return c.session.Plan.Request }

// Plan is the user's plan, for the project as the copy now holds it.
func (c *Copy) Plan() (p *plan.Plan, err error) {
	p = new(*c.session.Plan.Plan)
	p.Root, p.Workspace.Out, p.Workspace.Private = c.Root(), c.session.Executor.Out, c.Top()
	if p.Project != nil {
		p.Project, err = project.Load(c.session.Executor.ProjectDir)
	}
	return p, err
}

// Fork copies a sealed copy. Its logs go to the named folder beside this one's.
func (c *Copy) Fork(ctx context.Context, logs string) (*Copy, error) {
	files, err := c.Copy.Fork(ctx)
	if err != nil {
		return nil, err
	}
	return c.session.in(files, filepath.Join(filepath.Dir(c.session.Executor.Out), logs)), nil
}

// Recording returns the same files under a session that records lines. It has no proof yet.
func (c *Copy) Recording(recorder *debugger.Recorder) *Copy {
	recording := &Copy{Copy: c.Copy, session: Session{Plan: c.session.Plan, Executor: c.session.Executor, Paths: c.session.Paths}}
	recording.session.Executor.Recorder = recorder
	return recording
}

// Import takes in what has been changed in the copy, for these suites to run. Here an import that fails is an error.
func (c *Copy) Import(ctx context.Context, suites []plan.Suite, observer Observer) error {
	p, err := c.Plan()
	if err != nil || p.Project == nil {
		return err
	}
	if err := c.session.RefuseHarm(p, suites); err != nil {
		return err
	}
	c.session.Executor.Copies = guard.NewCopies(ctx, p.Project, c.session.Executor.Engine.Major, c.session.Scratch(), true)
	if err := c.session.holdState(ctx, observer.Note); err != nil {
		return err
	}
	defer c.session.releaseState()
	_, result, err := c.session.Import(ctx, p.Project, observer.Phase)
	if err == nil && result.Failure != nil {
		return fmt.Errorf("%s; see %s", result.Failure.Message, c.KeepImportLog(result.Log))
	}
	if err == nil && len(result.Missed) > 0 {
		return fmt.Errorf("each import changes %s", report.Some(result.Missed))
	}
	return err
}

// KeepImportLog saves a log that would go with the copy, and returns its new path for the user.
func (c *Copy) KeepImportLog(log string) string {
	kept := c.session.Executor.LogPath("_import")
	data, err := os.ReadFile(log)
	if err != nil || os.MkdirAll(filepath.Dir(kept), 0o755) != nil || replica.Write(kept, data) != nil {
		return ""
	}
	return c.Paths().Path(kept)
}

// Prove runs the built-in controls that these suites need in this copy, and names each after it.
func (c *Copy) Prove(ctx context.Context, name string, suites []plan.Suite) ([]report.Control, error) {
	c.session.Plan = c.session.Plan.Narrow(suites)
	proving, err := c.session.Prove(ctx, plan.ControlsOnly)
	for i := range proving.Controls {
		control := &proving.Controls[i]
		if control.Name = name + ": " + control.Name; !control.AsPlanted && len(proving.ProjectFaults) > 0 {
			control.Cause = "The project cannot be run there, even with no suite: " + executor.Describe(proving.ProjectFaults)[0]
		}
	}
	return proving.Controls, err
}

// Run runs jobs that share a user://, in order, until visit returns false. A job that does not
// start is an error, and so is an interruption: neither says anything about the code.
func (c *Copy) Run(ctx context.Context, jobs []executor.Job, visit func(index int, result executor.Result) bool) error {
	userPath, err := c.session.Executor.NewUserDir()
	if err != nil {
		return err
	}
	defer os.RemoveAll(userPath)
	for i, job := range jobs {
		job.UserPath = userPath
		switch result := c.session.Proof.Run(ctx, job); {
		case ctx.Err() != nil:
			return context.Cause(ctx)
		case result.Err != nil:
			return fmt.Errorf("%s could not be run in the private copy: %w", job.Name, result.Err)
		case !visit(i, result):
			return nil
		}
	}
	return nil
}

// Job is a suite without its pins. A count that fell shows that something changed, not that a check failed.
func (c *Copy) Job(suite plan.Suite) executor.Job {
	suite.Rules.PinnedChecks, suite.Rules.PinnedVerdict = 0, ""
	suite.Timeout = c.session.Executor.Limit(suite)
	return executor.Job{Suite: suite, Recorded: c.session.Executor.Recorder != nil}
}

// Typecheck loads one script of the project, in a process of its own.
func (c *Copy) Typecheck(ctx context.Context, name string) []gates.Finding {
	return typecheck.Files(ctx, c.session.Executor, typecheck.LogName, c.session.Executor.Timeout, "res://"+name)
}
