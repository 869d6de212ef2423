package warnings

import (
	"testing"

	"gdgate/gates"
	"gdgate/internal/plan"
)

func TestAWarningIsRedOrShownButNeverLost(t *testing.T) {
	leak := []gates.Finding{{Reason: gates.Leak}}
	for policy, red := range map[*Policy]int{nil: 0, For(&plan.Plan{}): 0, For(&plan.Plan{Strict: true}): 1, ForControls(false): 0, ForControls(true): 1} {
		if got := policy.Sort(leak); len(got.Red) != red || len(got.Shown) != 1-red {
			t.Errorf("%+v: %+v", policy, got)
		}
	}
}
