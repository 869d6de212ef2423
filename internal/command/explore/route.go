package explore

import (
	"context"
	"encoding/json"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"gdgate/gates"
	"gdgate/internal/executor"
	"gdgate/internal/scenerun/smoke"
	"gdgate/internal/scenerun/trip"
)

const (
	// defaultSeed is that of the game in a test that names none.
	defaultSeed = 1
	// A process that has not ended this long after its time hangs.
	longestHang = time.Minute
	// startSeconds is about as much play as a start of the engine costs.
	startSeconds = 10
)

var restart = trip.Step{Data: json.RawMessage(`{"do":"restart"}`), Words: "quit and start again", Code: "await game.restart()"}

// route is a way to play the game from its first start.
type route struct {
	// Seed is that of the game's own random numbers.
	Seed  int         `json:"seed"`
	Steps []trip.Step `json:"steps"`
}

func isRestart(step trip.Step) bool { return step.Code == restart.Code }

func (r route) then(steps ...trip.Step) route { return route{r.Seed, slices.Concat(r.Steps, steps)} }

// legs has the steps of each start of the game.
func (r route) legs() [][]json.RawMessage {
	legs := [][]json.RawMessage{nil}
	for _, step := range r.Steps {
		if last := len(legs) - 1; isRestart(step) {
			legs = append(legs, nil)
		} else {
			legs[last] = append(legs[last], step.Data)
		}
	}
	return legs
}

// journey is what came of playing a route, and on from it. Its stop N follows N steps of the route that it took.
type journey struct {
	route
	stops    []trip.Stop
	findings []placed
	// quits has the stops at which the game ended itself.
	quits []int
	// hasSave means that the game has left a file in user://.
	hasSave bool
}

// placed is a finding, and the stop at which it first came.
type placed struct {
	gates.Finding
	stop int
}

// upTo shares the journey's steps, so that the many routes into one journey cost no memory.
func (j *journey) upTo(stop int) route { return route{j.Seed, j.Steps[:stop:stop]} }

// travel starts a process for each leg, all with one user://. The last gets the orders to play on. It is nil if it was called off.
func (s *search) travel(ctx context.Context, worker int, r route, orders trip.Orders) *journey {
	j := &journey{route: route{Seed: r.Seed}}
	userPath, err := s.Executor.NewUserDir()
	if err != nil {
		j.add(executor.Result{Err: err})
		return j
	}
	defer os.RemoveAll(userPath)
	legs := r.legs()
	for i, leg := range legs {
		these := trip.Orders{Wall: orders.Wall}
		if i == len(legs)-1 {
			these = orders
		}
		these.Route = leg
		suite := smoke.OnTrip(s.suite, these)
		suite.Name += ":" + strconv.Itoa(worker+1) // each has a log of its own
		suite.Timeout = time.Duration(orders.Wall*float64(time.Second)) + min(longestHang, s.Executor.Limit(s.suite))
		result := s.Proof.Run(ctx, executor.Job{Suite: suite, UserPath: userPath, Seed: strconv.Itoa(r.Seed), Recorded: true})
		if result.Interrupted {
			return nil
		}
		j.add(result)
	}
	j.hasSave = trip.HoldsSave(userPath)
	return j
}

func (j *journey) add(result executor.Result) {
	journal, first, before := result.Journal, len(j.stops), 0.0
	if journal == nil {
		journal = trip.NewJournal()
	}
	if first > 0 {
		journal.Stops[0].Step, before = restart, j.stops[first-1].Seconds+startSeconds
	}
	for _, stop := range journal.Stops {
		stop.Seconds += before
		j.stops = append(j.stops, stop)
		if stop.Data != nil {
			j.Steps = append(j.Steps, stop.Step)
		}
	}
	for _, finding := range result.Findings() {
		if journal.CameAtExit(finding) {
			finding.Hint = strings.TrimSpace("It comes when the window is closed, after the last step.\n" + finding.Hint)
		}
		j.findings = append(j.findings, placed{finding, first + journal.StopOf(finding)})
	}
	if !journal.Ended && result.Verdict() != "" {
		j.quits = append(j.quits, len(j.stops)-1)
	}
}
