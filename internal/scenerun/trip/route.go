package trip

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"gdgate/internal/sys/text"
)

// DefaultSeed is that of the game in a test that names none.
const DefaultSeed = 1

// A longer route is told by its two ends.
const stepsTold, stepWidth = 30, 200

var (
	// Restart ends one process, and starts the next with the same user://.
	Restart = Step{Data: json.RawMessage(`{"do":"restart"}`), Words: "quit and start again", Code: "await game.restart()"}
	// Close presses the window's close button.
	Close = Step{Data: json.RawMessage(`{"do":"close_window"}`), Words: "close the window", Code: "await game.close_window()"}
	// Settle ends each replay and each saved test, since an error may come some frames after its step.
	Settle = Step{Data: json.RawMessage(`{"do":"wait","seconds":1}`), Words: "wait for 1 s", Code: "await game.wait(1)"}
)

// Route is a way to play the game from its first start.
type Route struct {
	// Seed is that of the game's own random numbers.
	Seed  int    `json:"seed"`
	Steps []Step `json:"steps"`
}

func isRestart(step Step) bool { return step.Code == Restart.Code }

// Then is the route with further steps.
func (r Route) Then(steps ...Step) Route { return Route{r.Seed, slices.Concat(r.Steps, steps)} }

// BeginsWith reports whether a route passes all that another does.
func (r Route) BeginsWith(start Route) bool {
	same := func(a, b Step) bool { return a.Code == b.Code }
	return r.Seed == start.Seed && len(r.Steps) >= len(start.Steps) && slices.EqualFunc(r.Steps[:len(start.Steps)], start.Steps, same)
}

// Equals reports whether two routes are played alike.
func (r Route) Equals(other Route) bool {
	return len(r.Steps) == len(other.Steps) && r.BeginsWith(other)
}

// Legs has the steps of each start of the game.
func (r Route) Legs() [][]json.RawMessage {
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

// Words says a step that is made several times in a row once.
func (r Route) Words() []string {
	words := []string{}
	for rest := r.Steps; len(rest) > 0; {
		count := 1
		for count < len(rest) && rest[count].Words == rest[0].Words {
			count++
		}
		said := text.Shorten(rest[0].Words, stepWidth)
		if count > 1 {
			said += fmt.Sprintf(", %d times", count)
		}
		words, rest = append(words, said), rest[count:]
	}
	return words
}

// Hint tells a person how to follow the route.
func (r Route) Hint() string {
	words := r.Words()
	if len(words) == 0 {
		return "To see it, start the game."
	}
	if left := len(words) - stepsTold; left > 1 {
		words = slices.Concat(words[:stepsTold/2], []string{fmt.Sprintf("(%d more steps)", left)}, words[len(words)-stepsTold/2:])
	}
	return "To see it, start the game and:\n  " + strings.Join(words, "\n  ")
}
