package kit

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// A graph is a game as a table: Moves[state][action] is the next state, or -1.
type graph struct {
	Moves              [][3]int
	Won                []bool
	MaxDepth, MaxNodes int
}

type figure struct {
	Value        int
	IsLowerBound bool
}

type searchAnswer struct {
	Outcome                                          string
	Actions, PathToDeadEnd                           []int
	Explored                                         int
	AnalysisAgrees, Complete                         bool
	Reachable, GreatestDepth, DeadEnds, FirstDeadEnd figure
}

func TestSearchOnRandomGraphs(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(5, 6))
	var graphs []graph
	for i := range 600 {
		size := 1 + random.IntN(25)
		if i%60 == 0 {
			size = 3000 // Its levels are wider than a batch.
		}
		graphs = append(graphs, randomGraph(random, size))
	}
	outcomes := map[string]int{}
	for i, answers := range ask[[]searchAnswer](withKit(t, ""), "graphs.gd", graphs) {
		m := graphs[i].explore()
		for setup, got := range answers {
			outcomes[got.Outcome]++
			if fault := graphs[i].judgeResult(m, got) + graphs[i].judgeAnalysis(m, got); fault != "" {
				t.Fatalf("graph %d, set-up %d: %s\n%+v\n%+v", i, setup, fault, got, graphs[i])
			}
		}
	}
	for _, outcome := range []string{"FOUND", "EXHAUSTED", "DEPTH_LIMITED", "NODE_CAPPED"} {
		if outcomes[outcome] < 40 {
			t.Errorf("the sample is short of %s: %v", outcome, outcomes)
		}
	}
}

func randomGraph(random *rand.Rand, size int) graph {
	g := graph{Moves: make([][3]int, size), Won: make([]bool, size), MaxDepth: -1, MaxNodes: 1_000_000}
	for state := range size {
		g.Won[state] = random.IntN(min(size+2, 100)) == 0
		for action := range 3 {
			g.Moves[state][action] = max(-1, random.IntN(size*3/2)-size/2)
		}
	}
	if random.IntN(3) == 0 {
		g.MaxDepth = random.IntN(5)
	}
	if random.IntN(3) == 0 {
		g.MaxNodes = 1 + random.IntN(size)
	}
	return g
}

func (g graph) explore() model[int] {
	return explore(0, 3,
		func(state, action int) (int, bool) { return g.Moves[state][action], g.Moves[state][action] >= 0 },
		func(state int) bool { return g.Won[state] })
}

// admitted is how many states come before the first that a limit keeps out, and the outcome that the limit gives.
func (g graph) admitted(m model[int]) (int, string) {
	for i, state := range m.order {
		if g.MaxDepth >= 0 && m.depth(state) > g.MaxDepth {
			return i, "DEPTH_LIMITED"
		}
		if i == g.MaxNodes {
			return i, "NODE_CAPPED"
		}
	}
	return len(m.order), "EXHAUSTED"
}

func (g graph) judgeResult(m model[int], got searchAnswer) string {
	explored, outcome := g.admitted(m)
	path := ""
	if at := slices.IndexFunc(m.order[:explored], func(state int) bool { return g.Won[state] }); at >= 0 {
		explored, outcome, path = at+1, "FOUND", m.paths[m.order[at]]
	}
	if got.Outcome != outcome || got.Explored != explored || digitsOf(got.Actions) != path || !got.AnalysisAgrees {
		return "want " + outcome + " " + path
	}
	return ""
}

func (g graph) judgeAnalysis(m model[int], got searchAnswer) string {
	admitted, limit := g.admitted(m)
	partial := limit != "EXHAUSTED"
	dead := m.deadEnds()
	nearest := -1
	if len(dead) > 0 {
		nearest = m.depth(dead[0])
	}
	leadsTo := slices.IndexFunc(dead, func(state int) bool { return m.paths[state] == digitsOf(got.PathToDeadEnd) })
	switch {
	case got.Complete == partial || got.DeadEnds.IsLowerBound != partial || got.FirstDeadEnd.IsLowerBound != partial:
		return "the lower bounds are marked wrongly"
	case got.Reachable != figure{admitted, partial} || got.GreatestDepth != figure{m.depth(m.order[admitted-1]), partial}:
		return "the size is wrong"
	case got.DeadEnds.Value > len(dead) || nearest >= 0 && got.FirstDeadEnd.Value > nearest:
		return "a bound is above the truth"
	case got.DeadEnds.Value > 0 && leadsTo < 0:
		return "the path leads to no dead end"
	case !partial && (got.DeadEnds.Value != len(dead) || got.FirstDeadEnd.Value != nearest || leadsTo > 0):
		return "the dead ends are wrong"
	}
	return ""
}

func digitsOf(actions []int) string {
	var digits []byte
	for _, action := range actions {
		digits = append(digits, byte('0'+action))
	}
	return string(digits)
}
