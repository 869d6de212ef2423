package trip

import (
	"encoding/json"
	"strings"
	"testing"
)

// routeOf has a step for each letter.
func routeOf(letters string) Route {
	r := Route{Seed: DefaultSeed}
	for _, letter := range strings.Split(letters, "") {
		r.Steps = append(r.Steps, Step{Data: json.RawMessage(`{"do":"click"}`), Words: letter, Code: letter})
	}
	return r
}

func spelt(r Route) (letters string) {
	for _, step := range r.Steps {
		letters += step.Code
	}
	return letters
}

// failsOn is a game that fails once it has been given these letters in order. It misses every "?".
func failsOn(needed string) Replay {
	return func(r Route) (Route, bool) {
		made, left := Route{Seed: r.Seed}, needed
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
		if got := Shrink(first, made, play, func() bool { return true }); spelt(got) != want || got.Seed != DefaultSeed {
			t.Errorf("%s shrank to %q with seed %d, want %q", long, spelt(got), got.Seed, want)
		}
	}
}

func TestMissedAndLateStepsGoEvenWithNoTimeLeft(t *testing.T) {
	first, play := routeOf("xa?bz"), failsOn("ab")
	made, _ := play(first)
	if got := spelt(Shrink(first, made, play, func() bool { return false })); got != "xab" {
		t.Errorf("got %q", got)
	}
}

func TestALongRouteIsCutToItsEndBeforeItIsPlayedWholeAgain(t *testing.T) {
	first, played := routeOf(strings.Repeat("x?", 400)+"axb"), 0
	made, _ := failsOn("ab")(first)
	play := func(r Route) (Route, bool) {
		played += len(r.Steps)
		return failsOn("ab")(r)
	}
	if got := spelt(Shrink(first, made, play, func() bool { return played < 100 })); got != "ab" {
		t.Errorf("got %d steps", len(got))
	}
}
