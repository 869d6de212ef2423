package stream

import (
	"encoding/json"
	"strings"
	"testing"

	"gdgate/internal/report"
)

// eventsOf gives each event as its name and result.
func eventsOf(t *testing.T, run func(*Stream)) string {
	var events []string
	s := New("/game", func(line []byte) {
		var event Event
		if err := json.Unmarshal(line, &event); err != nil || strings.Count(string(line), "\n") != 1 {
			t.Errorf("%v in %s", err, line)
		}
		if event.Suite != nil {
			event.Result = report.Result(event.Suite.Result)
		}
		events = append(events, strings.TrimSuffix(event.Event+":"+string(event.Result), ":"))
	})
	s.Start(nil)
	run(s)
	return strings.Join(events, " ")
}

func TestEachFindingAndSuiteIsWrittenOnceInARun(t *testing.T) {
	broken := []report.Finding{{Reason: "wiring", Message: "two\nlines"}}
	run := &report.Run{
		Controls:  []report.Control{{AsPlanted: true}},
		Typecheck: report.Typecheck{Result: report.Fail, Findings: broken},
		Suites:    []report.Suite{{Name: "a", Result: report.Pass}, {Name: "late", Result: report.Fail, Findings: broken}, {Name: "not run"}},
	}
	got := eventsOf(t, func(s *Stream) {
		s.Early(broken, nil)
		s.Began("phase")
		s.Checked(run)
		s.SuiteEnded(run.Suites[0])
		_ = s.End(run)
		_ = s.End(&report.Run{Interrupted: true})
		s.Start(nil)
		s.Early(broken, nil)
	})
	if want := "start finding phase checked suite:pass finding suite:fail end:red start finding"; got != want {
		t.Errorf("got %s", got)
	}
}

func TestNothingPassesBeforeTheControlsHaveHeld(t *testing.T) {
	run := &report.Run{Controls: []report.Control{{AsPlanted: false}}, Suites: []report.Suite{{Name: "a", Result: report.Pass}}}
	got := eventsOf(t, func(s *Stream) {
		s.SuiteEnded(run.Suites[0])
		s.Checked(run)
		s.SuiteEnded(run.Suites[0])
		_ = s.End(run)
	})
	if want := "start checked end:untrusted"; got != want {
		t.Errorf("got %s", got)
	}
}
