package executor

import (
	"testing"
	"time"
)

func TestStall(t *testing.T) {
	for name, c := range map[string]struct {
		at      func(second int) (scriptErrors, lines int)
		stopsAt int
	}{
		"silent without an error":  {func(int) (int, int) { return 0, 0 }, -1},
		"silent after an error":    {func(int) (int, int) { return 1, 5 }, 3},
		"making progress":          {func(s int) (int, int) { return 1 + s, s }, -1},
		"one burst, then progress": {func(s int) (int, int) { return 1000, s }, -1},
		"a flood among logs":       {func(s int) (int, int) { return 1 + 100*s, s }, 3},
		"progress, then silence":   {func(s int) (int, int) { return 1, min(s, 10) }, 13},
	} {
		var watch stall
		stopped := -1
		for second := 0; second < 60 && stopped < 0; second++ {
			if scriptErrors, lines := c.at(second); watch.observe(time.Unix(int64(second), 0), scriptErrors, lines) {
				stopped = second
			}
		}
		if stopped != c.stopsAt {
			t.Errorf("%s: stopped at %d, want %d", name, stopped, c.stopsAt)
		}
	}
}
