package trip

import (
	"encoding/json"
	"slices"
)

// From so many steps on, a replay takes longer than a start of the engine.
const longRoute = 100

// Replay plays a route. It returns the steps that were made up to the failure, and whether that came.
type Replay func(Route) (made Route, fails bool)

// shrinker holds the shortest route that has been seen to fail.
type shrinker struct {
	best    Route
	play    Replay
	hasTime func() bool
	// passed has the routes that did not fail, so that none is played twice.
	passed []Route
}

// Shrink takes a route that fails, and what its replay made of it. It returns only a route that it saw fail.
func Shrink(failing, made Route, play Replay, hasTime func() bool) Route {
	s := &shrinker{best: failing, play: play, hasTime: hasTime}
	if len(failing.Steps) < longRoute || !s.keepEnd() {
		s.tidy(made)
	}
	s.drop("keys", "pointer", "wait") // most faults in menus need only what is clicked by name
	s.keepEnd()
	s.dropRepeats()
	s.dropSorts()
	if s.best.Seed != DefaultSeed {
		s.try(Route{DefaultSeed, s.best.Steps})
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

func (s *shrinker) try(candidate Route) bool {
	if !s.hasTime() || slices.ContainsFunc(s.passed, candidate.Equals) {
		return false
	}
	made, fails := s.play(candidate)
	if fails {
		s.best = candidate
		s.tidy(made)
	} else {
		s.passed = append(s.passed, candidate)
	}
	return fails
}

// tidy drops the steps that were missed or came too late, even when time is over: a test would fail on a missed one.
func (s *shrinker) tidy(made Route) {
	for len(made.Steps) < len(s.best.Steps) {
		next, fails := s.play(made)
		if !fails {
			return
		}
		s.best, made = made, next
	}
}

// keepEnd tries ever longer ends of the route. These are quick to play, and much of a route leads back to where it began.
func (s *shrinker) keepEnd() (isCut bool) {
	for size := 0; size < len(s.best.Steps)*2/3; size = 4*size + 1 {
		if s.try(Route{s.best.Seed, s.best.Steps[len(s.best.Steps)-size:]}) {
			return true
		}
	}
	return false
}

// drop tries the route without all steps of these sorts.
func (s *shrinker) drop(sorts ...string) {
	isOfSort := func(step Step) bool {
		return slices.ContainsFunc(sortsOf(step), func(sort string) bool { return slices.Contains(sorts, sort) })
	}
	if rest := slices.DeleteFunc(slices.Clone(s.best.Steps), isOfSort); len(rest) < len(s.best.Steps) {
		s.try(Route{s.best.Seed, rest})
	}
}

// dropRepeats tries the route with only the last of each step.
func (s *shrinker) dropRepeats() {
	var rest []Step
	for i, step := range s.best.Steps {
		if !slices.ContainsFunc(s.best.Steps[i+1:], func(later Step) bool { return later.Code == step.Code }) {
			rest = append(rest, step)
		}
	}
	if len(rest) < len(s.best.Steps) {
		s.try(Route{s.best.Seed, rest})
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
		s.drop(sort)
	}
}

// sortsOf gives a wide sort and a narrow one.
func sortsOf(step Step) []string {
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
		if s.try(Route{s.best.Seed, slices.Concat(steps[:max(0, end-size)], steps[end:])}) {
			dropped = true
		}
	}
	return dropped
}
