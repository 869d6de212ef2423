package trip

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"gdgate/gates"
)

// startSeconds is about as much play as a start of the engine costs.
const startSeconds = 10

// Journey is what came of playing a route, and on from it. Its stop N follows N steps of the route that it took.
type Journey struct {
	Route
	Stops    []Stop
	Findings []Placed
	// Played is the seconds of play in all.
	Played float64
	// Quits has the stops at which the game ended itself.
	Quits []int
	// EndsTests means that one of those would end a test's process too.
	EndsTests bool
}

// Placed is a finding, and the stop at which it first came.
type Placed struct {
	gates.Finding
	Stop int
}

// UpTo shares the journey's steps, so that the many routes into one journey cost no memory.
func (j *Journey) UpTo(stop int) Route { return Route{j.Seed, j.Steps[:stop:stop]} }

// Add takes in the next start of the game. closed means that its process came to an orderly end.
func (j *Journey) Add(journal *Journal, findings []gates.Finding, closed bool) {
	first, before := len(j.Stops), 0.0
	if journal == nil {
		journal = NewJournal()
	}
	if first > 0 {
		journal.Stops[0].Step = Restart
		before = j.Stops[first-1].Seconds + startSeconds
	}
	for _, stop := range journal.Stops {
		stop.Seconds += before
		j.Stops = append(j.Stops, stop)
		if stop.Data != nil {
			j.Steps = append(j.Steps, stop.Step)
		}
	}
	j.Played += journal.Stops[len(journal.Stops)-1].Seconds
	for _, finding := range findings {
		if journal.CameAtExit(finding) {
			finding.Hint = strings.TrimSpace("It comes when the window is closed, after the last step.\n" + finding.Hint)
		}
		j.Findings = append(j.Findings, Placed{finding, first + journal.StopOf(finding)})
	}
	if !journal.Ended && closed {
		j.Quits = append(j.Quits, len(j.Stops)-1)
		j.EndsTests = j.EndsTests || !journal.quitInHand
	}
}

// Meets looks for a cause on the replay of a route. made has the steps of that route which were not missed, up to the cause.
func (j *Journey) Meets(cause gates.Finding, r Route) (found gates.Finding, made Route, meets bool) {
	at := slices.IndexFunc(j.Findings, func(found Placed) bool { return CauseOf(found.Finding) == CauseOf(cause) })
	if at < 0 {
		return found, r, false
	}
	made.Seed = r.Seed
	for _, stop := range j.Stops[1 : min(j.Findings[at].Stop, len(r.Steps))+1] {
		if !stop.Missed {
			made.Steps = append(made.Steps, stop.Step)
		}
	}
	return j.Findings[at].Finding, made, true
}

var figures = regexp.MustCompile(`-?\d+`)

// CauseOf is the same for one fault, whatever the index or the object with which it showed.
func CauseOf(f gates.Finding) string {
	if f.Reason == gates.ScriptError && f.File != "" {
		return fmt.Sprint(f.File, ":", f.Line)
	}
	return fmt.Sprint(f.Reason, f.File, f.Line, figures.ReplaceAllString(f.Message, ""))
}
