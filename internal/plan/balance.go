package plan

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"
)

// LongestTiming caps a timing, so that no sum overflows.
const LongestTiming = 24 * time.Hour

// Timings says how long suites took, by name.
type Timings map[string]time.Duration

// Shard is one part of a split run.
type Shard struct {
	Index int // from 1
	Count int
}

// Narrow returns this shard's suites, which may be none.
func (s Shard) Narrow(suites []Suite, timings Timings) []Suite {
	return Share(suites, timings, s.Index-1, s.Count)
}

// Share splits suites into count even parts, and returns the one at index, from 0, in the plan's order.
// Suites that share a user:// stay together.
func Share(suites []Suite, timings Timings, index, count int) []Suite {
	leaderOf, chainTimings := map[string]string{}, Timings{}
	for _, chain := range Chains(suites) {
		leader := chain[0].Name
		for _, suite := range chain {
			leaderOf[suite.Name] = leader
			chainTimings[leader] += min(max(0, timings[suite.Name]), LongestTiming)
		}
	}
	picked := pickShare(slices.Collect(maps.Keys(chainTimings)), chainTimings, index, count)
	return slices.DeleteFunc(slices.Clone(suites), func(suite Suite) bool { return !picked[leaderOf[suite.Name]] })
}

// pickShare chooses among names. Every machine gets the same split from the same names and
// timings, in whatever order it found them: the longest suite goes to the emptiest part, and so on.
func pickShare(suites []string, timings Timings, index, count int) map[string]bool {
	cost := timings.costs(suites)
	longestFirst := slices.SortedFunc(slices.Values(suites), func(a, b string) int {
		return cmp.Or(cmp.Compare(cost[b], cost[a]), strings.Compare(a, b))
	})
	picked := map[string]bool{}
	loads := make([]time.Duration, count)
	for _, suite := range longestFirst {
		emptiest := slices.Index(loads, slices.Min(loads))
		loads[emptiest] += cost[suite]
		picked[suite] = emptiest == index
	}
	return picked
}

// costs takes a suite with no timing for an average one. No cost is zero, or a part could stay empty.
func (t Timings) costs(suites []string) map[string]time.Duration {
	costs := make(map[string]time.Duration, len(suites))
	var total time.Duration
	for _, suite := range suites {
		if t[suite] > 0 {
			costs[suite] = t[suite]
			total += costs[suite]
		}
	}
	average := time.Second
	if len(costs) > 0 {
		average = total / time.Duration(len(costs))
	}
	for _, suite := range suites {
		costs[suite] = cmp.Or(costs[suite], average)
	}
	return costs
}
