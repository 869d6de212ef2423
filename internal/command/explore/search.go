package explore

import (
	"context"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"gdgate/internal/command/cover"
	"gdgate/internal/plan"
	"gdgate/internal/report"
	"gdgate/internal/scenerun/trip"
	"gdgate/internal/session"
)

const (
	// A trip plays on for as long as its route took, within these bounds in seconds of play.
	shortestPlay, longestPlay = 30, 90
	// longestTrip is in real seconds, for a game that runs slowly.
	longestTrip = 25
	// freshShare of the trips begin at the game's start, and restartShare of the others with a second start, if the game saves.
	freshShare, restartShare = 0.15, 0.12
	// interruptedShare of the trips open a menu as soon as their route has ended.
	interruptedShare = 0.2
	// shortShare of the trips are as short as they may be. The others take up to mostStarts times as long as the start.
	shortShare, mostStarts = 0.5, 16
	mostMoves              = 4000
)

// search is the state of one run, which the workers share.
type search struct {
	*session.Session
	options    Options
	measure    *cover.Measure
	observer   Observer
	suite      plan.Suite
	vocabulary trip.Vocabulary
	began      time.Time

	mu      sync.Mutex
	random  *rand.Rand
	archive *archive
	corpus  corpus
	// These come before any choice: the second start after the first save, and the routes of the user's tests and of the last run.
	due      []trip.Route
	ofTests  []trip.Route
	recalled []kept
	tried    map[string]int
	doors    map[string]float64
	yields   map[string]float64
	quits    map[string]bool
	scenes   map[string]bool
	saves    bool
	// barrenTrips counts those since the last that reached a new line, scene or hint.
	barrenTrips int
	failures    []*failure
	causes      map[string]*failure
	cpu         time.Duration
	record      report.Exploration
}

func newSearch(opened *session.Session, options Options, measure *cover.Measure, observer Observer) *search {
	s := &search{
		Session: opened, options: options, measure: measure, observer: observer, suite: opened.Plan.Chosen[0], began: time.Now(),
		vocabulary: trip.VocabularyOf(opened.Plan.Project, opened.Plan.Covered()),
		random:     rand.New(rand.NewPCG(uint64(options.Seed), 0)), archive: newArchive(),
		tried: map[string]int{}, doors: map[string]float64{}, yields: map[string]float64{},
		quits: map[string]bool{}, scenes: map[string]bool{}, causes: map[string]*failure{},
	}
	s.record.Nowhere = true
	s.recall()
	return s
}

// explore keeps every core playing until the time is over.
func (s *search) explore(ctx context.Context) {
	s.observer.Phase("exploring")
	cores, tests := s.Executor.Pool, s.endToEndTests()
	cores.Each(ctx, len(tests), nil, func(i int) {
		if time.Since(s.began) < s.timeForTests() {
			s.listenTo(ctx, tests[i])
		}
	})
	cores.Each(ctx, cores.Cores(), nil, func(worker int) {
		for ctx.Err() == nil {
			from, orders := s.next()
			if j := s.travel(ctx, strconv.Itoa(worker+1), from.route, orders); j != nil {
				s.learn(from, j)
			}
			if s.isOver() {
				return
			}
		}
	})
}

func (s *search) left() time.Duration { return s.options.Time - time.Since(s.began) }

// isOver leaves room for the second start, however short the time.
func (s *search) isOver() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.left() <= 0 && len(s.due) == 0
}

// departure is where a trip begins to play on.
type departure struct {
	route trip.Route
	// seconds is how long the route takes, if that is known.
	seconds float64
	ofTest  bool
}

func (s *search) next() (departure, trip.Orders) {
	s.mu.Lock()
	defer s.mu.Unlock()
	from := s.chooseDeparture()
	return from, trip.Orders{
		Seconds: min(max(from.seconds, shortestPlay), longestPlay), Starts: s.chooseLength(), Seed: s.random.Int32(), Wall: min(max(s.left().Seconds(), 1), longestTrip),
		Vocabulary: s.vocabulary, Tried: maps.Clone(s.tried), Quits: slices.Sorted(maps.Keys(s.quits)),
		Doors: maps.Clone(s.doors), Yields: maps.Clone(s.yields), Greed: s.random.Float64(), Interrupts: s.random.Float64() < interruptedShare,
	}
}

