package shard_test

import (
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"gdgate/internal/shard"
)

func TestShardsPartitionThePlan(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		name := rapid.StringMatching(`[a-dA]{1,3}`)
		suites := rapid.SliceOfDistinct(name, rapid.ID).Draw(t, "suites")
		timings := shard.Timings(rapid.MapOf(name, rapid.Make[time.Duration]()).Draw(t, "timings"))
		count := rapid.IntRange(1, 12).Draw(t, "count")

		var all []string
		for index := 1; index <= count; index++ {
			// Each machine finds the suites in an order of its own.
			picked := shard.Shard{Index: index, Count: count}.Pick(rapid.Permutation(suites).Draw(t, "order"), timings)
			if len(picked) == 0 && index <= len(suites) {
				t.Fatalf("shard %d is empty", index)
			}
			all = append(all, picked...)
		}
		if slices.Sort(all); !slices.Equal(all, slices.Sorted(slices.Values(suites))) {
			t.Fatalf("the shards ran %q", all)
		}
	})
}

func TestTimingsBalanceTheShards(t *testing.T) {
	suites := []string{"a", "b", "c", "d", "new"}
	first := shard.Shard{Index: 1, Count: 2}
	if got := first.Pick(suites, nil); !slices.Equal(got, []string{"a", "c", "new"}) {
		t.Errorf("with no timings: %q", got)
	}
	timings := shard.Timings{"a": time.Second, "b": time.Second, "c": 9 * time.Second, "d": time.Second, "gone": time.Hour}
	if got := first.Pick(suites, timings); !slices.Equal(got, []string{"c"}) {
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
