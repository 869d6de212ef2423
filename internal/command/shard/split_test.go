package shard_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"gdgate/internal/command/shard"
	"gdgate/internal/plan"
)

func namesOf(suites []plan.Suite) (names []string) {
	for _, suite := range suites {
		names = append(names, suite.Name)
	}
	return names
}

func TestShardsPartitionThePlan(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		name := rapid.StringMatching(`[a-dA]{1,3}`)
		var suites []plan.Suite
		for _, name := range rapid.SliceOfDistinct(name, rapid.ID).Draw(t, "names") {
			suites = append(suites, plan.Suite{Name: name, UserDir: rapid.SampledFrom([]string{"", "", "save", "net"}).Draw(t, "user_dir")})
		}
		timings := plan.Timings(rapid.MapOf(name, rapid.Make[time.Duration]()).Draw(t, "timings"))
		count := rapid.IntRange(1, 12).Draw(t, "count")

		// Whole chains, each once and in its own order, are all the suites.
		var ran, planned []string
		for _, chain := range plan.Chains(suites) {
			planned = append(planned, fmt.Sprint(namesOf(chain)))
		}
		for index := 1; index <= count; index++ {
			picked := plan.Shard{Index: index, Count: count}.Narrow(suites, timings)
			if len(picked) == 0 && index <= len(planned) {
				t.Fatalf("shard %d is empty", index)
			}
			for _, chain := range plan.Chains(picked) {
				ran = append(ran, fmt.Sprint(namesOf(chain)))
			}
		}
		if slices.Sort(ran); !slices.Equal(ran, slices.Sorted(slices.Values(planned))) {
			t.Fatalf("the shards ran %q of %q", ran, planned)
		}
	})
}

func TestTimingsBalanceTheShards(t *testing.T) {
	suites := []plan.Suite{{Name: "new"}, {Name: "d"}, {Name: "c"}, {Name: "b"}, {Name: "a"}}
	first := plan.Shard{Index: 1, Count: 2}
	if got := namesOf(first.Narrow(suites, nil)); !slices.Equal(got, []string{"new", "c", "a"}) {
		t.Errorf("with no timings: %q", got)
	}
	timings := plan.Timings{"a": time.Second, "b": time.Second, "c": 9 * time.Second, "d": time.Second, "gone": time.Hour}
	if got := namesOf(first.Narrow(suites, timings)); !slices.Equal(got, []string{"c"}) {
		t.Errorf("with timings: %q", got)
	}
}

func TestParse(t *testing.T) {
	if got, err := shard.Parse("2/4"); err != nil || got != (shard.Shard{Index: 2, Count: 4}) {
		t.Errorf("2/4: %v, %v", got, err)
	}
	for _, text := range []string{"", "/", "2", "0/4", "5/4", "-1/4", "1/0", "1/2/3", "a/b", "1/99999999999"} {
		if got, err := shard.Parse(text); err == nil {
			t.Errorf("%q was read as %v", text, got)
		}
	}
}
