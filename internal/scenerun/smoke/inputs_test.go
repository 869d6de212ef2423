package smoke

import (
	"fmt"
	"strings"
	"testing"

	"gdgate/gates"
	"gdgate/internal/plan"
)

func TestAFindingShowsTheInputsThatCameBeforeIt(t *testing.T) {
	in := NewInputs()
	for frame := 1; frame <= 30; frame++ {
		fmt.Fprintf(in, "%sframe %d: press jump\n", inputMark, frame)
		if frame >= 20 {
			fmt.Fprint(in, "SCRIPT ERROR: boom\n   at: f (res://a.gd:1)\n")
		}
	}
	for _, c := range []struct {
		finding     gates.Finding
		first, last int
	}{{gates.Finding{Reason: gates.ScriptError, Message: "boom"}, 13, 20}, {gates.Finding{Reason: gates.Timeout}, 23, 30}} {
		hint := in.Explain(plan.Smoke{Play: true}, "7", []gates.Finding{c.finding})[0].Hint
		if !strings.Contains(hint, fmt.Sprintf("seed 7, the last inputs were:\n  frame %d:", c.first)) || !strings.HasSuffix(hint, fmt.Sprintf("frame %d: press jump", c.last)) {
			t.Errorf("%s: %s", c.finding.Reason, hint)
		}
	}
}
