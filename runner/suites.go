package runner

import (
	"context"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"

	"gdgate/internal/executor"
	"gdgate/internal/framework"
	"gdgate/internal/plan"
	"gdgate/internal/report"
	"gdgate/internal/sys/pool"
)

// scheduler runs the suites of one run.
type scheduler struct {
	*run
	// seeds has one entry for each repeat.
	seeds []string
	// index finds a suite's entry in the report.
	index map[string]int
	// callOff ends the other suites, for --fail-fast.
	callOff   func()
	logFailed bool
}

// runSuites starts each chain as soon as the pool has room for it, longest first.
func (r *run) runSuites(ctx context.Context, suites []plan.Suite) {
	if len(suites) == 0 {
		return
	}
	if r.other != nil {
		r.other(ctx, r.Session, r.report)
		return
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	s := &scheduler{run: r, seeds: seedsFor(r.Plan.Request), index: map[string]int{}, callOff: cancel}
	for i, suite := range r.Plan.Chosen {
		s.index[suite.Name] = i
	}
	for _, suite := range suites {
		if entry, reused := r.recalled[suite.Name]; reused {
			s.record(entry)
		}
	}
	units := r.timings.order(r.units(suites))
	demand := func(i int) pool.Demand {
		r.mu.Lock()
		defer r.mu.Unlock()
		return r.timings.demand(units[i], len(s.seeds))
	}
	r.Executor.Pool.Each(ctx, len(units), demand, func(i int) { s.runUnit(ctx, units[i]) })
	r.suggestFixedFPS()
	r.timings.save(r.State, r.Plan.Suites)
}

// seedsFor counts up from the seed, so that a failure names the one seed that brings it back.
func seedsFor(request plan.Request) []string {
	seeds := make([]string, max(1, request.Repeat))
	if request.Seed == nil && len(seeds) == 1 {
		return seeds
	}
	first := rand.Int64N(1_000_000_000)
	if request.Seed != nil {
		first = *request.Seed
	}
	for i := range seeds {
		seeds[i] = strconv.FormatInt(first+int64(i), 10)
	}
	return seeds
}

// runChain repeats a chain as a whole, each time in a new user://, and stops at the first red round.
func (s *scheduler) runChain(ctx context.Context, chain []plan.Suite) {
	for round, seed := range s.seeds {
		entries := s.runRound(ctx, chain, seed)
		failed := slices.ContainsFunc(entries, func(entry report.Suite) bool { return entry.Result == report.Fail })
		last := round == len(s.seeds)-1
		if !failed && !last && ctx.Err() == nil {
			continue
		}
		for _, entry := range entries {
			if len(s.seeds) > 1 {
				entry.Runs = round + 1
			}
			// A suite that was called off before its last repeat has not passed.
			if entry.Result == report.Fail || entry.Result != report.NotRun && (last || failed) {
				s.record(entry)
			}
		}
		return
	}
}

func (s *scheduler) runRound(ctx context.Context, chain []plan.Suite, seed string) []report.Suite {
	userPath, userErr := s.Executor.NewUserDir()
	defer os.RemoveAll(userPath)
	entries, seen := make([]report.Suite, len(chain)), s.watch(chain)
	for i, suite := range chain {
		entry := s.entryFor(suite)
		entry.Seed, entry.Start = seed, s.elapsed()
		if suite.Missing != "" {
			entry.Seed = ""
		}
		result := executor.Result{Err: userErr}
		if userErr == nil {
			s.began(suite.Name)
			result = s.Proof.Run(ctx, executor.Job{Suite: suite, UserPath: userPath, Seed: seed, Recorded: s.Plan.Request.Recorder != nil, Live: s.live(), Reads: seen})
		}
		seen.Add(result.Baselines...)
		s.fill(&entry, result)
		entries[i] = entry
	}
	s.keep(chain, seen, entries...)
	return entries
}

// live is nil unless output is to be shown as it comes.
func (s *scheduler) live() func(suite, line string) {
	switch {
	case !s.Plan.Request.Live:
		return nil
	case len(s.Plan.Chosen) == 1:
		return func(_, line string) { s.observer.Printed("", line) }
	}
	return s.observer.Printed
}

func (s *scheduler) began(name string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.observer.Began(name)
}

// fill leaves an entry as not run unless the result says how the suite ended.
func (s *scheduler) fill(entry *report.Suite, result executor.Result) {
	if result.Interrupted {
		return
	}
	entry.Seconds, entry.CPUSeconds = result.Process.Wall.Seconds(), result.Process.CPU.Seconds()
	entry.Checks, entry.Verdict, entry.Skipped = result.Checks(), result.Verdict(), result.Skip()
	entry.Findings, entry.Warnings = s.Paths.Findings(result.Findings()), s.Paths.Findings(result.Warnings())
	entry.Excused = s.Paths.Excuses(result.Excused())
	entry.Artifacts, entry.Tests = s.Paths.Paths(result.Artifacts), s.testsOf(result)
	entry.Reached = result.Reached()
	entry.Pack = result.Pack
	s.Paths.AddPictures(entry, result.Pictures)
	switch {
	case len(entry.Findings) > 0:
		entry.Result, entry.Tail = report.Fail, result.Tail()
	case result.Passed():
		entry.Result = report.Pass
	case result.Skip() != "":
		entry.Result = report.Skip
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if result.LogErr == nil {
		entry.Log = s.Paths.Path(result.Log)
	} else if !s.logFailed {
		s.logFailed = true
		s.note("logs cannot be written (%v); all output is still checked", result.LogErr)
	}
}

func (s *scheduler) record(entry report.Suite) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.report.Suites[s.index[entry.Name]] = entry
	s.observer.SuiteEnded(entry)
	if entry.Result == report.Pass && len(entry.Only) == 0 && !entry.Reused {
		s.timings.note(entry)
	}
	if entry.Result == report.Fail && s.Plan.Request.FailFast {
		s.callOff()
	}
}

func (s *scheduler) testsOf(result executor.Result) []report.Test {
	var tests []report.Test
	for _, test := range result.Tests() {
		tests = append(tests, report.Test{
			Name: test.Name, Result: report.Status(test.Status), Message: test.Message,
			File: s.Paths.Path(test.File), Line: test.Line, Seconds: test.Seconds, Checks: test.Checks, Steps: s.stepsOf(test),
		})
	}
	return tests
}

func (s *scheduler) stepsOf(test framework.Test) []report.Step {
	var steps []report.Step
	for _, step := range test.Steps {
		steps = append(steps, report.Step{
			Name: step.Name, Result: report.Status(step.Status), File: s.Paths.Path(step.File), Line: step.Line,
			Seconds: step.Seconds, Picture: step.Picture, Tree: step.Tree,
		})
	}
	return steps
}
