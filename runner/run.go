// Package runner takes a plan through the phases of a run, and records them in a report.
package runner

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"time"

	"gdgate/internal/executor"
	"gdgate/internal/executor/display"
	"gdgate/internal/godot"
	"gdgate/internal/plan"
	"gdgate/internal/report"
	"gdgate/internal/sys/pool"
	"gdgate/internal/sys/proc"
	"gdgate/internal/sys/state"
	"gdgate/internal/sys/tree"
)

// run is the state of one run, which the phases fill in.
type run struct {
	plan     plan.Plan
	request  plan.Request
	report   *report.Run
	paths    report.PathMapper
	executor executor.Executor
	state    *state.Dir
	hasher   *tree.Hasher
	timings  timings
	// suites is what is to run, in the plan's order.
	suites []plan.Suite

	// mu guards the report, the timings and the observer while suites run.
	mu       sync.Mutex
	observer report.Observer
}

// Run runs the gate. The request and the observer may be nil. An error is a refusal: nothing is
// known about the project. Ending the context ends every process and gives an interrupted report.
func Run(ctx context.Context, p *plan.Plan, request *plan.Request, observer report.Observer) (*report.Run, error) {
	r := &run{plan: *p, request: *cmp.Or(request, &plan.Request{}), observer: cmp.Or[report.Observer](observer, unobserved{})}
	r.request.From = cmp.Or(r.request.From, p.Root)
	r.report = &report.Run{Scope: r.request.Scope, Base: r.request.From, Started: time.Now(), Sharded: r.request.Narrow != nil}
	r.paths = pathsOf(p, r.request)
	began := r.report.Started
	err := r.execute(ctx)
	r.report.Seconds = time.Since(began).Seconds()
	if r.report.Interrupted = ctx.Err() != nil; err != nil && !r.report.Interrupted {
		return nil, err
	}
	return r.report, nil
}

func pathsOf(p *plan.Plan, request plan.Request) report.PathMapper {
	paths := report.PathMapper{Base: request.From}
	if p.Project != nil {
		paths.ProjectDir, paths.ShownDir = p.Project.Dir, p.Project.Dir
		if way, err := filepath.Rel(p.Root, p.Project.Dir); err == nil && request.Home != "" {
			paths.ShownDir = filepath.Join(request.Home, way)
		}
	}
	return paths
}

func (r *run) execute(ctx context.Context) error {
	supervisor, err := proc.NewSupervisor()
	if err != nil {
		return err
	}
	defer supervisor.Close()
	if err := r.setUp(ctx, supervisor); err != nil {
		return err
	}
	r.executor.Display = display.New(ctx, supervisor)
	defer r.executor.Display.Close()
	defer r.state.Close()
	defer r.hasher.Save()
	if err := r.rereadAfterWaiting(); err != nil {
		return err
	}
	if err := r.choose(); err != nil {
		return err
	}
	if err := r.requireDotNet(); err != nil {
		return err
	}
	if repeated, err := r.repeatCachedGreen(); repeated || err != nil {
		return err
	}
	if err := r.planDisplay(); err != nil {
		return err
	}
	if fit, err := r.importIfNeeded(ctx); !fit || err != nil {
		return err
	}
	before, err := r.watchSources()
	if err != nil {
		return err
	}
	if err := r.gate(ctx); err != nil || ctx.Err() != nil {
		return err
	}
	return r.conclude(before)
}

func (r *run) setUp(ctx context.Context, supervisor *proc.Supervisor) (err error) {
	r.executor = executor.Executor{
		Supervisor: supervisor, Pool: pool.New(pool.MachineCores(), r.request.Jobs), Root: r.plan.Root,
		Timeout: cmp.Or(r.request.Timeout, r.plan.Timeout), Strict: r.request.Strict || r.plan.Strict,
	}
	if game := r.plan.Project; game != nil {
		r.executor.ProjectDir = game.Dir
		search := godot.Search{Flag: r.request.Godot, Configured: r.plan.Godot, From: r.request.From, Major: game.Major()}
		if r.executor.Engine, err = godot.Find(ctx, supervisor, search); err != nil {
			return err
		}
		r.report.Engine = r.executor.Engine.Version
		if game.Minor() > r.executor.Engine.Minor {
			r.note("the project was saved by Godot 4.%d, but the engine is %s; what is newer than the engine will fail", game.Minor(), r.report.Engine)
		}
	} else if r.request.Scope == plan.CheckOnly && len(r.plan.Check.Command) == 0 {
		return fmt.Errorf("there is nothing to check: no Godot project in %s; set `project` or [check] command in %s", r.plan.Root, plan.ConfigFile)
	}
	if r.state, err = state.Open(ctx, r.plan.Root, r.observer.Note); err != nil {
		return err
	}
	if r.state.Moved != nil {
		r.note("%s cannot be used (%v), so logs go to %s", state.Folder, r.state.Moved, r.state.Path())
	}
	r.executor.Out = cmp.Or(r.request.Out, r.state.Path())
	r.report.Out = r.executor.Out
	r.hasher = tree.NewHasher(r.state.Path("sums"))
	r.timings = loadTimings(r.state)
	_ = os.MkdirAll(r.state.Path("logs"), 0o755) // each log says so if it cannot be written
	return nil
}

// choose settles which suites run, and enters each in the report as not run.
func (r *run) choose() (err error) {
	if r.request.Scope != plan.WholeGate {
		r.suites = r.plan.Suites
		return nil
	}
	if r.suites, err = r.plan.Select(r.request.Selection); err != nil {
		return err
	}
	if r.request.Changed != nil {
		r.suites = r.reachedBy(r.request.Changed(cmp.Or(r.request.Home, r.plan.Root)))
	}
	if r.request.Narrow != nil {
		r.suites = r.request.Narrow(r.suites)
	}
	r.report.LeftOut = len(r.plan.Suites) - len(r.suites)
	for _, suite := range r.suites {
		r.report.Suites = append(r.report.Suites, r.entryFor(suite))
	}
	for _, text := range r.plan.Notes {
		r.note("%s", text)
	}
	for _, left := range r.plan.LeftOut {
		if left.Warn {
			r.note("%s is not run: %s", r.paths.Path("res://"+left.Path), left.Why)
		}
	}
	return nil
}

func (r *run) entryFor(suite plan.Suite) report.Suite {
	entry := report.Suite{Name: suite.Name, Only: suite.Only}
	if suite.Path != "" {
		entry.File = r.paths.Path("res://" + suite.Path)
	}
	return entry
}

func (r *run) elapsed() float64 { return time.Since(r.report.Started).Seconds() }

func (r *run) note(format string, args ...any) {
	text := fmt.Sprintf(format, args...)
	r.report.Notes = append(r.report.Notes, text)
	r.observer.Note(text)
}

type unobserved struct{}

func (unobserved) Began(string)            {}
func (unobserved) Note(string)             {}
func (unobserved) Imported(report.Import)  {}
func (unobserved) Checked(*report.Run)     {}
func (unobserved) Proved([]report.Control) {}
func (unobserved) SuiteEnded(report.Suite) {}
