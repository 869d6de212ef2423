// Package shard splits a plan among machines, and proves that their reports add up to the whole of it.
package shard

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"gdgate/internal/plan"
)

// maxCount is far above any CI system's matrix. It bounds what a damaged report can make us allocate.
const maxCount = 10_000

// longest caps a timing, so that no sum overflows.
const longest = 24 * time.Hour

// Shard is one part of a plan.
type Shard struct {
	Index int // from 1
	Count int
}

// Parse reads I/N.
func Parse(text string) (Shard, error) {
	index, count, _ := strings.Cut(text, "/")
	i, errIndex := strconv.Atoi(index)
	n, errCount := strconv.Atoi(count)
	if s := (Shard{Index: i, Count: n}); errIndex == nil && errCount == nil && s.valid() {
		return s, nil
	}
	return Shard{}, fmt.Errorf("%q is not a shard; write I/N with I from 1 to N, such as 2/4", text)
}

func (s Shard) valid() bool    { return 1 <= s.Index && s.Index <= s.Count && s.Count <= maxCount }
func (s Shard) String() string { return fmt.Sprintf("%d/%d", s.Index, s.Count) }

// Timings says how long suites took, by name.
type Timings map[string]time.Duration

// Narrow returns this shard's suites, in the plan's order. Suites that share a user:// stay together.
func (s Shard) Narrow(suites []plan.Suite, timings Timings) []plan.Suite {
	leaderOf, chainTimings := map[string]string{}, Timings{}
	for _, chain := range plan.Chains(suites) {
		leader := chain[0].Name
		for _, suite := range chain {
			leaderOf[suite.Name] = leader
			chainTimings[leader] += min(max(0, timings[suite.Name]), longest)
		}
	}
	picked := s.pick(slices.Collect(maps.Keys(chainTimings)), chainTimings)
	return slices.DeleteFunc(slices.Clone(suites), func(suite plan.Suite) bool { return !picked[leaderOf[suite.Name]] })
}

// pick chooses among names. Every machine gets the same split from the same names and
// timings, in whatever order it found them: the longest suite goes to the emptiest shard, and so on.
func (s Shard) pick(suites []string, timings Timings) map[string]bool {
	cost := timings.costs(suites)
	longestFirst := slices.SortedFunc(slices.Values(suites), func(a, b string) int {
		return cmp.Or(cmp.Compare(cost[b], cost[a]), strings.Compare(a, b))
	})
	picked := map[string]bool{}
	loads := make([]time.Duration, s.Count)
	for _, suite := range longestFirst {
		emptiest := slices.Index(loads, slices.Min(loads))
		loads[emptiest] += cost[suite]
		picked[suite] = emptiest == s.Index-1
	}
	return picked
}

// costs takes a suite with no timing for an average one. No cost is zero, or a shard could stay empty.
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
