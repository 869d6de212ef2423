package explore

import (
	"context"
	"fmt"
	"os"
	"strconv"
	"time"

	"gdgate/internal/executor"
	"gdgate/internal/scenerun/smoke"
	"gdgate/internal/scenerun/trip"
)

// A process that has not ended this long after its time hangs.
const longestHang = time.Minute

// journey is a trip.Journey and what it left behind.
type journey struct {
	trip.Journey
	// hasSave means that the game has left a file in user://.
	hasSave   bool
	artifacts []string
	cpu       time.Duration
}

// travel starts a process for each leg, all with one user://. The last gets the orders to play on. It is nil if it was called off.
// Journeys that are under way at the same time need different names, since each has a log.
func (s *search) travel(ctx context.Context, name string, r trip.Route, orders trip.Orders) *journey {
	j := &journey{Journey: trip.Journey{Route: trip.Route{Seed: r.Seed}}}
	userPath, err := s.Executor.NewUserDir()
	if err != nil {
		j.Add(nil, executor.Result{Err: err}.Findings(), false)
		return j
	}
	defer os.RemoveAll(userPath)
	legs := r.Legs()
	for i, leg := range legs {
		these := trip.Orders{Wall: orders.Wall, Pictures: orders.Pictures, Watched: orders.Watched}
		if i == len(legs)-1 {
			these = orders
		}
		these.Route, these.EarlierStarts = leg, i
		suite := smoke.OnTrip(s.suite, these)
		suite.Name += ":" + name
		suite.Display = suite.Display || orders.Watched
		if orders.Pictures {
			suite.Name += fmt.Sprint(":", i+1) // a process empties the artifacts of its name
			suite.Display = true
		}
		suite.Timeout = time.Duration(orders.Wall*float64(time.Second)) + min(longestHang, s.Executor.Limit(s.suite))
		result := s.Proof.Run(ctx, executor.Job{Suite: suite, UserPath: userPath, Seed: strconv.Itoa(r.Seed), Recorded: true})
		if result.Interrupted {
			return nil
		}
		first := len(j.Stops)
		j.Add(result.Journal, result.Findings(), result.Verdict() != "")
		placePictures(j.Stops[first:], result.Artifacts)
		j.artifacts = append(j.artifacts, result.Artifacts...)
		j.cpu += result.Process.CPU
	}
	j.hasSave = trip.HoldsSave(userPath)
	return j
}
