package explore

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"

	"gdgate/internal/scenerun/trip"
	"gdgate/internal/sys/state"
)

// longestWatched is in real seconds, for a route that is played at a person's pace.
const longestWatched = 600

// id names a failure's route.
func (f *failure) id() string {
	hash := sha256.New()
	fmt.Fprintln(hash, trip.CauseOf(f.finding), f.route.Seed)
	for _, step := range f.route.Steps {
		hash.Write(step.Data)
	}
	return fmt.Sprintf("%x", hash.Sum(nil)[:4])
}

func (s *search) routeName(id string) string { return s.corpusName() + "-route-" + state.Slug(id) }

// storeRoutes keeps the route of each failure for playAgain.
func (s *search) storeRoutes() {
	for _, f := range s.failures {
		s.State.Store(s.routeName(f.id()), f.route)
	}
}

// playAgain plays one stored route in place of a search. It refuses a pass unless every step was made.
func (s *search) playAgain(ctx context.Context) error {
	id := s.options.Replay
	route := state.Load[*trip.Route](s.State, s.routeName(id))
	if route == nil {
		return fmt.Errorf("%s has no route %s from %s; run `gdgate explore` to find one", state.Folder, id, s.suite.Path)
	}
	s.observer.Phase("playing the route")
	orders := trip.Orders{Watched: s.options.Window}
	if orders.Watched {
		orders.Wall = longestWatched
	}
	j := s.travel(ctx, "again", route.Then(trip.Settle), orders)
	if j == nil {
		return nil
	}
	s.learn(departure{}, j)
	s.record.Nowhere = false
	for _, f := range s.failures {
		f.replays = true
		f.route.Steps = f.route.Steps[:min(len(f.route.Steps), len(route.Steps))] // less the settling
	}
	missed := slices.ContainsFunc(j.Stops, func(stop trip.Stop) bool { return stop.Missed })
	if len(s.failures) == 0 && (missed || len(j.Steps) < len(route.Steps)) {
		return fmt.Errorf("route %s could not be followed to its end, so it shows nothing; run `gdgate explore` again", id)
	}
	return nil
}
