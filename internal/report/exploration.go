package report

import (
	"encoding/json"
	"fmt"

	"gdgate/internal/sys/text"
)

// enoughExplored is the percentage of lines below which finding nothing says little.
const enoughExplored = 50

// Exploration is how far `explore` got, and how it came to each failure.
type Exploration struct {
	// Trips counts the times that the game was played from its start, and PlayedSeconds the game's time in all.
	Trips         int     `json:"trips"`
	PlayedSeconds float64 `json:"played_seconds"`
	// Tests counts the end-to-end tests from whose end it played on.
	Tests int `json:"tests"`
	// Nowhere means that input led to no line and no scene beyond those of the game's start.
	Nowhere         bool       `json:"nowhere"`
	Scenes          []string   `json:"scenes"`
	UnreachedScenes []string   `json:"unreached_scenes"`
	Progress        []Progress `json:"progress"`
	Failures        []Failure  `json:"failures"`
}

// Progress is the state of a search after so many seconds.
type Progress struct {
	Seconds  float64 `json:"seconds"`
	Lines    int     `json:"lines"`
	Of       int     `json:"of"`
	Scenes   int     `json:"scenes"`
	Failures int     `json:"failures"`
}

// Failure is one cause, with the shortest route to it that was found.
type Failure struct {
	Finding Finding `json:"finding"`
	// ID is what `explore --replay` takes.
	ID string `json:"id,omitempty"`
	// Route is in words. Steps is the same as data, for a game whose random numbers start from Seed.
	Route []string          `json:"route"`
	Steps []json.RawMessage `json:"steps"`
	Seed  int               `json:"seed"`
	// Replays is false if the route did not bring the failure back.
	Replays bool `json:"replays"`
	// Test is the file to which --save wrote the route.
	Test string `json:"test,omitempty"`
}

func (p Progress) String() string {
	return fmt.Sprintf("%.0fs: %d of %s, %s, %s",
		p.Seconds, p.Lines, text.Plural(p.Of, "line"), text.Plural(p.Scenes, "scene"), text.Plural(p.Failures, "failure"))
}

// Summary is what the last line says of the search.
func (e *Exploration) Summary() string {
	switch {
	case len(e.Failures) > 0:
		return "play met " + text.Plural(len(e.Failures), "failure")
	case e.Nowhere:
		return "play got nowhere: no input led to a new line or scene"
	}
	return "play met no failure in " + text.Plural(len(e.Scenes), "scene")
}

func (r *Run) exploredLittle() bool {
	if r.Exploration == nil || r.Coverage == nil {
		return false
	}
	return r.Exploration.Nowhere || TotalsOf(r.Coverage.Files...).Lines.Percent() < enoughExplored
}

// Reached is how far a smoke run's play got.
type Reached struct {
	// Seconds is in the game's time. Quit means that the game ended itself then.
	Seconds float64 `json:"seconds"`
	Inputs  int     `json:"inputs"`
	Quit    bool    `json:"quit"`
	// Scenes has the path in the project of each that was instanced, in order.
	Scenes []string `json:"scenes"`
}

func (r *Reached) String() string {
	said := fmt.Sprintf("%s in %.0fs of play reached %s", text.Plural(r.Inputs, "input"), r.Seconds, text.Plural(len(r.Scenes), "scene"))
	if len(r.Scenes) > 1 {
		said += ", last " + r.Scenes[len(r.Scenes)-1]
	}
	if r.Quit {
		said += "; then the game quit"
	}
	return said
}
