package executor

import (
	"context"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"gdgate/gates"
	"gdgate/internal/godot"
	"gdgate/internal/plan"
	"gdgate/internal/plan/pins"
	"gdgate/internal/report/warnings"
	"gdgate/internal/scenerun/screenshot"
	"gdgate/internal/sys/proc"
	"gdgate/internal/test/standin"
)

const (
	passes      = `echo "A TEST: PASS - 2 checks";`
	smokePasses = `echo "GDGATE SMOKE TEST: PASS - 1 check";`
	leaks       = `echo "WARNING: ObjectDB instances leaked at exit" >&2;`
	raises      = `echo "SCRIPT ERROR: no fuel" >&2; echo "   at: fly (res://ship.gd:4)" >&2;`
)

// withEngine returns an executor whose engine is this shell script.
func withEngine(t *testing.T, script string, p *plan.Plan) Executor {
	supervisor, err := proc.NewSupervisor()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(supervisor.Close)
	dir := t.TempDir()
	return Executor{
		Supervisor: supervisor, Root: dir, ProjectDir: dir, Out: t.TempDir(), Timeout: time.Minute, Warnings: warnings.For(p),
		Engine: godot.Engine{Path: standin.Script(t, filepath.Join(dir, "godot"), script), Major: 4},
	}
}

func reasonsOf(findings []gates.Finding) string {
	var reasons []string
	for _, finding := range findings {
		reasons = append(reasons, string(finding.Reason))
	}
	return strings.Join(reasons, " ")
}

func TestEachDriverLaunchesItsKind(t *testing.T) {
	r := withEngine(t, "", &plan.Plan{})
	shot := &plan.Shot{Sizes: []plan.Size{{Width: 3, Height: 2}}}
	for _, c := range []struct {
		suite          plan.Suite
		ends, variable string
	}{
		{plan.Suite{Path: "a.gd", Args: []string{"hard"}}, "--script res://a.gd -- hard", "GDGATE_ARTIFACTS="},
		{plan.Suite{Path: "a.tscn", FixedFPS: 30}, "--fixed-fps 30 res://a.tscn", "XDG_DATA_HOME="},
		{plan.Suite{Command: []string{"make"}, Args: []string{"test"}}, "make test", "GODOT="},
		{plan.Suite{Path: "a.gd", Kit: &plan.Kit{Launched: true}, Only: []string{"x", "y"}}, "launch.gd res://a.gd --gdgate-only=x,y", "XDG_"},
		{plan.Suite{Path: "a.gd", Kit: &plan.Kit{}, Comparison: &plan.Comparison{}}, "--script res://a.gd", screenshot.CompareVariable},
		{plan.Suite{Path: "a.tscn", Smoke: &plan.Smoke{}}, "/gdgate_smoke.gd", "GDGATE_SEED=1"},
		{plan.Suite{Path: "a.tscn", Shot: shot, Display: true}, "/gdgate_camera.gd", "GDGATE_SHOT_SIZES=3x2"},
	} {
		spec, err := r.Standalone(c.suite, "", t.TempDir())
		if err != nil || !strings.HasSuffix(strings.Join(spec.Argv, " "), c.ends) {
			t.Errorf("%q does not end in %q: %v", spec.Argv, c.ends, err)
		}
		if !slices.ContainsFunc(spec.Env, func(entry string) bool { return strings.HasPrefix(entry, c.variable) }) {
			t.Errorf("%q is not given %s", spec.Argv, c.variable)
		}
	}
}

func TestHowAJobIsJudged(t *testing.T) {
	script, smoke := plan.Suite{Path: "a.gd"}, plan.Suite{Path: "a.tscn", Smoke: &plan.Smoke{}}
	strict := plan.Plan{Strict: true}
	pinned := plan.Plan{PinnedFindings: pins.Findings{{Kind: pins.InSmokeRun, File: "ship.gd", Message: "no fuel"}: 1}}
	floor := gates.Rules{PinnedChecks: 3}
	for name, c := range map[string]struct {
		prints             string
		job                Job
		plan               plan.Plan
		findings, warnings string
	}{
		"a pass":                      {prints: passes, job: Job{Suite: script}},
		"a leak":                      {prints: passes + leaks, job: Job{Suite: script}, warnings: "leak"},
		"a leak under strict":         {prints: passes + leaks, job: Job{Suite: script}, plan: strict, findings: "leak"},
		"a control ignores strict":    {prints: passes + leaks, job: Job{Suite: script, Planted: true}, plan: strict, warnings: "leak"},
		"a strict control":            {prints: passes + leaks, job: Job{Suite: script, Planted: true, Strict: true}, findings: "leak"},
		"below its pin":               {prints: passes, job: Job{Suite: plan.Suite{Path: "a.gd", Rules: floor}}, findings: "fewer-checks"},
		"some tests have no pin":      {prints: passes, job: Job{Suite: plan.Suite{Path: "a.gd", Rules: floor, Only: []string{"x"}}}},
		"a suite that is gone":        {prints: passes, job: Job{Suite: plan.Suite{Missing: "gone"}}, findings: "missing-suite"},
		"a hang":                      {prints: "sleep 60", job: Job{Suite: plan.Suite{Path: "a.gd", Timeout: time.Millisecond}}, findings: "timeout"},
		"a comparison of nothing":     {prints: passes, job: Job{Suite: plan.Suite{Path: "a.gd", Comparison: &plan.Comparison{}}}, findings: "no-verdict"},
		"a smoke run may leak":        {prints: smokePasses + leaks, job: Job{Suite: smoke}, plan: strict},
		"the game's log is no result": {prints: `echo "A TEST: FAIL";` + smokePasses, job: Job{Suite: smoke}},
		"nor is its pass":             {prints: passes, job: Job{Suite: smoke}, findings: "no-verdict"},
		"an error of the game":        {prints: raises + smokePasses, job: Job{Suite: smoke}, findings: "script-error"},
		"a pinned error":              {prints: raises + smokePasses, job: Job{Suite: smoke}, plan: pinned},
		"a pin is only for smoke":     {prints: raises + passes, job: Job{Suite: script}, plan: pinned, findings: "script-error"},
	} {
		c.job.Name = name
		got := withEngine(t, c.prints, &c.plan).Run(t.Context(), c.job)
		if reasonsOf(got.Findings()) != c.findings || reasonsOf(got.Warnings()) != c.warnings || got.Passed() != (c.findings == "") {
			t.Errorf("%s: passed %v, findings %v, warnings %v", name, got.Passed(), got.Findings(), got.Warnings())
		}
	}
}

func TestASmokeRunNamesTheInputsBeforeItsError(t *testing.T) {
	r := withEngine(t, `echo "gdgate input: press jump" >&2;`+raises+smokePasses, &plan.Plan{})
	got := r.Run(t.Context(), Job{Suite: plan.Suite{Name: "a", Path: "a.tscn", Smoke: &plan.Smoke{Play: true, Main: true}}, Seed: "7"})
	if findings := got.Findings(); len(findings) != 1 || !strings.Contains(findings[0].Hint, "With seed 7, the last inputs were:\n  press jump") {
		t.Errorf("%+v", findings)
	}
}

func TestAJobThatIsCalledOffHasNoJudgement(t *testing.T) {
	ctx, callOff := context.WithCancel(t.Context())
	defer callOff()
	job := Job{Suite: plan.Suite{Name: "a", Path: "a.gd"}, Live: func(_, _ string) { callOff() }}
	if got := withEngine(t, passes+"sleep 60", &plan.Plan{}).Run(ctx, job); !got.Interrupted || got.Passed() {
		t.Errorf("%+v", got)
	}
}
