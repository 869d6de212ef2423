package controls

import (
	"context"
	"errors"
	"testing"
	"time"

	"gdgate/gates"
	"gdgate/internal/plan"
	"gdgate/internal/pool"
	"gdgate/internal/report"
	"gdgate/internal/rig"
)

func TestWithoutAProofNothingRuns(t *testing.T) {
	result := Proof{}.Run(t.Context(), rig.Job{Suite: plan.Suite{Command: []string{"echo", "X TEST: PASS"}}})
	if result.Passed() || result.Err == nil {
		t.Errorf("%+v", result)
	}
}

func TestOnlyThePlantedReasonIsARejection(t *testing.T) {
	ended := func(stdout string, end gates.Ending) rig.Result {
		transcript := gates.NewTranscript(gates.Rules{})
		out, _ := transcript.Streams()
		_, _ = out.Write([]byte(stdout))
		return rig.Result{Outcome: transcript.Judge(end)}
	}
	for name, c := range map[string]struct {
		reason gates.Reason
		result rig.Result
		want   bool
	}{
		"the planted reason":  {gates.FailVerdict, ended("FAIL\n", gates.Exited(1)), true},
		"a pass":              {gates.FailVerdict, ended("X TEST: PASS\n", gates.Exited(0)), false},
		"and another reason":  {gates.FailVerdict, ended("FAIL\nSCRIPT ERROR: x\n", gates.Exited(1)), false},
		"and a time-out":      {gates.FailVerdict, ended("FAIL\n", gates.TimedOut(time.Second)), false},
		"a failed start":      {gates.Crash, rig.Result{Err: errors.New("no such file")}, false},
		"not run":             {gates.NoVerdict, rig.Result{}, false},
		"a clean one not run": {"", rig.Result{}, false},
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

func TestAnswersAreCountedNotStored(t *testing.T) {
	for sum, want := range map[string]int{"SEND+MORE=MONEY": 1, "TWO+TWO=FOUR": 7, "A+A=B": 4, "AB+AB=AB": 0} {
		if got := countAnswers(sum); got != want {
			t.Errorf("%s has %d answers, want %d", sum, got, want)
		}
	}
}
