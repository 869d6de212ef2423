package report_test

import (
	"strings"
	"testing"

	"gdgate/internal/plan"
	"gdgate/internal/report"
)

func TestUncheckedCSharpIsPartial(t *testing.T) {
	run := report.Run{Scope: plan.CheckOnly, Controls: []report.Control{{AsPlanted: true}}}
	run.Typecheck = report.Typecheck{Result: report.Pass, Warnings: []report.Finding{{Kind: "wiring"}}}
	if run.Word() != "GREEN" {
		t.Errorf("with another warning: %s", run.Word())
	}
	run.Typecheck.Warnings[0].Kind = plan.CSharp
	if run.Word() != "GREEN PARTIAL" || !strings.Contains(run.Summary(), "C# was not checked") {
		t.Errorf("%s  %s", run.Word(), run.Summary())
	}
}
