package runner

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"gdgate/internal/cache"
	"gdgate/internal/executor"
	"gdgate/internal/plan"
	"gdgate/internal/report"
	"gdgate/internal/sys/reads"
)

// openCache is for a run that reuses results, or chooses its suites by them. A plain run is not watched.
func (r *run) openCache(ctx context.Context) {
	if request := r.Plan.Request; request.Scope == plan.WholeGate && request.Recorder == nil && (request.Cached || request.Changed != nil) {
		r.cache = r.OpenCache(ctx)
	}
}

// recallSuites finds the suites that need not run, and says of each other why it must.
func (r *run) recallSuites() (due map[string]string) {
	r.recalled, due = map[string]report.Suite{}, map[string]string{}
	for _, chain := range plan.Chains(r.Plan.Chosen) {
		entries, why := r.cache.RecallSuites(r.Plan, chain)
		for _, entry := range entries {
			r.recalled[entry.Name] = entry
		}
		for _, suite := range chain[len(entries):] {
			due[suite.Name] = why
		}
	}
	return due
}

// useCache recalls the suites. If one that can be kept must run, the cache's control can run beside the others.
func (r *run) useCache() {
	if r.cache == nil {
		return
	}
	due := r.recallSuites()
	for _, chain := range plan.Chains(r.Plan.Chosen) {
		if _, runs := due[chain[0].Name]; runs && cache.Refusal(r.Plan, chain) == "" {
			r.cache.Begin()
		}
	}
}

// addCacheControl comes once no further work can begin the cache's control.
func (r *run) addCacheControl() {
	if r.cache == nil || r.cacheProved {
		return
	}
	ended, blind := r.cache.Control()
	r.report.Controls, r.cacheProved = append(r.report.Controls, r.Paths.Controls(ended)...), len(ended) > 0
	if blind != "" {
		r.note("the files that suites read cannot be seen: %s. A suite is taken to read every data file, and each script that its source can reach", blind)
	}
}

// watch returns the log for one process, or for those of a chain. It is nil if nothing is to be kept.
func (s *scheduler) watch(suites []plan.Suite) *reads.Log {
	if s.cache == nil || cache.Refusal(s.Plan, suites) != "" {
		return nil
	}
	return s.cache.Watch()
}

func (s *scheduler) keep(chain []plan.Suite, seen *reads.Log, entries ...report.Suite) {
	if s.cache != nil {
		s.cache.KeepSuites(s.Plan, chain, seen, entries)
	}
}

// closeCache keeps this run's results if they are to be trusted. In any run, a red ends the trust in an earlier green.
func (r *run) closeCache(trusted bool) {
	red := map[string]bool{}
	for _, chain := range plan.Chains(r.Plan.Suites) {
		red[executor.Suites+chain[0].Name] = slices.ContainsFunc(chain, func(suite plan.Suite) bool {
			return slices.ContainsFunc(r.report.Suites, func(entry report.Suite) bool { return entry.Result == report.Fail && entry.Name == suite.Name })
		})
	}
	controlFailed := slices.ContainsFunc(r.report.Controls, func(control report.Control) bool { return !control.AsPlanted })
	if r.cache != nil && trusted && !controlFailed {
		r.saveCache(red)
	}
	// With the cache, a failed check has been run afresh, and the entry before it still spares work once the fault is mended.
	checkFailed := r.cache == nil && r.report.Typecheck.Result == report.Fail
	if controlFailed || checkFailed || r.report.Count(report.Fail) > 0 {
		cache.Distrust(r.CachePath(), "it failed last time", func(name string) bool {
			return red[name] || controlFailed && strings.HasPrefix(name, executor.Controls) || (controlFailed || checkFailed) && strings.HasPrefix(name, executor.Checks)
		})
	}
}

func (r *run) saveCache(suites map[string]bool) {
	needed := maps.Clone(suites)
	for _, control := range r.Plan.Controls {
		needed[executor.Controls+control.Name] = true
	}
	assumed := r.cache.Save(func(name string) bool {
		_, planned := needed[name]
		return planned
	})
	var told []string
	for _, name := range slices.Sorted(maps.Keys(assumed)) {
		shown, _, _ := strings.Cut(name, "\t")
		told = append(told, fmt.Sprintf("%s (%s)", shown, assumed[name]))
	}
	if len(told) > 0 {
		r.note("not every read could be seen, so a change to any data file reruns %s", report.Some(told))
	}
}

// markCached dates a green for which nothing ran back to the run that earned it. A shard is only a part of one.
func (r *run) markCached() {
	ran := r.cacheProved || r.report.CountReused() < len(r.report.Suites) ||
		slices.ContainsFunc(r.report.Controls, func(control report.Control) bool { return control.Own && !control.Reused })
	if r.cache != nil && !ran && !r.report.Sharded && r.report.Result() == report.Green {
		r.report.Cached, r.report.Started = true, r.cache.LastEarned
	}
}
