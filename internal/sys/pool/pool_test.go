package pool

import (
	"context"
	"testing"
	"testing/synctest"
	"time"
)

// admitted offers the demands in order, on a fake clock, and counts how many are running after wait.
func admitted(t *testing.T, p func() *Pool, wait time.Duration, demands ...Demand) (count int) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), wait)
		defer cancel()
		pool := p()
		for _, demand := range demands {
			if release, err := pool.Acquire(ctx, demand); err == nil {
				defer release()
				count++
			}
		}
	})
	return count
}

func TestAdmission(t *testing.T) {
	busy, alone, sleeper := Demand{}, Demand{Alone: true}, Demand{Burst: time.Second, Share: 0.05}
	for name, c := range map[string]struct {
		jobs    int
		wait    time.Duration
		demands []Demand
		want    int
	}{
		"never more busy ones than cores":   {8, time.Hour, []Demand{busy, busy, busy}, 2},
		"a sleeper holds a core at first":   {0, time.Second / 2, []Demand{sleeper, sleeper, busy}, 2},
		"and then gives it back":            {0, time.Hour, []Demand{sleeper, sleeper, busy, busy, busy}, 4},
		"shares add up":                     {0, time.Hour, []Demand{{Burst: 1, Share: 0.3}, {Burst: 1, Share: 0.3}, busy, busy}, 3},
		"-j caps sleepers too":              {2, time.Hour, []Demand{sleeper, sleeper, sleeper}, 2},
		"nothing joins one that runs alone": {0, time.Hour, []Demand{alone, busy}, 1},
		"which waits even for a sleeper":    {0, time.Hour, []Demand{sleeper, alone}, 1},
	} {
		if got := admitted(t, func() *Pool { return New(2, c.jobs) }, c.wait, c.demands...); got != c.want {
			t.Errorf("%s: %d running, want %d", name, got, c.want)
		}
	}
}

func TestContainerLimit(t *testing.T) {
	for limit, want := range map[string]int{"max 100000\n": 8, "": 8, "250000 100000\n": 2, "50000 100000": 1, "1600000 100000": 8} {
		if got := withinQuota(8, limit); got != want {
			t.Errorf("%q: %d cores, want %d", limit, got, want)
		}
	}
}
