package explore

import (
	"context"
	"slices"
	"strconv"
	"time"

	"gdgate/gates"
	"gdgate/internal/scenerun/trip"
	"gdgate/internal/sys/text"
)

// Shrinking gets half as long as the search, and at least this.
const shortestShrinking = 20 * time.Second

// shrinkAll replays every failure at least once, however late it is.
func (s *search) shrinkAll(ctx context.Context) {
	if len(s.failures) == 0 {
		return
	}
	s.observer.Phase("shortening the routes to " + text.Plural(len(s.failures), "failure"))
	cores, groups := s.Executor.Pool, byRoute(s.failures)
	end := time.Now().Add(max(shortestShrinking, s.options.Time/2))
	// The short routes go first, and leave their time to the long ones.
	slices.SortStableFunc(groups, func(a, b []*failure) int { return len(a[0].route.Steps) - len(b[0].route.Steps) })
	cores.Each(ctx, len(groups), nil, func(i int) {
		roundsLeft := (len(groups) - i + cores.Cores() - 1) / cores.Cores()
		deadline := time.Now().Add(time.Until(end) / time.Duration(roundsLeft))
		var shortened []trip.Route
		for _, f := range groups[i] {
			s.shrink(ctx, "replay-"+strconv.Itoa(i+1), f, shortened, deadline)
			if f.replays {
				shortened = []trip.Route{f.route}
			}
		}
	})
}

// byRoute puts together the failures that came in one step. What shortens the route to one most often serves the others.
func byRoute(failures []*failure) (groups [][]*failure) {
	for _, f := range failures {
		if i := slices.IndexFunc(groups, func(group []*failure) bool { return group[0].route.Equals(f.route) }); i >= 0 {
			groups[i] = append(groups[i], f)
		} else {
			groups = append(groups, []*failure{f})
		}
	}
	return groups
}

// shrink tries the likely routes before the failure's own.
func (s *search) shrink(ctx context.Context, name string, f *failure, likely []trip.Route, deadline time.Time) {
	isHang := f.finding.Reason == gates.Timeout // each try at a hang takes the whole limit
	hasTime := func() bool { return !isHang && ctx.Err() == nil && time.Now().Before(deadline) }
	play := s.replayOf(ctx, name, f)
	for _, first := range slices.Concat(likely, []trip.Route{f.route, f.whole}) {
		if made, fails := play(first); fails {
			f.replays = true
			f.route = trip.Shrink(first, made, play, hasTime)
			return
		}
	}
}

func (s *search) replayOf(ctx context.Context, name string, f *failure) trip.Replay {
	return func(r trip.Route) (trip.Route, bool) {
		j := s.travel(ctx, name, r.Then(trip.Settle), trip.Orders{})
		if j == nil {
			return r, false
		}
		found, made, fails := j.Meets(f.finding, r)
		if fails { // the last replay that fails is that of the route which is told
			f.finding, f.endsTests = found, j.EndsTests
			f.finding.Repeats = 0
		}
		return made, fails
	}
}
