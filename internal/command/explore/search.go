package explore

import (
	"context"
	"maps"
	"math/rand/v2"
	"slices"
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
	mostMoves                = 2000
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
	// due and recalled come before any choice: the second start after the first save, and the routes of the last run.
	due      []route
	recalled []kept
	tried    map[string]int
	quits    map[string]bool
	scenes   map[string]bool
	saves    bool
	failures []*failure
	causes   map[string]*failure
	record   report.Exploration
}

func newSearch(opened *session.Session, options Options, measure *cover.Measure, observer Observer) *search {
	s := &search{
		Session: opened, options: options, measure: measure, observer: observer, suite: opened.Plan.Chosen[0], began: time.Now(),
		vocabulary: trip.VocabularyOf(opened.Plan.Covered()), random: rand.New(rand.NewPCG(uint64(options.Seed), 0)), archive: newArchive(),
		tried: map[string]int{}, quits: map[string]bool{}, scenes: map[string]bool{}, causes: map[string]*failure{},
	}
	s.record.Nowhere = true
	s.recall()
	return s
}

// explore keeps every core playing until the time is over.
func (s *search) explore(ctx context.Context) {
	s.observer.Phase("exploring")
	cores := s.Executor.Pool
	cores.Each(ctx, cores.Cores(), nil, func(worker int) {
		for ctx.Err() == nil {
			way, orders := s.next()
			if j := s.travel(ctx, worker, way, orders); j != nil {
				s.learn(j)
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

func (s *search) next() (route, trip.Orders) {
	s.mu.Lock()
	defer s.mu.Unlock()
	way, seconds := s.chooseRoute()
	return way, trip.Orders{
		Seconds: min(max(seconds, shortestPlay), longestPlay), Seed: s.random.Int32(), Wall: min(max(s.left().Seconds(), 1), longestTrip),
		Vocabulary: s.vocabulary, Tried: maps.Clone(s.tried), Quits: slices.Sorted(maps.Keys(s.quits)),
	}
}

func (s *search) chooseRoute() (way route, seconds float64) {
	if len(s.due) > 0 {
		way, s.due = s.due[0], s.due[1:]
		return way, 0
	}
	if len(s.recalled) > 0 {
		way, s.recalled = s.recalled[0].Route, s.recalled[1:]
		return way, 0
	}
	if s.options.Blind {
		return route{Seed: s.random.IntN(1_000_000)}, longestPlay
	}
	var from *spot
	if s.random.Float64() >= freshShare {
		from = s.archive.choose(s.random)
	}
	switch {
	case s.record.Trips == 0:
		return route{Seed: defaultSeed}, 0
	case from == nil:
		return route{Seed: s.random.IntN(1_000_000)}, 0
	case s.saves && s.random.Float64() < restartShare:
		return from.route.then(restart), 0
	}
	return from.route, from.seconds
}

func (s *search) learn(j *journey) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.record.Trips++
	s.record.PlayedSeconds += j.stops[len(j.stops)-1].Seconds
	s.learnMoves(j)
	s.learnScenes(j)
	s.noteFailures(j)
	if lastNews := s.archive.add(j); lastNews > 0 {
		s.keep(j, lastNews)
	}
	if j.hasSave && !s.saves {
		s.saves, s.due = true, slices.Insert(s.due, 0, j.then(restart))
	}
	s.noteProgress()
}

// learnMoves takes the last move before the game ended itself for one that quits.
func (s *search) learnMoves(j *journey) {
	for _, step := range j.Steps {
		if step.Move != "" && (len(s.tried) < mostMoves || s.tried[step.Move] > 0) {
			s.tried[step.Move]++
		}
	}
	for _, stop := range j.quits {
		if move := j.stops[stop].Move; move != "" && move != "wait" {
			s.quits[move] = true
		}
	}
}

func (s *search) learnScenes(j *journey) {
	for i, stop := range j.stops {
		isNews := len(stop.Lines) > 0
		for _, name := range stop.States {
			if scene, isScene := strings.CutPrefix(name, "scene:res://"); isScene && !s.scenes[scene] {
				s.scenes[scene], isNews = true, true
			}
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
