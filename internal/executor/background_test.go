package executor

import "testing"

func TestTheBackgroundHidesOnlyItself(t *testing.T) {
	var background Lines
	for _, line := range []string{"[12:00:01] 40 files, 0 failed", "WARNING: ❌ no network", "SELF TEST: FAIL"} {
		background.add(line)
	}
	isLog := Executor{Background: background}.logsOf(Job{}, reading{})
	for i, c := range []struct {
		line         string
		failure, log bool
	}{
		{"[12:00:07] 41 files, 2 failed", true, false},
		{"[12:00:07] 41 files, 0 failed", false, true},
		{"[12:00:07] 41 files, 0 failed", false, false},
		{"❌ no network", true, true},
		{"❌ no network", true, false},
		{"SELF TEST: FAIL", true, false},
	} {
		if isLog(c.line, c.failure) != c.log {
			t.Errorf("line %d, %q: want a log: %v", i+1, c.line, c.log)
		}
	}
}
