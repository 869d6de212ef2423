// Package runner takes a plan through the phases of a run, and records them in a report.
package runner

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"runtime"
	"slices"
	"sync"
	"time"

	"gdgate/gates"
	"gdgate/internal/cache"
	"gdgate/internal/plan"
	"gdgate/internal/report"
	"gdgate/internal/session"
	"gdgate/internal/sys/state"
)

// run is the state of one run, which the phases fill in.
type run struct {
	*session.Session
	report   *report.Run
	timings  timings
	failures failures
	other    Scheduler
	// cache is nil in a plain run. recalled has the suites that it spares, and cacheProved says that its control is in the report.
	cache       *cache.Cache
	recalled    map[string]report.Suite
	cacheProved bool
	// concerns is put off, since a run with no finding has no need of it.
	concerns func() func(gates.Finding) bool

	// mu guards the report, the timings and the observer while suites run.
	mu       sync.Mutex
	observer report.Observer
}

// Run runs the gate. The observer may be nil. An error is a refusal: nothing is
// known about the project. Ending the context ends every process and gives an interrupted report.
func Run(ctx context.Context, p *plan.Resolved, observer report.Observer) (*report.Run, error) {
	return RunWith(ctx, p, observer, nil)
}

// Scheduler runs the chosen suites in a way of its own, through the session's proof, and enters them in the report.
type Scheduler func(context.Context, *session.Session, *report.Run)

// RunWith is Run with another scheduler, unless that is nil.
func RunWith(ctx context.Context, p *plan.Resolved, observer report.Observer, other Scheduler) (_ *report.Run, err error) {
	began := time.Now()
	resolved := p.Narrow(p.Chosen) // a copy, which the phases amend
	r := &run{
		report:   &report.Run{Scope: resolved.Request.Scope, Base: resolved.Request.From, Started: began, Sharded: resolved.Request.Shard != nil},
		observer: cmp.Or[report.Observer](observer, unobserved{}),
		other:    other,
	}
	if r.Session, err = session.Open(ctx, resolved, r.observer.Note); err == nil {
		err = r.execute(ctx)
		r.Close()
	}
	r.report.Seconds = time.Since(began).Seconds()
	if r.report.Interrupted = ctx.Err() != nil; err != nil && !r.report.Interrupted {
		return nil, err
	}
	return r.report, nil
}

func (r *run) execute(ctx context.Context) error {
	r.begin()
	if err := r.rereadAfterWaiting(); err != nil {
		return err
	}
	r.enterSuites()
	defer r.rememberFailures()
	if err := r.requireCommandLine(); err != nil {
		return err
	}
	if err := r.requireDotNet(); err != nil {
		return err
	}
	if err := r.RefuseHarm(r.Plan.Plan, r.toRun()); err != nil {
		return err
	}
	// Which suites the changes affect is known only after the import.
	if err := r.requireDisplay(); err != nil && r.Plan.Request.Changed == nil {
		return err
	}
	if r.Plan.Request.Changed == nil {
		r.rememberFailures()
	}
	if fit, err := r.importIfNeeded(ctx); !fit || err != nil {
		return err
	}
	before, err := r.watchSources()
	if err != nil {
		return err
	}
	r.openCache(ctx)
	if err := r.narrowToChanges(); err != nil {
		return err
	}
	r.useCache()
	if err := r.gate(ctx); err != nil {
		return err
	}
	r.noteAlerts(runtime.GOOS)
	r.noteOwnServers()
	return r.conclude(ctx, before)
}

// toRun is none unless the whole gate runs.
func (r *run) toRun() []plan.Suite {
	if r.Plan.Request.Scope != plan.WholeGate {
		return nil
	}
	return r.Plan.Chosen
}

// begin records what the session found.
func (r *run) begin() {
	r.report.Engine, r.report.Out, r.timings = r.Executor.Engine.Version, r.Executor.Out, loadTimings(r.State)
	if game := r.Plan.Project; game != nil && game.Minor() > r.Executor.Engine.Minor {
		r.note("the project was saved by Godot 4.%d, but the engine is %s; what is newer than the engine will fail", game.Minor(), r.report.Engine)
	}
	if r.State.Moved != nil {
		r.note("%s cannot be used (%v), so logs go to %s", state.Folder, r.State.Moved, r.State.Path())
	}
	_ = os.MkdirAll(r.State.Path("logs"), 0o755) // each log says so if it cannot be written
}

// enterSuites enters each suite that is to run in the report, as not run.
func (r *run) enterSuites() {
	if r.Plan.Request.Scope != plan.WholeGate {
		return
	}
	if r.failures = loadFailures(r.State); r.Plan.Request.Failed {
		r.Plan = r.Plan.Narrow(r.failedLastTime())
	}
	r.enterChosen()
	for _, text := range r.Plan.Notes {
		r.note("%s", text)
	}
}

func (r *run) enterChosen() {
	r.report.Suites, r.report.LeftOut = nil, len(r.Plan.Suites)-len(r.Plan.Chosen)
	for _, suite := range r.Plan.Chosen {
		r.report.Suites = append(r.report.Suites, r.entryFor(suite))
	}
}

// noteLeftOut names what looks like a suite but does not run, unless a finding says so already.
func (r *run) noteLeftOut() {
	told := slices.Concat(r.report.Typecheck.Findings, r.report.Typecheck.Warnings)
	for _, left := range r.Plan.LeftOut {
		path := r.Paths.Path("res://" + left.Path)
		if left.Warn && !slices.ContainsFunc(told, func(f report.Finding) bool { return f.Reason == gates.Unrun && f.File == path }) {
			r.note("%s is not run: %s", path, left.Why)
		}
	}
}

func (r *run) entryFor(suite plan.Suite) report.Suite {
	entry := report.Suite{Name: suite.Name, Only: suite.Only}
	if suite.Path != "" {
		entry.File = r.Paths.Path("res://" + suite.Path)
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

func (unobserved) Began(string)                {}
func (unobserved) Note(string)                 {}
func (unobserved) Imported(report.Import)      {}
func (unobserved) Early(_, _ []report.Finding) {}
func (unobserved) Checked(*report.Run)         {}
func (unobserved) Proved([]report.Control)     {}
func (unobserved) Printed(_, _ string)         {}
func (unobserved) SuiteEnded(report.Suite)     {}
