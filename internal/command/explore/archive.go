package explore

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"gdgate/internal/scenerun/trip"
)

const (
	// mostStates bounds the memory, for each kind of state.
	mostStates = 5000
	// longestRoute is in seconds of play. Beyond it, a replay would leave too little time for playing on.
	longestRoute = 360
	stepSeconds  = 0.3
	// candidates is how many states of a kind are looked at for one choice.
	candidates = 200
)

// kinds has the share of each kind of state. Choosing within each first keeps the many places from drowning the few screens.
var kinds = []struct {
	name  string
	share float64
}{{"line", 3}, {"scene", 1.5}, {"screen", 2}, {"setting", 1}, {"place", 3}, {"value", 2}, {"gauge", 2}, {"age", 1}, {"hint", 6}, {"test", 4}}

// spot is a state that play has reached, and the quickest known way there.
type spot struct {
	route   trip.Route
	seconds float64
	// met counts the journeys that came by, and chosen those that set out from here.
	met, chosen int
	// foundBy, for a line, is the number of the journey that first ran it.
	foundBy int
}

// costOf is in seconds of play. In a menu, finding each target costs more than the frames do.
func costOf(route trip.Route, seconds float64) float64 {
	return seconds + stepSeconds*float64(len(route.Steps))
}

// weight is high for a state that is rare, little tried and near.
func (a *archive) weight(s *spot) float64 {
	met := float64(s.met)
	if s.foundBy > 0 { // a line is told only once, so it is taken to be as rare as it was hard to find
		met = 1 + float64(a.journeys)/float64(s.foundBy)
	}
	return 1 / math.Pow(met+float64(2*s.chosen), 1.5) / math.Sqrt(30+costOf(s.route, s.seconds))
}

// archive is all the states that have been reached.
type archive struct {
	byName   map[string]*spot
	byKind   map[string][]*spot
	journeys int
}

func newArchive() *archive {
	return &archive{byName: map[string]*spot{}, byKind: map[string][]*spot{}}
}

// add takes in a journey, and returns the last stop at which it met a new line, scene or hint, or -1.
func (a *archive) add(j *trip.Journey) (lastNews int) {
	a.journeys++
	lastNews = -1
	met := map[string]bool{}
	for i, stop := range j.Stops {
		names := stop.States
		if len(stop.Lines) > 0 {
			names = append([]string{"line:" + stop.Lines[0].String()}, names...)
		}
		way := j.UpTo(i)
		if slices.Contains(j.Quits, i) { // nothing could be played on from there
			way = way.Then(trip.Restart)
		}
		for _, name := range names {
			kind, _, _ := strings.Cut(name, ":")
			if !met[name] && a.meet(kind, name, way, stop.Seconds) && (kind == "line" || kind == "scene" || kind == "hint") {
				lastNews = i
			}
			met[name] = true
		}
	}
	return lastNews
}

func (a *archive) meet(kind, name string, way trip.Route, seconds float64) (isNew bool) {
	known := a.byName[name]
	switch {
	case known != nil:
		known.met++
		if costOf(way, seconds) < costOf(known.route, known.seconds) {
			known.route, known.seconds = way, seconds
		}
	case seconds <= longestRoute && len(a.byKind[kind]) < mostStates:
		a.byName[name] = &spot{route: way, seconds: seconds, met: 1}
		if kind == "line" {
			a.byName[name].foundBy = a.journeys
		}
		a.byKind[kind] = append(a.byKind[kind], a.byName[name])
		return true
	}
	return false
}

// choose returns a state to play on from, or nil if there is none.
func (a *archive) choose(random *rand.Rand) *spot {
	overall := lottery{random: random}
	for _, kind := range kinds {
		states, ofKind := a.byKind[kind.name], lottery{random: random}
		for i := range min(len(states), candidates) {
			if len(states) > candidates {
				i = random.IntN(len(states))
			}
			if len(states[i].route.Steps) > 0 { // the start has a share of its own
				ofKind.enter(states[i], a.weight(states[i]))
			}
		}
		// A kind whose states are all well tried gives way to the others.
		if ofKind.winner != nil {
			overall.enter(ofKind.winner, kind.share*math.Pow(a.weight(ofKind.winner), 0.75))
		}
	}
	if overall.winner != nil {
		overall.winner.chosen++
	}
	return overall.winner
}

// lottery draws one of the states that are entered, each with a chance in proportion to its weight.
type lottery struct {
	random *rand.Rand
	sum    float64
	winner *spot
}

func (l *lottery) enter(s *spot, weight float64) {
	l.sum += weight
	if l.random.Float64()*l.sum <= weight {
		l.winner = s
	}
}
