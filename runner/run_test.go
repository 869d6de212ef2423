package runner

import (
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"gdgate/gates"
	"gdgate/internal/plan"
	"gdgate/internal/report"
)

const passes, fails = `echo "A TEST: PASS"`, `echo "A TEST: FAIL"`

func shell(name, script string) plan.Suite {
	return plan.Suite{Name: name, Command: []string{"sh", "-c", script}}
}

// planOf has no project, so this very program plays the controls.
func planOf(t *testing.T, suites ...plan.Suite) *plan.Plan {
	return &plan.Plan{Root: t.TempDir(), Timeout: time.Minute, Suites: suites}
}

func resolve(t *testing.T, p *plan.Plan, request plan.Request) *plan.Resolved {
	t.Helper()
	resolved, err := plan.Resolve(p, request)
	if err != nil {
		t.Fatal(err)
	}
	return resolved
}

// wantRun holds a run to its result and to that of each suite, as in "red a:pass b:fail".
func wantRun(t *testing.T, p *plan.Plan, request plan.Request, want string) *report.Run {
	t.Helper()
	run, err := Run(t.Context(), resolve(t, p, request), nil)
	if err != nil {
		t.Fatal(err)
	}
	got := string(run.Result())
	for _, suite := range run.Suites {
		got += " " + suite.Name + ":" + suite.Result.String()
	}
	if got != want {
		t.Fatalf("got %q, want %q", got, want)
	}
	return run
}

func TestWhatWasCalledOffIsRunAgainWithWhatFailed(t *testing.T) {
	p := planOf(t, shell("a", passes), shell("b", fails), shell("c", passes))
	wantRun(t, p, plan.Request{FailFast: true, Jobs: 1}, "red a:pass b:fail c:not-run")
	p.Suites[1] = shell("b", passes)
	if run := wantRun(t, p, plan.Request{Failed: true}, "green b:pass c:pass"); !run.Partial() {
		t.Error("a run of some suites is not partial")
	}
	run := wantRun(t, p, plan.Request{Failed: true}, "green a:pass b:pass c:pass")
	if !strings.Contains(strings.Join(run.Notes, "\n"), "nothing to rerun") {
		t.Errorf("%q", run.Notes)
	}
}

func TestRepeatsStopAtTheSeedThatFails(t *testing.T) {
	p := planOf(t, shell("flaky", `if [ "$GDGATE_SEED" = 8 ]; then `+fails+`; else `+passes+`; fi`), shell("steady", passes))
	run := wantRun(t, p, plan.Request{Repeat: 3, Seed: new(int64(7))}, "red flaky:fail steady:pass")
	if flaky, steady := run.Suites[0], run.Suites[1]; flaky.Seed != "8" || flaky.Runs != 2 || steady.Runs != 3 {
		t.Errorf("%+v", run.Suites)
	}
}

func TestNoSuiteRunsAfterAFailedCheckOrControl(t *testing.T) {
	p := planOf(t, shell("a", passes))
	p.Controls = []plan.Control{{Suite: shell("planted", passes), Reason: gates.FailVerdict}}
	wantRun(t, p, plan.Request{}, "untrusted a:not-run")
	p.Controls, p.Check.Command = nil, []string{"sh", "-c", "exit 1"}
	wantRun(t, p, plan.Request{}, "red a:not-run")
	wantRun(t, p, plan.Request{Scope: plan.ControlsOnly}, "green")
}

func TestAGreenIsRefusedIfTheSettingsChangeUnderIt(t *testing.T) {
	p := planOf(t, shell("a", "echo strict = true >gdgate.toml; "+passes))
	if _, err := Run(t.Context(), resolve(t, p, plan.Request{}), nil); err == nil || !strings.Contains(err.Error(), "gdgate.toml changed during the run") {
		t.Error(err)
	}
}

func TestDueSaysWhyEachSuiteWouldRun(t *testing.T) {
	clock := shell("clock", passes)
	clock.Uncached = true
	ignore := func(string) {}
	due, err := Due(t.Context(), resolve(t, planOf(t, shell("a", passes), clock), plan.Request{}), ignore, ignore)
	if err != nil || !slices.Equal(slices.Sorted(maps.Keys(due)), []string{"a", "clock"}) || due["clock"] != "it has cache = false" {
		t.Errorf("%q, %v", due, err)
	}
}

func TestFailedControlsAreBlamedInTheTypeChecksWords(t *testing.T) {
	fault := gates.Finding{Reason: gates.ScriptError, File: "res://saves.gd", Message: "cannot start"}
	inFile := gates.Finding{Reason: gates.Typecheck, File: "res://saves.gd", Message: "unknown name"}
	elsewhere := gates.Finding{Reason: gates.Typecheck, File: "res://hud.gd", Message: "bad type"}
	if got := blame([]gates.Finding{fault}, []gates.Finding{elsewhere, inFile}); len(got) != 1 || got[0].Message != inFile.Message {
		t.Errorf("%+v", got)
	}
	if got := blame([]gates.Finding{fault}, []gates.Finding{elsewhere}); len(got) != 1 || !strings.Contains(got[0].Hint, "look at its autoloads") {
		t.Errorf("%+v", got)
	}
}
