package explore

import (
	"encoding/json"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gdgate/gates"
	"gdgate/internal/scenerun/trip"
)

// routeOf has a step for each letter.
func routeOf(letters string) trip.Route {
	r := trip.Route{Seed: trip.DefaultSeed}
	for _, letter := range strings.Split(letters, "") {
		r.Steps = append(r.Steps, trip.Step{Data: json.RawMessage(`{"do":"click"}`), Words: letter, Code: letter})
	}
	return r
}

func spelt(r trip.Route) (letters string) {
	for _, step := range r.Steps {
		letters += step.Code
	}
	return letters
}

// journeyOf meets one state at each stop, a second apart.
func journeyOf(letters string, states ...string) *trip.Journey {
	j := &trip.Journey{Route: routeOf(letters)}
	for i, state := range states {
		j.Stops = append(j.Stops, trip.Stop{Seconds: float64(i), States: []string{state}})
	}
	return j
}

func TestTheArchiveGoesBackToRareStatesByTheQuickestWay(t *testing.T) {
	a := newArchive()
	a.add(journeyOf("abc", "place:start", "place:hall", "place:hall", "place:far"))
	a.add(journeyOf("z", "place:start", "place:far"))
	for range 50 {
		a.add(journeyOf("a", "place:start", "place:hall"))
	}
	random, counts := rand.New(rand.NewPCG(1, 0)), map[string]int{}
	for range 10 {
		counts[spelt(a.choose(random).route)]++
	}
	if counts["z"] < 7 || counts["abc"] > 0 {
		t.Errorf("chose %v", counts)
	}
}

func TestEachCauseIsKeptOnceWithItsShortestRoute(t *testing.T) {
	at := func(stop, line int, message string) trip.Placed {
		return trip.Placed{Finding: gates.Finding{Reason: gates.ScriptError, File: "res://a.gd", Line: line, Message: message}, Stop: stop}
	}
	s := &search{causes: map[string]*failure{}}
	first := []trip.Placed{at(3, 5, "index 7"), at(3, 9, "a consequence"), at(4, 20, "another")}
	s.noteFailures(&trip.Journey{Route: routeOf("abcd"), Findings: first})
	s.noteFailures(&trip.Journey{Route: routeOf("xy"), Findings: []trip.Placed{at(1, 5, "index 8")}})
	if len(s.failures) != 2 || spelt(s.failures[0].route) != "x" || spelt(s.failures[1].route) != "abcd" {
		t.Errorf("got %+v", s.failures)
	}
}

func TestTheNextRunTriesFailuresAndThenChangedCodeFirst(t *testing.T) {
	last := corpus{Sums: map[string]string{"old.gd": "1", "edited.gd": "1"}, Routes: withoutBeginnings([]kept{
		{Route: routeOf("e"), Scripts: []string{"edited.gd"}},
		{Route: routeOf("ef"), Scripts: []string{"old.gd"}},
		{Route: routeOf("x"), Failed: true},
		{Route: routeOf("o"), Scripts: []string{"old.gd"}},
	})}
	var got []string
	for _, k := range last.inOrder(map[string]string{"old.gd": "1", "edited.gd": "2"}) {
		got = append(got, spelt(k.Route))
	}
	if !slices.Equal(got, []string{"x", "ef", "o"}) {
		t.Errorf("got %v", got)
	}
}

func TestASavedTestKeepsItsSeedAndTheErrorStaysAComment(t *testing.T) {
	f := &failure{finding: gates.Finding{Message: "no key\nOS.crash()"}, route: trip.Route{Seed: 42}}
	source := testOf(f, "")
	if !strings.Contains(source, `Game.start(self, "", 42)`) || strings.Contains(source, "\nOS.crash") {
		t.Error(source)
	}
}

func TestOnlyTheTestsThatStartWhereTheSearchDoesGiveRoutes(t *testing.T) {
	heard := &testRoutes{isStart: func(scene string) bool { return scene == "" }}
	for _, data := range []string{
		`{"do":"click"}`, `{"do":"start","scene":"","seed":7}`, `{"do":"key"}`, `{"do":"restart"}`, `{"do":"wait"}`,
		`{"do":"start","scene":"res://inner.tscn"}`, `{"do":"click"}`,
	} {
		heard.read("", stepMark+data)
	}
	if len(heard.routes) != 1 || heard.routes[0].Seed != 7 || len(heard.routes[0].Steps) != 3 || len(heard.routes[0].Legs()) != 2 {
		t.Errorf("got %+v", heard.routes)
	}
}

func TestAFileThatDoesNotLoadIsOneCause(t *testing.T) {
	at := func(stop int, message string) trip.Placed {
		return trip.Placed{Finding: gates.Finding{Reason: gates.EngineError, Message: message}, Stop: stop}
	}
	s := &search{causes: map[string]*failure{}}
	s.noteFailures(&trip.Journey{Route: routeOf("ab"), Findings: []trip.Placed{
		at(1, "Cannot open file 'res://song.mp3str'."), at(1, "Failed loading resource: res://song.mp3."),
		at(2, "Node not found"), at(2, "Failed loading resource: res://level.tscn."),
	}})
	if len(s.failures) != 3 {
		t.Errorf("got %d failures", len(s.failures))
	}
}

func TestFailuresOnOneRouteAreShortenedTogether(t *testing.T) {
	groups := byRoute([]*failure{{route: routeOf("ab")}, {route: routeOf("a")}, {route: routeOf("ab")}})
	if len(groups) != 2 || len(groups[0]) != 2 || spelt(groups[1][0].route) != "a" {
		t.Errorf("got %v", groups)
	}
}
