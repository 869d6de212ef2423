package session

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gdgate/controls"
	"gdgate/gates"
	"gdgate/internal/check/typecheck"
	"gdgate/internal/executor"
	"gdgate/internal/godot/importer"
	"gdgate/internal/godot/project"
	"gdgate/internal/plan"
	"gdgate/internal/report"
	"gdgate/internal/sys/state"
	"gdgate/internal/sys/tree"
	"gdgate/internal/workspace/replica"
	"gdgate/runner"
)

// Bed is one private copy. Until the controls have been proved in it, it runs no suite.
type Bed struct {
	*replica.Copy
	site  *Site
	rig   executor.Executor
	proof controls.Proof
}

// Root is the copy's counterpart of the plan's root.
func (b *Bed) Root() string { return b.rig.Root }

// Places shows the copy's files as the user's own.
func (b *Bed) Places() report.PathMapper {
	return report.PathMapper{Base: b.site.request.From, ProjectDir: b.rig.ProjectDir, ShownDir: b.site.shownDir}
}

// Plan is the user's plan, for the project as the copy now holds it.
func (b *Bed) Plan() (p *plan.Plan, err error) {
	p = new(*b.site.Plan)
	if p.Root = b.rig.Root; p.Project != nil {
		p.Project, err = project.Load(b.rig.ProjectDir)
	}
	return p, err
}

// Gate runs the whole gate in the copy, with only these suites and their controls.
func (b *Bed) Gate(ctx context.Context, suites []plan.Suite, observer report.Observer) (*report.Run, error) {
	p, err := b.Plan()
	if err != nil {
		return nil, err
	}
	request := b.site.request
	request.Home, request.Out = b.site.shownRoot, b.rig.Out
	request.Narrow = func([]plan.Suite) []plan.Suite { return suites }
	run, err := runner.Run(ctx, p, &request, inCopy{observer})
	if err != nil {
		return nil, err
	}
	// Unlike a shard, this run needs a passing suite of its own.
	run.Sharded = false
	if run.Import != nil {
		run.Import.Written, run.Import.Log = nil, b.keepImportLog(filepath.Join(run.Base, run.Import.Log))
	}
	return run, nil
}

// inCopy does not tell of files that the import wrote, since none of them is in the user's project.
type inCopy struct{ report.Observer }

func (o inCopy) Imported(done report.Import) {
	done.Written = nil
	o.Observer.Imported(done)
}

func (b *Bed) keepImportLog(log string) string {
	kept := b.rig.LogPath("_import")
	data, err := os.ReadFile(log)
	if err != nil || os.MkdirAll(filepath.Dir(kept), 0o755) != nil || replica.Write(kept, data) != nil {
		return ""
	}
	return b.Places().Path(kept)
}

// Fork makes another bed of a sealed one. Its logs go to the named folder beside this one's.
func (b *Bed) Fork(ctx context.Context, logs string) (*Bed, error) {
	fork, err := b.Copy.Fork(ctx)
	if err != nil {
		return nil, err
	}
	return b.site.bed(fork, filepath.Join(filepath.Dir(b.rig.Out), logs)), nil
}

// Import brings the engine's cache up to date with what has been changed in the copy.
func (b *Bed) Import(ctx context.Context, observer Observer) error {
	p, err := b.Plan()
	if err != nil || p.Project == nil {
		return err
	}
	dir, err := state.Open(ctx, p.Root, observer.Note)
	if err != nil {
		return err
	}
	defer dir.Close()
	im := importer.Importer{Supervisor: b.rig.Supervisor, Engine: b.rig.Engine, State: dir, Hasher: tree.NewHasher(""), Limit: p.ImportTimeout}
	if why, err := im.Needed(p.Project); why == "" || err != nil {
		return err
	}
	observer.Phase("import")
	result, err := im.Run(ctx, p.Project)
	if err == nil && result.Failure != nil {
		return fmt.Errorf("%s; see %s", result.Failure.Message, b.keepImportLog(result.Log))
	}
	if err == nil && len(result.Missed) > 0 {
		return fmt.Errorf("each import changes %s", report.Some(result.Missed))
	}
	return err
}

// Prove runs the built-in controls that these suites need in this copy, and names each after it.
func (b *Bed) Prove(ctx context.Context, name string, suites []plan.Suite) ([]report.Control, error) {
	p := b.site.Plan.Choosing(suites, b.site.request.Selection)
	for _, suite := range suites {
		if suite.Shot != nil {
			b.rig.Screenshots = suite.Shot.Sizes[0]
		}
	}
	proof, proving, err := controls.Prove(ctx, b.rig, p, plan.ControlsOnly)
	b.proof = proof
	for i := range proving.Controls {
		control := &proving.Controls[i]
		control.Name, control.Log = name+": "+control.Name, b.Places().Path(control.Log)
		if control.AsPlanted {
			control.Cause = ""
		} else if len(proving.ProjectFaults) > 0 {
			control.Cause = "The project cannot be run there, even with no suite: " + executor.Describe(proving.ProjectFaults)[0]
		}
	}
	return proving.Controls, err
}

// Run runs jobs that share a user://, in order, until visit returns false. A job that does not
// start is an error, and so is an interruption: neither says anything about the code.
func (b *Bed) Run(ctx context.Context, jobs []executor.Job, visit func(index int, result executor.Result) bool) error {
	userPath, err := b.rig.NewUserDir()
	if err != nil {
		return err
	}
	defer os.RemoveAll(userPath)
	for i, job := range jobs {
		job.UserPath = userPath
		switch result := b.proof.Run(ctx, job); {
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
func (b *Bed) Job(suite plan.Suite) executor.Job {
	suite.Rules.PinnedChecks, suite.Rules.PinnedVerdict = 0, ""
	suite.Timeout = b.rig.Limit(suite)
	return executor.Job{Suite: suite}
}

// Typecheck loads one script of the project, in a boot of its own.
func (b *Bed) Typecheck(ctx context.Context, name string) []gates.Finding {
	return typecheck.Files(ctx, b.rig, typecheck.LogName, b.rig.Timeout, "res://"+name)
}

// LoadFailure finds the first sign that some script was never compiled.
func LoadFailure(findings []gates.Finding) (gates.Finding, bool) {
	at := slices.IndexFunc(findings, func(f gates.Finding) bool {
		says := func(text string) bool { return strings.Contains(f.Message, text) }
		return f.Reason != gates.FailVerdict && slices.ContainsFunc(loadFailures, says)
	})
	if at < 0 {
		return gates.Finding{}, false
	}
	return findings[at], true
}

var loadFailures = []string{
	"Parse Error:", "Compile Error:", "Failed to load script", "Can't load script", "Attempt to open script", "Failed loading resource", "Failed loading scene",
}
