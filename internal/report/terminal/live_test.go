package terminal

import (
	"io"
	"strings"
	"testing"
)

type writes chan string

func (w writes) Write(data []byte) (int, error) {
	w <- string(data)
	return len(data), nil
}

func TestALoneLiveLineIsShownWithoutWaitingForMore(t *testing.T) {
	out := make(writes, 1)
	NewScreen(out, "never").Printed("a.gd", "GREEN\x1b")
	if got := <-out; got != "a.gd | GREEN\uFFFD\n" {
		t.Errorf("got %q", got)
	}
}

func TestAFloodIsNotHeld(t *testing.T) {
	screen, line := NewScreen(io.Discard, "never"), strings.Repeat("x", 100)
	for range 100_000 {
		screen.Printed("a.gd", line)
	}
	screen.Linef("end")
	screen.mu.Lock()
	defer screen.mu.Unlock()
	if held := cap(screen.live); held > 2*liveBatch {
		t.Errorf("%d bytes were held", held)
	}
}
