package pin

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"gdgate/gates"
	"gdgate/internal/plan"
	"gdgate/internal/plan/pins"
	"gdgate/internal/report"
)

func TestOnlyARunOfEverythingDropsAPin(t *testing.T) {
	old := pins.Pins{"ran": {Checks: 9}, "skipped": {Checks: 5}, "absent": {Checks: 2}}
	run := &report.Run{Suites: []report.Suite{{Name: "ran", Checks: 3, Verdict: "PASS"}, {Name: "skipped", Skipped: "offline"}}}
	want := pins.Pins{"ran": {Checks: 3, Verdict: "PASS"}, "skipped": {Checks: 5}}
	if diff := cmp.Diff(want, pinsOf(run, old, false)); diff != "" {
		t.Errorf("with no filter:\n%s", diff)
	}
	want["absent"] = old["absent"]
	if diff := cmp.Diff(want, pinsOf(run, old, true)); diff != "" {
		t.Errorf("with a filter:\n%s", diff)
	}
}

func TestTheOldPinsDoNotHoldTheRunThatReplacesThem(t *testing.T) {
	pinned := &plan.Plan{Suites: []plan.Suite{{Name: "gone", Vanished: true}, {Name: "kept", Rules: gates.Rules{PinnedChecks: 9, PinnedVerdict: "PASS"}}}}
	if diff := cmp.Diff([]plan.Suite{{Name: "kept"}}, unpinned(pinned).Suites); diff != "" || pinned.Suites[1].Rules.PinnedChecks != 9 {
		t.Errorf("%s\nleaving %+v", diff, pinned.Suites)
	}
}
