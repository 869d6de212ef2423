package controls

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"gdgate/gates"
	"gdgate/internal/executor"
	"gdgate/internal/framework"
	"gdgate/internal/plan"
	"gdgate/internal/report"
	"gdgate/internal/sys/pool"
	"gdgate/internal/sys/proc"
)

func TestWithoutAProofNothingRuns(t *testing.T) {
	result := Proof{}.Run(t.Context(), executor.Job{Suite: plan.Suite{Command: []string{"echo", "X TEST: PASS"}}})
	if result.Passed() || result.Err == nil {
		t.Errorf("%+v", result)
	}
}

func TestOnlyThePlantedReasonIsARejection(t *testing.T) {
	ended := func(stdout string, end gates.Ending) executor.Result {
		transcript := gates.NewTranscript(gates.Rules{})
		out, _ := transcript.Streams()
		_, _ = out.Write([]byte(stdout))
		return executor.Result{Outcome: transcript.Judge(end)}
	}
	for name, c := range map[string]struct {
		reason gates.Reason
		result executor.Result
		want   bool
	}{
		"the planted reason":  {gates.FailVerdict, ended("FAIL\n", gates.Exited(1)), true},
		"a pass":              {gates.FailVerdict, ended("X TEST: PASS\n", gates.Exited(0)), false},
		"and another reason":  {gates.FailVerdict, ended("FAIL\nSCRIPT ERROR: x\n", gates.Exited(1)), false},
		"and a time-out":      {gates.FailVerdict, ended("FAIL\n", gates.TimedOut(time.Second)), false},
		"a failed start":      {gates.Crash, executor.Result{Err: errors.New("no such file")}, false},
		"not run":             {gates.NoVerdict, executor.Result{}, false},
		"a clean one not run": {"", executor.Result{}, false},
	} {
		if got := judge(plan.Control{Reason: c.reason}, c.result); got.AsPlanted != c.want {
			t.Errorf("%s: %+v", name, got)
		}
	}
}

func TestOneTimeOutEndsTheTrials(t *testing.T) {
	hangs := func(context.Context) attempt {
		return attempt{control: report.Control{Name: "hangs"}, findings: []gates.Finding{{Reason: gates.Timeout}}}
	}
	if attempts := tryAll(t.Context(), pool.New(1, 0), []trial{hangs, hangs, hangs}); len(attempts) != 1 || attempts[0].control.AsPlanted {
		t.Errorf("%+v", attempts)
	}
}

// commandExecutor has no project, so this very program plays the controls.
func commandExecutor(t *testing.T) executor.Executor {
	supervisor, err := proc.NewSupervisor()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(supervisor.Close)
	return executor.Executor{Supervisor: supervisor, Pool: pool.New(2, 0), Root: t.TempDir(), Out: t.TempDir(), Timeout: time.Minute}
}

func TestOnlyAWholeProofRunsSuites(t *testing.T) {
	r, suite := commandExecutor(t), plan.Suite{Name: "x", Command: []string{"echo", "X TEST: PASS"}}
	prove := func(p plan.Plan, scope plan.Scope) Proof {
		proof, _, err := Prove(t.Context(), r, &plan.Resolved{Plan: &p}, scope)
		if err != nil {
			t.Fatal(err)
		}
		return proof
	}
	extended := func(proof Proof, prints string) Proof {
		proof, _ = proof.Extend(t.Context(), []plan.Control{{Suite: plan.Suite{Command: []string{"echo", prints}}, Reason: gates.FailVerdict}})
		return proof
	}
	whole := prove(plan.Plan{}, plan.WholeGate)
	for name, c := range map[string]struct {
		proof Proof
		runs  bool
	}{
		"whole":                       {whole, true},
		"of the type-check alone":     {prove(plan.Plan{}, plan.CheckOnly), false},
		"with too loose a verdict":    {prove(plan.Plan{Rules: gates.Rules{Verdict: regexp.MustCompile("second")}}, plan.WholeGate), false},
		"with an own control":         {extended(whole, "FAIL"), true},
		"with one that passes":        {extended(whole, "X TEST: PASS"), false},
		"with nothing but an own one": {extended(Proof{}, "FAIL"), false},
	} {
		if result := c.proof.Run(t.Context(), executor.Job{Suite: suite}); result.Passed() != c.runs {
			t.Errorf("a proof %s: %v", name, result.Findings())
		}
	}
	suite.Framework = &framework.File{Use: &framework.Use{Framework: &framework.Framework{}}}
	if result := whole.Run(t.Context(), executor.Job{Suite: suite}); result.Err == nil || !strings.Contains(result.Err.Error(), "not been proved") {
		t.Errorf("a framework whose controls never ran: %v", result.Err)
	}
}

func TestASuiteNeedsTheControlsOfItsDriver(t *testing.T) {
	shot := &plan.Shot{Sizes: []plan.Size{{Width: 8, Height: 8}}}
	for _, suite := range []plan.Suite{
		{Name: "smoke", Smoke: &plan.Smoke{}},
		{Name: "screenshot", Shot: shot},
		{Name: "compared screenshot", Shot: shot, Comparison: &plan.Comparison{}},
		{Name: "compared kit suite", Kit: &plan.Kit{}, Comparison: &plan.Comparison{}},
		{Name: "framework", Framework: &framework.File{Use: &framework.Use{Framework: &framework.Framework{Name: "GUT"}}}},
	} {
		tried := controlsToTry(&plan.Resolved{Plan: &plan.Plan{}, Chosen: []plan.Suite{suite}})
		if len(tried) == 0 || !(Proof{executor: &executor.Executor{}, drivers: tried}).CanRun(suite) {
			t.Errorf("%s cannot run after %q", suite.Name, tried)
		}
		for i, name := range tried {
			if (Proof{executor: &executor.Executor{}, drivers: slices.Delete(slices.Clone(tried), i, i+1)}).CanRun(suite) {
				t.Errorf("%s can run without %q", suite.Name, name)
			}
		}
	}
}
