package runner

import (
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"gdgate/internal/executor"
	"gdgate/internal/plan"
	"gdgate/internal/report"
)

const (
	// worthAProcess is the seconds of tests for which starting a framework once more pays.
	worthAProcess = 2.0
	// maxBatch keeps a command line, and the number of open logs, within every system's limit.
	maxBatch = 100
)

// sharesProcess is false for a file that needs a process, a user:// or the errors at its exit to itself.
func sharesProcess(suite plan.Suite) bool {
	return suite.Traits().Framework != "" && suite.Missing == "" && !suite.Serial && suite.UserDir == "" &&
		len(suite.Only)+len(suite.Rules.ExpectErrors) == 0
}

// units groups the suites that take one place in the pool: chains, and batches of a framework's files.
func (r *run) units(suites []plan.Suite) [][]plan.Suite {
	due := slices.DeleteFunc(slices.Clone(suites), func(s plan.Suite) bool { return r.recalled[s.Name].Reused })
	units := plan.Chains(slices.DeleteFunc(slices.Clone(due), sharesProcess))
	var kinds []string
	alike := map[string][]plan.Suite{}
	for _, s := range due {
		if !sharesProcess(s) {
			continue
		}
		kind := fmt.Sprintf("%s %q %q %q %t %d %t", s.Traits().Framework, s.Args, s.EngineArgs, s.Env, s.Display, s.FixedFPS, s.Uncached)
		if alike[kind] = append(alike[kind], s); len(alike[kind]) == 1 {
			kinds = append(kinds, kind)
		}
	}
	for _, kind := range kinds {
		units = append(units, r.timings.batches(alike[kind], r.Executor.Pool.Cores())...)
	}
	return units
}

// batches splits files evenly by their last timings, into as many processes as pay for their start.
func (t *timings) batches(files []plan.Suite, cores int) [][]plan.Suite {
	count := int(min(float64(cores), float64(len(files)), math.Max(1, t.seconds(files)/worthAProcess)))
	known := plan.Timings{}
	for _, file := range files {
		known[file.Name] = time.Duration(t.suites[file.Name].Wall * float64(time.Second))
	}
	var batches [][]plan.Suite
	for i := range count {
		batches = slices.AppendSeq(batches, slices.Chunk(plan.Share(files, known, i, count), maxBatch))
	}
	return batches
}

func (s *scheduler) runUnit(ctx context.Context, unit []plan.Suite) {
	if !sharesProcess(unit[0]) {
		s.runChain(ctx, unit)
		return
	}
	for round, seed := range s.seeds {
		var again []plan.Suite
		s.runBatch(ctx, unit, seed, func(suite plan.Suite, entry report.Suite) {
			if len(s.seeds) > 1 {
				entry.Runs = round + 1
			}
			if entry.Result == report.Fail || round == len(s.seeds)-1 {
				s.record(entry)
			} else {
				again = append(again, suite)
			}
		})
		unit = again
	}
}

// runBatch starts a new process for the files that one left without a verdict when it died. A file
// with a finding has its verdict, and never runs again.
func (s *scheduler) runBatch(ctx context.Context, files []plan.Suite, seed string, judged func(plan.Suite, report.Suite)) {
	for len(files) > 0 && ctx.Err() == nil {
		start, seen := s.elapsed(), s.watch(files)
		batch := executor.Batch{With: files[1:], Began: s.began}
		first := s.Proof.Run(ctx, executor.Job{Suite: files[0], Seed: seed, StopAtRed: s.Plan.Request.FailFast, Recorded: s.Plan.Request.Recorder != nil, Batch: batch, Live: s.live(), Reads: seen})
		var unstarted, cutOff []plan.Suite
		for i, result := range first.Each(len(files)) {
			entry := s.entryFor(files[i])
			entry.Seed, entry.Start = seed, start+result.Waited.Seconds()
			switch s.fill(&entry, result); {
			case entry.Result != report.NotRun:
				seen.Add(result.Baselines...)
				s.keep(files[i:i+1], seen, entry)
				judged(files[i], entry)
			case result.Waited == 0:
				unstarted = append(unstarted, files[i])
			default:
				cutOff = append(cutOff, files[i])
			}
		}
		// Those that ran before go last, so that the next crash does not cost their time once more.
		left := slices.Concat(unstarted, cutOff)
		if len(left) == len(files) {
			return
		}
		files = left
	}
}
