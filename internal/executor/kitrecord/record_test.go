package kitrecord

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"gdgate/gates"
	"gdgate/internal/framework"
)

func read(lines string) *Record {
	return Read(strings.NewReader(lines), []framework.Function{
		{Name: "test_a", Path: "t.gd", Line: 2}, {Name: "test_b", Path: "t.gd", Line: 5}, {Name: "test_c", Path: "t.gd", Line: 8},
	})
}

func TestEachTestHasItsResult(t *testing.T) {
	const passes = `{"began":"before_all"}{"ended":"before_all"}{"began":"test_a"}{"ended":"test_a","microseconds":250000}`
	for name, c := range map[string]struct {
		lines, want string
		only        []string
	}{
		"killed in mid-line": {passes + `{"began":"test_b"}{"fail`, "test_a pass 2 0.25;test_b fail 5 0.75;test_c  8 0;", nil},
		"chosen":             {passes, "test_a pass 2 0.25;", []string{"test_a"}},
		"a hook fails": {
			`{"began":"before_all"}{"failed":"no","place":"res://t.gd:1"}{"ended":"before_all"}`, "before_all fail 1 0;test_c  8 0;", []string{"test_c"},
		},
	} {
		got := ""
		for _, test := range read(c.lines).Tests(c.only, time.Second) {
			got += fmt.Sprintf("%s %s %d %v;", test.Name, test.Status, test.Line, test.Seconds)
		}
		if got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestAStepInWhichTheProcessEndedHasFailed(t *testing.T) {
	record := read(`{"began":"test_a"}{"step":"start","place":"res://t.gd:3"}{"stepped":true,"seconds":2,"picture":"steps/001.jpg"}` +
		`{"step":"click Go","place":"res://t.gd:4"}`)
	want := []framework.Step{
		{Name: "start", Status: framework.Pass, File: "res://t.gd", Line: 3, Seconds: 2, Picture: "steps/001.jpg"},
		{Name: "click Go", Status: framework.Fail, File: "res://t.gd", Line: 4},
	}
	if got := record.Tests(nil, 0)[0].Steps; !slices.Equal(got, want) {
		t.Errorf("got %+v", got)
	}
	if got := record.Explain([]gates.Finding{{Reason: gates.Timeout}})[0]; got.Line != 4 {
		t.Errorf("a time-out is placed at line %d", got.Line)
	}
}

func TestFindingsNameTheirTest(t *testing.T) {
	const (
		verdict = `{"verdict":"T TEST: FAIL"}`
		raised  = `{"began":"test_a"}{"failed":"an error cut test_a short: boom","place":"res://t.gd:3","error":"boom"}` + verdict
	)
	at3 := func(reason gates.Reason, message string) gates.Finding {
		return gates.Finding{Reason: reason, Message: message, File: "res://t.gd", Line: 3}
	}
	closing, echo := gates.Finding{Reason: gates.FailVerdict, Message: "T TEST: FAIL"}, at3(gates.FailVerdict, "FAIL: an error cut test_a short: boom")
	for name, c := range map[string]struct {
		lines    string
		findings []gates.Finding
		want     string
	}{
		"a shortened line": {
			`{"began":"test_a"}{"hook":"after_each"}{"failed":"bag","place":"res://t.gd:3","details":["at [0]","at [1]"]}` + verdict,
			[]gates.Finding{at3(gates.FailVerdict, "FAIL: bag; at…"), closing}, "after_each of test_a: bag|at [0]\nat [1];",
		},
		"an error is told once":  {raised, []gates.Finding{at3(gates.ScriptError, "boom"), echo, closing}, "boom|It came during test_a.;"},
		"a declared error stays": {raised, []gates.Finding{echo, closing}, "test_a: an error cut test_a short: boom|;"},
		"a lone verdict stays":   {raised, []gates.Finding{closing}, "T TEST: FAIL|;"},
		"the game's own line":    {raised, []gates.Finding{at3(gates.FailVerdict, "FAIL: other")}, "FAIL: other|;"},
		"a time-out in a hook": {
			`{"began":"test_b"}{"hook":"before_each"}`, []gates.Finding{{Reason: gates.Timeout, Message: "late"}}, "late, before the end of before_each of test_b|;",
		},
		"a failure comes before the error that followed it": {
			`{"began":"test_a"}{"failed":"bag","place":"res://t.gd:3"}{"raised":"boom"}{"failed":"late","place":"res://t.gd:3"}` + verdict,
			[]gates.Finding{at3(gates.ScriptError, "boom"), at3(gates.FailVerdict, "FAIL: bag"), at3(gates.FailVerdict, "FAIL: late"), closing},
			"test_a: bag|;boom|;test_a: late|;",
		},
		"an error names its step": {
			`{"began":"test_a"}{"step":"click Go","place":"res://t.gd:4"}{"stepped":false}` +
				strings.TrimPrefix(raised, `{"began":"test_a"}`) + `{"ended":"test_a"}`,
			[]gates.Finding{at3(gates.ScriptError, "boom"), echo, closing}, "boom|It came during test_a, at line 4: click Go.;",
		},
		"a time-out after the tests": {`{"began":"test_b"}{"ended":"test_b"}`, []gates.Finding{{Reason: gates.Timeout, Message: "late"}}, "late|;"},
	} {
		got := ""
		for _, finding := range read(c.lines).Explain(c.findings) {
			got += finding.Message + "|" + finding.Hint + ";"
		}
		if got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
