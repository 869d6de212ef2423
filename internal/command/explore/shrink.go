package explore

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"gdgate/gates"
	"gdgate/internal/report"
	"gdgate/internal/scenerun/trip"
)

// Shrinking gets half as long as the search, and at least this.
const shortestShrinking = 20 * time.Second

// settle ends each replay and each saved test, since an error may come some frames after its step.
var settle = trip.Step{Data: json.RawMessage(`{"do":"wait","seconds":1}`), Words: "wait for 1 s", Code: "await game.wait(1)"}

// replay plays a route. It returns the steps that were made up to the failure, and whether that came.
type replay func(route) (made route, fails bool)

// shrinkAll replays every failure at least once, however late it is.
func (s *search) shrinkAll(ctx context.Context) {
	if len(s.failures) == 0 {
		return
	}
	s.observer.Phase("shortening the routes to " + report.Plural(len(s.failures), "failure"))
	cores := s.Executor.Pool
	rounds := (len(s.failures) + cores.Cores() - 1) / cores.Cores()
	each := max(shortestShrinking, s.options.Time/2) / time.Duration(rounds)
	cores.Each(ctx, len(s.failures), nil, func(i int) {
		f, deadline := s.failures[i], time.Now().Add(each)
		if f.finding.Reason == gates.Timeout { // each try at a hang takes the whole limit
			deadline = time.Now()
		}
		play := s.replayOf(ctx, i, f)
		for _, first := range []route{f.route, f.whole} {
			if made, fails := play(first); fails {
				f.replays = true
				f.route = shrink(first, made, play, func() bool { return ctx.Err() == nil && time.Now().Before(deadline) })
				return
			}
		}
	})
}

func (s *search) replayOf(ctx context.Context, worker int, f *failure) replay {
	return func(r route) (route, bool) {
		j := s.travel(ctx, worker, r.then(settle), trip.Orders{})
		if j == nil {
			return r, false
		}
		at := slices.IndexFunc(j.findings, func(found placed) bool { return causeOf(found.Finding) == causeOf(f.finding) })
		if at < 0 {
			return r, false
		}
		found, made := j.findings[at], route{Seed: r.Seed}
		for _, stop := range j.stops[1 : min(found.stop, len(r.Steps))+1] {
			if !stop.Missed {
				made.Steps = append(made.Steps, stop.Step)
			}
		}
		// The last replay that fails is that of the route which is told.
		f.finding, f.quits = found.Finding, len(j.quits) > 0
		f.finding.Repeats = 0
		return made, true
	}
}

// shrinker holds the shortest route that has been seen to fail.
type shrinker struct {
	best    route
	play    replay
	hasTime func() bool
}

// shrink takes a route that fails, and what its replay made of it. It returns only a route that it saw fail.
func shrink(failing, made route, play replay, hasTime func() bool) route {
	s := &shrinker{failing, play, hasTime}
	s.tidy(made)
	if len(s.best.Steps) > 1 {
		s.try(route{s.best.Seed, s.best.Steps[len(s.best.Steps)-1:]})
	}
	s.dropRepeats()
	s.dropSorts()
	if s.best.Seed != defaultSeed {
		s.try(route{defaultSeed, s.best.Steps})
	}
	for size := len(s.best.Steps) / 2; size > 1; size /= 2 {
		s.dropRuns(size)
	}
	// One step's going may free another.
	for dropped := true; dropped; {
		dropped = s.dropRuns(1)
	}
	return s.best
}

func (s *shrinker) try(candidate route) bool {
	if !s.hasTime() {
		return false
	}
	made, fails := s.play(candidate)
	if fails {
		s.best = candidate
		s.tidy(made)
	}
	return fails
}

// tidy drops the steps that were missed or came too late, even when time is over: a test would fail on a missed one.
func (s *shrinker) tidy(made route) {
	for len(made.Steps) < len(s.best.Steps) {
		next, fails := s.play(made)
		if !fails {
			return
		}
		s.best, made = made, next
	}
}

// dropRepeats tries the route with only the last of each step.
func (s *shrinker) dropRepeats() {
	var rest []trip.Step
	for i, step := range s.best.Steps {
		if !slices.ContainsFunc(s.best.Steps[i+1:], func(later trip.Step) bool { return later.Code == step.Code }) {
			rest = append(rest, step)
		}
	}
	if len(rest) < len(s.best.Steps) {
		s.try(route{s.best.Seed, rest})
	}
}

// dropSorts tries the route without all steps of one sort, the commonest first. Most sorts have no bearing on a failure.
func (s *shrinker) dropSorts() {
	counts := map[string]int{}
	var sorts []string
	for _, step := range s.best.Steps {
		for _, sort := range sortsOf(step) {
			if counts[sort]++; counts[sort] == 2 {
				sorts = append(sorts, sort)
			}
		}
	}
	slices.SortStableFunc(sorts, func(a, b string) int { return counts[b] - counts[a] })
	for _, sort := range sorts {
		rest := slices.DeleteFunc(slices.Clone(s.best.Steps), func(step trip.Step) bool { return slices.Contains(sortsOf(step), sort) })
		if len(rest) < len(s.best.Steps) {
			s.try(route{s.best.Seed, rest})
		}
	}
}

// sortsOf gives a wide sort and a narrow one.
func sortsOf(step trip.Step) []string {
	var data struct {
		Do, Action, Key string
		Target          struct{ Point []float64 }
	}
	_ = json.Unmarshal(step.Data, &data) // what is not there is of no sort
	switch {
	case data.Action+data.Key != "":
		return []string{"keys", data.Action + data.Key}
	case data.Target.Point != nil || data.Do == "look":
		return []string{"pointer"}
	case data.Do == "wait":
		return []string{"wait"}
	}
	return []string{step.Code}
}

// dropRuns tries the route without each run of so many steps, from its end.
func (s *shrinker) dropRuns(size int) (dropped bool) {
	for end := len(s.best.Steps); end > 0; end = min(end-size, len(s.best.Steps)) {
		steps := s.best.Steps
		if s.try(route{s.best.Seed, slices.Concat(steps[:max(0, end-size)], steps[end:])}) {
			dropped = true
		}
	}
	return dropped
}
