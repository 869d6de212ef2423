package executor

import (
	"context"
	"time"
)

const (
	pollEvery = 250 * time.Millisecond
	// patience is how long a suite may say nothing, or flood, after a script error.
	patience = 3 * time.Second
	// flood is more script errors than a suite that is getting anywhere would print in that time.
	flood = 200
)

// stall tells a suite that will never end from one that goes on after a script error.
type stall struct {
	lines, windowErrors       int
	lastProgress, windowStart time.Time
}

// awaitStall returns true once a process has fallen silent or is flooding after a script error,
// or false when the context ends.
func awaitStall(ctx context.Context, progress func() (scriptErrors, lines int)) bool {
	ticker := time.NewTicker(pollEvery)
	defer ticker.Stop()
	var watch stall
	for {
		select {
		case <-ctx.Done():
			return false
		case now := <-ticker.C:
			if scriptErrors, lines := progress(); watch.observe(now, scriptErrors, lines) {
				return true
			}
		}
	}
}

func (s *stall) observe(now time.Time, scriptErrors, lines int) (stalled bool) {
	if scriptErrors == 0 {
		return false
	}
	if s.windowStart.IsZero() {
		s.windowStart, s.lastProgress, s.windowErrors = now, now, scriptErrors
	}
	if lines != s.lines {
		s.lines, s.lastProgress = lines, now
	}
	if now.Sub(s.windowStart) >= patience {
		if scriptErrors-s.windowErrors >= flood {
			return true
		}
		s.windowStart, s.windowErrors = now, scriptErrors
	}
	return now.Sub(s.lastProgress) >= patience
}
