package explore

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"

	"gdgate/internal/godot/project"
	"gdgate/internal/scenerun/trip"
	"gdgate/internal/sys/state"
)

// mostKept bounds the corpus, whose replay would otherwise fill the next run.
const mostKept = 40

// corpus is what one run leaves in .gdgate/ for the next.
type corpus struct {
	Routes []kept `json:"routes"`
	// Sums has a hash of each script as it was.
	Sums map[string]string `json:"sums"`
}

// kept is a route that reached something new or failed, and the scripts in which it was the first to run a line.
type kept struct {
	Route   trip.Route `json:"route"`
	Scripts []string   `json:"scripts"`
	Failed  bool       `json:"failed"`
}

func (s *search) corpusName() string { return "explore-" + state.Slug(s.suite.Path) }

func sumsOf(scripts []*project.Script) map[string]string {
	sums := map[string]string{}
	for _, script := range scripts {
		sum := sha256.Sum256([]byte(sums[script.Path] + script.Source)) // a scene may hold several
		sums[script.Path] = hex.EncodeToString(sum[:8])
	}
	return sums
}

// inOrder puts the routes that failed first, then those into changed scripts, and within each the latest, which went furthest.
func (c corpus) inOrder(sums map[string]string) []kept {
	rank := func(k kept) int {
		switch {
		case k.Failed:
			return 0
		case slices.ContainsFunc(k.Scripts, func(name string) bool { return c.Sums[name] != sums[name] }):
			return 1
		}
		return 2
	}
	routes := slices.Clone(c.Routes)
	slices.Reverse(routes)
	slices.SortStableFunc(routes, func(a, b kept) int { return rank(a) - rank(b) })
	return routes
}

func (s *search) recall() {
	s.corpus.Sums = sumsOf(s.Plan.Covered())
	if s.options.Blind {
		return
	}
	s.recalled = state.Load[corpus](s.State, s.corpusName()).inOrder(s.corpus.Sums)
}

func (s *search) keep(j *trip.Journey, stop int) {
	k := kept{Route: j.UpTo(stop)}
	for _, passed := range j.Stops[:stop+1] {
		for _, line := range passed.Lines {
			name, _, _ := strings.Cut(strings.TrimPrefix(line.Source, "res://"), "::")
			if !slices.Contains(k.Scripts, name) {
				k.Scripts = append(k.Scripts, name)
			}
		}
	}
	s.corpus.Routes = append(s.corpus.Routes, k)
}

// remember also keeps the routes of the last run for which this one had no time.
func (s *search) remember() {
	slices.Reverse(s.recalled)
	routes := slices.Concat(s.recalled, s.corpus.Routes)
	for _, f := range s.failures {
		routes = append(routes, kept{Route: f.route, Failed: true})
	}
	s.corpus.Routes = withoutBeginnings(routes)
	s.corpus.Routes = s.corpus.Routes[max(0, len(s.corpus.Routes)-mostKept):]
	s.State.Store(s.corpusName(), s.corpus)
}

// withoutBeginnings folds each route into a later one that begins with it, and so passes all that it does.
func withoutBeginnings(routes []kept) (rest []kept) {
	for i, k := range routes {
		at := slices.IndexFunc(routes[i+1:], func(later kept) bool { return later.Route.BeginsWith(k.Route) })
		if at < 0 || k.Failed {
			rest = append(rest, k)
			continue
		}
		routes[i+1+at].Scripts = slices.Concat(routes[i+1+at].Scripts, k.Scripts)
	}
	return rest
}
