package explore

import (
	"math"
	"math/rand/v2"
	"strings"
)

const (
	// mostStates bounds the memory, for each kind of state.
	mostStates = 5000
	// longestRoute is in seconds of play. Beyond it, a replay would leave too little time for playing on.
	longestRoute = 360
	// candidates is how many states of a kind are looked at for one choice.
	candidates = 200
)

// kinds has a kind of state as often as it is to be chosen. Choosing the kind first keeps the many places from drowning the few screens.
var kinds = strings.Fields("line line line scene screen screen place place place value value age hint hint hint hint")

// spot is a state that play has reached, and the quickest known way there.
type spot struct {
	route   route
	seconds float64
	// met counts the journeys that came by, and chosen those that set out from here.
	met, chosen int
}

// weight is high for a state that is rare, little tried and near.
func (s *spot) weight() float64 {
	return 1 / math.Pow(float64(s.met+2*s.chosen), 1.5) / math.Sqrt(30+s.seconds)
}

// archive is all the states that have been reached.
type archive struct {
	byName map[string]*spot
	byKind map[string][]*spot
}

func newArchive() *archive {
	return &archive{byName: map[string]*spot{}, byKind: map[string][]*spot{}}
}

// add takes in a journey, and returns the last stop at which it met a new line, scene or hint, or -1.
func (a *archive) add(j *journey) (lastNews int) {
	lastNews = -1
	met := map[string]bool{}
	for i, stop := range j.stops {
		names := stop.States
		if len(stop.Lines) > 0 {
			names = append([]string{"line:" + stop.Lines[0].String()}, names...)
		}
		for _, name := range names {
			kind, _, _ := strings.Cut(name, ":")
			if !met[name] && a.meet(kind, name, j.upTo(i), stop.Seconds) && (kind == "line" || kind == "scene" || kind == "hint") {
				lastNews = i
			}
			met[name] = true
		}
	}
	return lastNews
}

func (a *archive) meet(kind, name string, way route, seconds float64) (isNew bool) {
	known := a.byName[name]
	switch {
	case known != nil:
		known.met++
		if seconds < known.seconds {
			known.route, known.seconds = way, seconds
		}
	case seconds <= longestRoute && len(a.byKind[kind]) < mostStates:
		a.byName[name] = &spot{route: way, seconds: seconds, met: 1}
		a.byKind[kind] = append(a.byKind[kind], a.byName[name])
		return true
	}
	return false
}

// choose returns a state to play on from, or nil if there is none.
func (a *archive) choose(random *rand.Rand) (chosen *spot) {
	var states []*spot
	for _, i := range random.Perm(len(kinds)) {
		if states = a.byKind[kinds[i]]; len(states) > 1 {
			break
		}
	}
	sum := 0.0
	for i := range min(len(states), candidates) {
		if len(states) > candidates {
			i = random.IntN(len(states))
		}
		weight := states[i].weight()
		sum += weight
		if random.Float64()*sum <= weight {
			chosen = states[i]
		}
	}
	if chosen != nil {
		chosen.chosen++
	}
	return chosen
}
