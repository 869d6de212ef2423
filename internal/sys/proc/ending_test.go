package proc

import "testing"

func TestTheFirstEndingThatAppliesHolds(t *testing.T) {
	for want, result := range map[Ending]Result{
		Cancelled: {Cancelled: true, Signal: "killed", Code: -1}, Signalled: {Signal: "killed", Code: -1}, Failed: {Code: 3}, Succeeded: {},
	} {
		if got := result.Ending(); got != want || got.Exited() != (result.Code >= 0) {
			t.Errorf("%+v ended as %d, not %d", result, got, want)
		}
	}
}