// chooseLength is in starts of the game. Short trips return to the frontier more often, and long ones spend less on starting.
// So some grow longer while nothing new is found.
func (s *search) chooseLength() int {
	if s.random.Float64() < shortShare {
		return 0
	}
	return min(2*s.barrenTrips, mostStarts)
}

func (s *search) chooseDeparture() departure {
	// The routes of the tests and of the last run take turns, since either may be too many for the time.
	isTestsTurn := len(s.recalled) == 0 || s.record.Trips%2 == 1
	switch {
	case len(s.due) > 0:
		return departure{route: shift(&s.due)}
	case len(s.ofTests) > 0 && isTestsTurn:
		return departure{route: shift(&s.ofTests), ofTest: true}
	case len(s.recalled) > 0:
		return departure{route: shift(&s.recalled).Route}
	case s.options.Blind:
		return departure{route: trip.Route{Seed: s.random.IntN(1_000_000)}, seconds: longestPlay}
	case s.record.Trips == 0:
		return departure{route: trip.Route{Seed: trip.DefaultSeed}}
	}
	var from *spot
	if s.random.Float64() >= freshShare {
		from = s.archive.choose(s.random)
	}
	switch {
	case from == nil:
		return departure{route: trip.Route{Seed: s.random.IntN(1_000_000)}}
	case s.saves && s.random.Float64() < restartShare:
		return departure{route: s.thenRestart(from.route)}
	}
	return departure{route: from.route, seconds: from.seconds}
}

func (s *search) thenRestart(route trip.Route) trip.Route {
	if s.vocabulary.Closing {
		return route.Then(trip.Close, trip.Restart)
	}
	return route.Then(trip.Restart)
}

func shift[T any](queue *[]T) T {
	first := (*queue)[0]
	*queue = (*queue)[1:]
	return first
}

func (s *search) learn(from departure, j *journey) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.record.Trips++
	s.record.PlayedSeconds += j.Played
	s.cpu += j.cpu
	if end := len(from.route.Steps); from.ofTest && end < len(j.Stops) {
		s.record.Tests++
		j.Stops[end].States = append(j.Stops[end].States, "test:"+strconv.Itoa(s.record.Tests))
	}
	s.learnMoves(&j.Journey)
	s.learnScenes(&j.Journey)
	s.noteFailures(&j.Journey)
	s.barrenTrips++
	if lastNews := s.archive.add(&j.Journey); lastNews > 0 {
		s.barrenTrips = 0
		s.keep(&j.Journey, lastNews)
	}
	if j.hasSave && !s.saves {
		s.saves, s.due = true, slices.Insert(s.due, 0, j.Then(trip.Restart))
	}
	s.noteProgress()
}

// learnMoves takes the last move before the game ended itself for one that quits.
func (s *search) learnMoves(j *trip.Journey) {
	for _, stop := range j.Stops {
		if stop.Move != "" && (len(s.tried) < mostMoves || s.tried[stop.Move] > 0) {
			s.tried[stop.Move]++
			s.doors[stop.Move], s.yields[stop.Move] = stop.Door, stop.Yield
		}
	}
	for _, stop := range j.Quits {
		if move := j.Stops[stop].Move; move != "" && !strings.HasPrefix(move, "wait") {
			s.quits[move] = true
		}
	}
}

func (s *search) learnScenes(j *trip.Journey) {
	for i, stop := range j.Stops {
		isNews := len(stop.Lines) > 0
		for _, scene := range stop.Scenes() {
			isNews = isNews || !s.scenes[scene]
			s.scenes[scene] = true
		}
		s.record.Nowhere = s.record.Nowhere && (i == 0 || !isNews)
	}
}

func (s *search) noteProgress() {
	lines := s.measure.Lines()
	now := report.Progress{
		Seconds: time.Since(s.began).Seconds(), Lines: lines.Ran, Of: lines.Of, Scenes: len(s.scenes), Failures: len(s.failures),
	}
	s.observer.Advanced(now)
	// Of a stretch in which nothing changed, only the ends are kept.
	isLevel := func(p report.Progress) bool {
		return p.Lines == now.Lines && p.Scenes == now.Scenes && p.Failures == now.Failures
	}
	if n := len(s.record.Progress); n >= 2 && isLevel(s.record.Progress[n-2]) {
		s.record.Progress = s.record.Progress[:n-1]
	}
	s.record.Progress = append(s.record.Progress, now)
}
