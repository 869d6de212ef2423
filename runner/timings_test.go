package runner

import (
	"slices"
	"strings"
	"testing"
	"time"

	"gdgate/internal/plan"
	"gdgate/internal/report"
	"gdgate/internal/session"
	"gdgate/internal/sys/pool"
)

// timed has a suite that works for 2 s, and one that sleeps for 2.5 of its 3 s on an idle machine.
func timed(startWall time.Duration) *run {
	r := &run{Session: &session.Session{Plan: &plan.Resolved{}}, report: &report.Run{}, observer: unobserved{}, timings: timings{suites: map[string]timing{}}}
	r.timings.noteStart(startWall, 300*time.Millisecond)
	for _, entry := range []report.Suite{{Name: "busy", Seconds: 2, CPUSeconds: 2}, {Name: "sleepy", Seconds: 3, CPUSeconds: 0.5}} {
		r.timings.note(entry)
		r.Plan.Chosen = append(r.Plan.Chosen, plan.Suite{Name: entry.Name, Path: entry.Name + ".gd"})
	}
	return r
}

func TestTheLongestStartFirstAndTheSerialLast(t *testing.T) {
	var order []string
	for _, chain := range timed(0).timings.order([][]plan.Suite{{{Name: "alone", Serial: true}}, {{Name: "busy"}}, {{Name: "sleepy"}}, {{Name: "new"}}}) {
		order = append(order, chain[0].Name)
	}
	if want := []string{"new", "sleepy", "busy", "alone"}; !slices.Equal(order, want) {
		t.Errorf("got %v, want %v", order, want)
	}
}

func TestOnlyASleeperGivesItsCoreBack(t *testing.T) {
	idle, loaded := timed(300*time.Millisecond), timed(1800*time.Millisecond)
	if got := idle.timings.demand(idle.Plan.Chosen[1:], 1); got.Burst < 500*time.Millisecond || got.Share <= 0 || got.Share > 0.1 {
		t.Errorf("the sleeper asks for %+v", got)
	}
	for name, got := range map[string]pool.Demand{
		"a busy suite": idle.timings.demand(idle.Plan.Chosen[:1], 1), "repeats": idle.timings.demand(idle.Plan.Chosen[1:], 2),
		"a suite that only waited for a core": loaded.timings.demand(loaded.Plan.Chosen[1:], 1),
	} {
		if got != (pool.Demand{}) {
			t.Errorf("%s: %+v, want a whole core", name, got)
		}
	}
}

func TestFixedFPSIsSuggestedOnce(t *testing.T) {
	r := timed(300 * time.Millisecond)
	r.suggestFixedFPS()
	r.timings.note(report.Suite{Name: "sleepy", Seconds: 3, CPUSeconds: 0.5})
	r.suggestFixedFPS()
	if notes := r.report.Notes; len(notes) != 1 || !strings.Contains(notes[0], "asleep: sleepy.") || !strings.Contains(notes[0], "2.5s") {
		t.Errorf("the notes are %q", notes)
	}
}
