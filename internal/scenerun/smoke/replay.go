package smoke

import (
	"encoding/json"

	"gdgate/internal/plan"
	"gdgate/internal/scenerun/trip"
)

// Replays has one suite for each start on a route. Each makes the route's inputs in place of its own, and then ends.
func Replays(played plan.Suite, route trip.Route) (suites []plan.Suite) {
	for i, leg := range route.Then(trip.Settle).Legs() {
		if len(leg) == 0 { // with no route, it would play at random
			leg = append(leg, trip.Settle.Data)
		}
		suite, run := played, *played.Smoke
		run.Moves = withRoute(run.Moves, leg, i)
		suite.Name, suite.Smoke = suite.Name+":replay", &run
		suites = append(suites, suite)
	}
	return suites
}

func withRoute(moves string, route []json.RawMessage, earlierStarts int) string {
	var orders trip.Orders
	_ = json.Unmarshal([]byte(moves), &orders) // movesFor wrote them
	orders.Route, orders.EarlierStarts = route, earlierStarts
	return orders.String()
}
