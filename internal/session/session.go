// Package session sets a run up: it finds the engine, and holds the cores, the display and the state folder.
package session

import (
	"cmp"
	"context"
	"os"
	"path/filepath"

	"gdgate/controls"
	"gdgate/internal/cache"
	"gdgate/internal/executor"
	"gdgate/internal/executor/display"
	"gdgate/internal/godot"
	"gdgate/internal/godot/guard"
	"gdgate/internal/godot/importer"
	"gdgate/internal/godot/project"
	"gdgate/internal/plan"
	"gdgate/internal/report"
	"gdgate/internal/report/warnings"
	"gdgate/internal/sys/files"
	"gdgate/internal/sys/git"
	"gdgate/internal/sys/pool"
	"gdgate/internal/sys/proc"
	"gdgate/internal/sys/state"
	"gdgate/internal/sys/tree"
)

// Session is all that a plan needs in order to run. Until Prove has passed, it runs no suite.
type Session struct {
	Plan     *plan.Resolved
	Executor executor.Executor
	Paths    report.PathMapper
	Proof    controls.Proof
	// State and Hasher are nil while the state folder is not held.
	State  *state.Dir
	Hasher *tree.Hasher

	// records is the part of the user's state that each copy starts with.
	records map[string][]byte
}

// Open waits its turn for the state folder, and tells if it has to.
func Open(ctx context.Context, p *plan.Resolved, tell func(string)) (*Session, error) {
	supervisor, err := proc.NewSupervisor()
	if err != nil {
		return nil, err
	}
	s := &Session{Plan: p, Paths: report.PathMapper{Base: p.Request.From}, Executor: executor.Executor{
		Supervisor: supervisor, Pool: pool.New(pool.MachineCores(), p.Request.Jobs), Display: display.New(ctx, supervisor),
		Root: p.Root, Timeout: p.Timeout, Warnings: warnings.For(p.Plan),
	}}
	if game := p.Project; game != nil {
		s.Executor.ProjectDir, s.Paths.ProjectDir = game.Dir, game.Dir
		s.Paths.ShownDir = p.UserProjectDir()
		s.Paths.Ignores = git.Ignores(ctx, s.Paths.ShownDir)
		if files.Holds(game.Dir, supervisor.Scratch()) {
			_ = files.Write(filepath.Join(supervisor.Scratch(), ".gdignore"), nil) // if nothing can be written, the controls say so
		}
		s.Executor.Engine, err = godot.Find(ctx, supervisor, godot.Search{Flag: p.Request.Godot, Configured: p.Godot, From: p.Request.From, Major: game.Major()})
	}
	if s.Executor.Recorder = p.Request.Recorder; err == nil && s.Executor.Recorder != nil {
		err = s.Executor.Recorder.Refusal(s.Executor.Engine)
	}
	if err == nil {
		err = s.holdState(ctx, tell)
	}
	if err != nil {
		s.Close()
		return nil, err
	}
	s.Executor.Out = cmp.Or(p.Workspace.Out, s.State.Path())
	s.Executor.Guard = guard.New(ctx, supervisor, s.Executor.Engine)
	if p.Project != nil {
		s.Executor.Copies = guard.NewCopies(ctx, p.Project, s.Executor.Engine.Major, supervisor.Scratch(), p.Workspace.Private != "")
	}
	if p.Workspace.Private != "" {
		s.Executor.Private, s.Executor.Allowed = p.Workspace.Private, p.Mutate
	}
	return s, nil
}

func (s *Session) holdState(ctx context.Context, tell func(string)) (err error) {
	if s.State, err = state.Open(ctx, s.Executor.Root, tell); err == nil {
		s.Hasher = tree.NewHasher(s.State.Path("sums"))
	}
	return err
}

func (s *Session) releaseState() {
	if s.State != nil {
		s.Hasher.Save()
		s.State.Close()
		s.State, s.Hasher = nil, nil
	}
}

// Close also removes every copy.
func (s *Session) Close() {
	s.releaseState()
	s.Executor.Display.Close()
	s.Executor.Supervisor.Close()
}

// Import brings the engine's cache up to date. It returns why it had to, or "" if it did not.
func (s *Session) Import(ctx context.Context, game *project.Project, began func(name string)) (why string, result importer.Result, err error) {
	im := importer.Importer{
		Supervisor: s.Executor.Supervisor, Engine: s.Executor.Engine, State: s.State, Hasher: s.Hasher,
		Guard: s.Executor.Guard, Copies: s.Executor.Copies, Limit: s.Plan.ImportTimeout, Own: []string{plan.ConfigFile, plan.LockFile},
	}
	defer func() { s.Plan.Barren = im.Barren() }()
	if why, err = im.Refresh(game); why == "" || err != nil {
		return "", result, err
	}
	began("import")
	result, err = im.Run(ctx, game)
	return why, result, err
}

// CachePath is where the record of earlier results lies.
func (s *Session) CachePath() string { return s.State.Path("reads") }

// OpenCache makes that record the executor's memory. The project must have been imported.
func (s *Session) OpenCache(ctx context.Context) *cache.Cache {
	own := []string{s.Executor.Supervisor.Scratch(), s.State.Path(), s.Executor.Out}
	// gdgate itself starts each confined process, and the cache knows it by its content, wherever it lies.
	if self, err := os.Executable(); err == nil {
		own = append(own, self)
	}
	if s.Executor.Copies != nil {
		own = append(own, s.Executor.Copies.Store)
	}
	kept := cache.Open(ctx, s.Plan.Plan, s.Executor, s.Hasher, s.CachePath(), own...)
	kept.Reuses, s.Executor.Memory = s.Plan.Request.Cached, kept
	return kept
}

// Prove runs the built-in controls that the chosen suites need, and the checks. It keeps the proof.
func (s *Session) Prove(ctx context.Context, scope plan.Scope) (proving report.Proving, err error) {
	s.Executor.Packs = executor.NewPacks(s.Plan, s.Executor)
	s.Proof, proving, err = controls.Prove(ctx, s.Executor, s.Plan, scope)
	proving.Controls = s.Paths.Controls(proving.Controls)
	return proving, err
}
