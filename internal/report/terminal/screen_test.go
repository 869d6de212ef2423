package terminal

import (
	"strings"
	"testing"
)

// A line that wraps cannot be erased.
func TestTheLineOfProgressFitsInWideLetters(t *testing.T) {
	var out strings.Builder
	screen := &Screen{out: &out, width: func() int { return 30 }}
	screen.Began(strings.Repeat("試", 40))
	screen.Ended()
	// Seven columns hold the time, and two stay free.
	if got := strings.Count(out.String(), "試"); got != 10 {
		t.Errorf("%d letters, of two columns each, in %q", got, out.String())
	}
}
