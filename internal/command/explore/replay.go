package explore

import (
	"context"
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
	cores := s.Executor.Pool
	rounds := (len(s.failures) + cores.Cores() - 1) / cores.Cores()
	each := max(shortestShrinking, s.options.Time/2) / time.Duration(rounds)
	cores.Each(ctx, len(s.failures), nil, func(i int) {
		f, deadline := s.failures[i], time.Now().Add(each)
		if f.finding.Reason == gates.Timeout { // each try at a hang takes the whole limit
			deadline = time.Now()
		}
		play := s.replayOf(ctx, "replay-"+strconv.Itoa(i+1), f)
		for _, first := range []trip.Route{f.route, f.whole} {
			if made, fails := play(first); fails {
				f.replays = true
				f.route = trip.Shrink(first, made, play, func() bool { return ctx.Err() == nil && time.Now().Before(deadline) })
				return
			}
		}
	})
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
