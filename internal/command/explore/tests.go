package explore

import (
	"context"
	"encoding/json"
	"maps"
	"strings"
	"sync"
	"time"

	"gdgate/internal/executor"
	"gdgate/internal/plan"
	"gdgate/internal/scenerun/smoke"
	"gdgate/internal/scenerun/trip"
)

// The kit's session.gd prints each step after stepMark if tellSteps is set.
const tellSteps, stepMark = "GDGATE_TELL_STEPS", "gdgate step: "

// testRoutes gathers the inputs of the end-to-end tests that start at one scene.
// Only inputs are kept, so whatever else a test does to the game can lead to no failure.
type testRoutes struct {
	// isStart is given "" for the main scene.
	isStart func(scene string) bool

	mu        sync.Mutex
	routes    []trip.Route
	listening bool
}

func (t *testRoutes) read(_, line string) {
	var step struct {
		Do, Scene string
		Seed      int
	}
	_, data, isStep := strings.Cut(line, stepMark)
	if !isStep || json.Unmarshal([]byte(data), &step) != nil {
		return
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	last := len(t.routes) - 1
	switch {
	case step.Do == "start":
		t.listening = t.isStart(step.Scene)
		if t.listening {
			t.routes = append(t.routes, trip.Route{Seed: step.Seed})
		}
	case !t.listening:
	case step.Do == "restart":
		t.routes[last].Steps = append(t.routes[last].Steps, trip.Restart)
	default:
		t.routes[last].Steps = append(t.routes[last].Steps, trip.Step{Data: json.RawMessage(data)})
	}
}

func (s *search) isStart(scene string) bool {
	if scene == "" {
		return smoke.IsMain(s.suite)
	}
	return s.Plan.Project.Resolve(s.suite.Path, scene) == s.suite.Path
}

// endToEndTests lists the user's suites that play the game.
func (s *search) endToEndTests() (tests []plan.Suite) {
	for _, suite := range s.Plan.Suites {
		if suite.Traits().PlaysWholeGame && s.Proof.CanRun(suite) {
			tests = append(tests, suite)
		}
	}
	return tests
}

// timeForTests bounds each suite, and the time in which one may begin.
func (s *search) timeForTests() time.Duration { return max(s.options.Time/4, 20*time.Second) }

// listenTo runs a suite, confined and with no window, and queues its routes. Whether it passes is for `gdgate run` to say.
func (s *search) listenTo(ctx context.Context, suite plan.Suite) {
	heard := &testRoutes{isStart: s.isStart}
	env := map[string]string{tellSteps: "1"}
	maps.Copy(env, suite.Env)
	suite.Name, suite.Env = "explore:"+suite.Name, env
	suite.Display, suite.Comparison = false, nil
	suite.Timeout = min(s.Executor.Limit(suite), s.timeForTests())
	s.Proof.Run(ctx, executor.Job{Suite: suite, Confined: true, Unrecorded: true, Live: heard.read})
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, way := range heard.routes {
		if len(way.Steps) > 0 {
			s.ofTests = append(s.ofTests, way)
		}
	}
}
