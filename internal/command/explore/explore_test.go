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
func routeOf(letters string) route {
	r := route{Seed: defaultSeed}
	for _, letter := range strings.Split(letters, "") {
		r.Steps = append(r.Steps, trip.Step{Data: json.RawMessage(`{"do":"click"}`), Words: letter, Code: letter})
	}
	return r
}

func spelt(r route) (letters string) {
	for _, step := range r.Steps {
		letters += step.Code
	}
	return letters
}

// journeyOf meets one state at each stop, a second apart.
func journeyOf(letters string, states ...string) *journey {
	j := &journey{route: routeOf(letters)}
	for i, state := range states {
		j.stops = append(j.stops, trip.Stop{Seconds: float64(i), States: []string{state}})
	}
	return j
}

// failsOn is a game that fails once it has been given these letters in order. It misses every "?".
func failsOn(needed string) replay {
	return func(r route) (route, bool) {
		made, left := route{Seed: r.Seed}, needed
		for _, step := range r.Steps {
			if step.Code != "?" && left != "" {
				made.Steps, left = append(made.Steps, step), strings.TrimPrefix(left, step.Code)
			}
		}
		return made, left == ""
	}
}

func TestShrinkingLeavesOnlyWhatTheFailureNeeds(t *testing.T) {
	for long, want := range map[string]string{"xbxa?yybxzaxcxyz": "abc", "axaxa?xaxb": "aaab", "xyz": "", "xxxxxa": "a"} {
		first, play := routeOf(long), failsOn(want)
		first.Seed = 77
		made, _ := play(first)
		if got := shrink(first, made, play, func() bool { return true }); spelt(got) != want || got.Seed != defaultSeed {
			t.Errorf("%s shrank to %q with seed %d, want %q", long, spelt(got), got.Seed, want)
		}
	}
}

func TestMissedAndLateStepsGoEvenWithNoTimeLeft(t *testing.T) {
	first, play := routeOf("xa?bz"), failsOn("ab")
	made, _ := play(first)
	if got := spelt(shrink(first, made, play, func() bool { return false })); got != "xab" {
		t.Errorf("got %q", got)
	}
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
	at := func(stop, line int, message string) placed {
		return placed{gates.Finding{Reason: gates.ScriptError, File: "res://a.gd", Line: line, Message: message}, stop}
	}
	s := &search{causes: map[string]*failure{}}
	s.noteFailures(&journey{route: routeOf("abcd"), findings: []placed{at(3, 5, "index 7"), at(3, 9, "a consequence"), at(4, 20, "another")}})
	s.noteFailures(&journey{route: routeOf("xy"), findings: []placed{at(1, 5, "index 8")}})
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
	f := &failure{finding: gates.Finding{Message: "no key\nOS.crash()"}, route: route{Seed: 42}}
	source := testOf(f, "")
	if !strings.Contains(source, `Game.start(self, "", 42)`) || strings.Contains(source, "\nOS.crash") {
		t.Error(source)
	}
}
