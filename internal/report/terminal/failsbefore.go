package terminal

import (
	"gdgate/internal/report"
	"gdgate/internal/sys/text"
)

// FailsBefore shows the suites on the earlier code, each kind of evidence apart.
func (p *Printer) FailsBefore(result *report.FailsBefore) {
	p.Linef("at %s (%.12s), with %s put back:", result.Rev, result.Commit, text.Plural(len(result.Reverted), "file"))
	for _, kind := range []struct {
		evidence      report.Evidence
		lead, meaning string
	}{
		{report.Fails, "fails", ""},
		{report.FailsToLoad, "weak", "It only fails to load there, which does not show that a check can fail. To show that, test through code that was there already."},
		{report.Passes, "PASSES", "It is green on both sides, so it does not show the fault that was fixed."},
		{report.Unsteady, "UNSTEADY", "It was red in only one of two runs there."},
		{report.NoEvidence, "NOT RUN", "It skipped on one side, or was never started."},
	} {
		for _, suite := range result.Suites {
			if suite.Evidence == kind.evidence {
				p.regression(result.Proves(suite), kind.lead, kind.meaning, suite)
			}
		}
	}
}

func (p *Printer) regression(proves bool, lead, meaning string, suite report.Regression) {
	style := Bad
	if proves && meaning == "" {
		style = Good
	} else if proves {
		style = Doubt
	}
	p.row(style, lead, "  "+suite.Name, suite.Seconds)
	p.findings(suite.Findings, maxWarnings, Plain, "")
	if meaning != "" {
		p.Linef("%s%s", indent, meaning)
	}
	if suite.Log != "" {
		p.Line(Faint, indent+"log: "+suite.Log, "")
	}
}
