package executor

import (
	"cmp"
	"context"
	"fmt"
	"sync"

	"gdgate/gates"
	"gdgate/internal/godot/pack"
	"gdgate/internal/plan"
	"gdgate/internal/scenerun/export"
	"gdgate/internal/sys/proc"
)

// Packs is what the exports of one project share during a run.
type Packs struct {
	plan     *plan.Plan
	exporter *pack.Exporter
	// installed is the debug template that is to run them, or "", and template its copy.
	installed string
	template  *pack.Program

	// opened has the packs that were built elsewhere, which the explorer runs many times.
	mu     sync.Mutex
	opened map[string]*export.Game
}

// NewPacks takes the plan once its project has been imported.
func NewPacks(p *plan.Resolved, r Executor) *Packs {
	packs := &Packs{plan: p.Plan, template: &pack.Program{}, exporter: &pack.Exporter{
		Supervisor: r.Supervisor, Engine: r.Engine, Guard: r.Guard, Copies: r.Copies, Project: p.Project,
		Limit: cmp.Or(p.Request.Timeout, p.ImportTimeout), // an export may have to import
	}}
	// Only the editor binary is proved under the debugger.
	if r.Recorder == nil {
		packs.installed = pack.DebugTemplate(r.Engine)
	}
	return packs
}

// Of is for the built packs of another project, which then run in the same way.
func (p *Packs) Of(other *plan.Plan) *Packs {
	return &Packs{plan: other, installed: p.installed, template: p.template}
}

// Template is "" if the editor binary runs every pack.
func (p *Packs) Template() string {
	if p == nil {
		return ""
	}
	return p.installed
}

func (p *Packs) open(built plan.Export) (game *export.Game, err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.opened == nil {
		p.opened = map[string]*export.Game{}
	}
	if p.opened[built.File] == nil {
		p.opened[built.File], err = export.Open(p.plan, built)
	}
	return p.opened[built.File], err
}

// packOf returns the game that a job is to run, and how it was made. Without a game, the result says why there is none.
func (r Executor) packOf(ctx context.Context, job Job) (game *export.Game, result Result, reused bool) {
	if job.Export.File != "" {
		game, result.Err = r.Packs.open(*job.Export)
		return game, result, false
	}
	log := r.LogPath(job.logName(job.Suite) + "-pack")
	made, err := r.Packs.exporter.Export(ctx, job.Export.Preset, log)
	if ctx.Err() != nil || err != nil {
		return nil, Result{Err: err, Interrupted: ctx.Err() != nil}, false
	}
	result.Process = made.Process
	if !made.Reused {
		result.Log = log
	}
	fail := func(reason gates.Reason, how string) {
		hint := "Export the preset in the editor to see why."
		if made.LastError != "" {
			hint = "The engine's last error was: " + made.LastError
		}
		result.beyond = []gates.Finding{{Reason: reason, Message: "the export " + how, Hint: hint}}
	}
	built := plan.Export{Preset: job.Export.Preset, File: made.File}
	switch made.Process.Ending() {
	case proc.Cancelled:
		fail(gates.Timeout, fmt.Sprintf("did not end within %s, which --timeout or else import_timeout sets", r.Packs.exporter.Limit))
	case proc.Signalled:
		// Editor plugins are known to crash the editor as it closes. The list of a pack's files is written last.
		game, err = export.Open(r.Packs.plan, built)
		if err != nil {
			fail(gates.Crash, made.Process.Describe())
			break
		}
		result.warned = r.policyFor(job).Sort([]gates.Finding{{
			Reason: gates.EngineError, Message: "the editor " + made.Process.Describe() + ", after it had written the pack",
		}})
	case proc.Failed:
		fail(gates.ExitCode, made.Process.Describe())
	case proc.Succeeded:
		game, err = export.Open(r.Packs.plan, built)
		if err != nil {
			fail(gates.Export, "ended well, but its pack cannot be used: "+err.Error())
		}
	}
	return game, result, made.Reused
}
