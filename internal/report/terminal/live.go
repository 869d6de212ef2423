package terminal

import (
	"time"

	"gdgate/internal/sys/text"
)

// Live output is written in batches, so that a flood costs few writes. A full batch is written at
// once: a slow terminal then slows the suite, and memory stays bounded.
const (
	liveBatch = 32 << 10
	liveDelay = 30 * time.Millisecond
)

// Printed shows a line of a suite's output. The mark in front keeps it from passing for one of gdgate's.
func (s *Screen) Printed(suite, line string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.liveMark == "" || suite != s.liveSuite {
		s.liveSuite, s.liveMark = suite, s.paint(Faint, text.Printable(suite)+" | ")
	}
	if len(s.live) == 0 && !s.liveDue {
		s.liveDue = true
		time.AfterFunc(liveDelay, func() {
			s.mu.Lock()
			defer s.mu.Unlock()
			s.liveDue = false
			s.writeLive()
		})
	}
	s.live = append(append(append(s.live, s.liveMark...), text.Printable(line)...), '\n')
	if len(s.live) >= liveBatch {
		s.writeLive()
	}
}

func (s *Screen) writeLive() {
	if len(s.live) > 0 {
		s.erase()
		_, _ = s.out.Write(s.live)
		s.live = s.live[:0]
		s.draw()
	}
}
