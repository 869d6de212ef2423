package initconfig

import (
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/pelletier/go-toml/v2"

	"gdgate/gates"
	"gdgate/internal/plan"
	"gdgate/internal/report"
)

func trialOf(suites ...report.Suite) Trial {
	trial := Trial{Plan: &plan.Plan{}, Run: &report.Run{Suites: suites}}
	trial.Plan.Timeout, trial.Run.Typecheck.Result = time.Minute, report.Pass
	return trial
}

func wantSettings(t *testing.T, trial Trial, want map[string]any) {
	t.Helper()
	var got map[string]any
	err := toml.Unmarshal([]byte(trial.Text()), &got)
	if diff := cmp.Diff(want, got); diff != "" || err != nil {
		t.Errorf("%v\n%s\n%s", err, diff, trial.Text())
	}
}

func TestWhatPassesTodayIsDemanded(t *testing.T) {
	trial := trialOf(report.Suite{Result: report.Pass, Seconds: 40})
	trial.HasAddons, trial.AddonsPass = true, true
	wantSettings(t, trial, map[string]any{"timeout": "3m", "strict": true, "check": map[string]any{"addons": true}})
}

func TestWhatWouldTurnRedIntoGreenIsOnlyAComment(t *testing.T) {
	skips := report.Suite{Name: "a\nstrict = true", Result: report.Fail, Seconds: 500, Findings: []report.Finding{{}}, Warnings: []report.Finding{{}}}
	skips.Findings[0].Reason, skips.Findings[0].Setting = gates.Skipped, "may_skip = true"
	trial := trialOf(skips)
	trial.Plan.LeftOut = []plan.LeftOut{{Path: "tool.gd", Warn: true}, {Path: "base.gd"}}
	wantSettings(t, trial, map[string]any{"timeout": "1m"})
	for _, advice := range []string{"\n# may_skip = true\n", "\n# exclude = [\"tool.gd\"]\n", "\n# strict = true\n"} {
		if !strings.Contains(trial.Text(), advice) {
			t.Errorf("no %q in\n%s", advice, trial.Text())
		}
	}
}
