package ci

import (
	"fmt"
	"strings"

	"gdgate/gates"
	"gdgate/internal/report"
)

// provingCases lists what `mutate` and `fails-before` found wanting. Under a minimum score that is
// met, a survivor is only a warning.
func provingCases(run *report.Run) (cases []testCase) {
	if run.Mutation != nil {
		green := run.Result() == report.Green
		for _, mutant := range run.Mutation.With(report.Survived, report.Unreached) {
			findings := []report.Finding{{
				Reason: gates.Reason(mutant.Fate), Message: "no suite notices this change", File: mutant.File, Line: mutant.Line, Hint: strings.Join(mutant.Diff(), "\n"),
			}}
			suite := report.Suite{Name: fmt.Sprintf("mutant %d at %s", mutant.Number, mutant.Place()), Result: report.Fail, Findings: findings}
			if green {
				suite.Result, suite.Findings, suite.Warnings = report.Pass, nil, findings
			}
			cases = append(cases, testCase{string(run.Scope), suite})
		}
	}
	if before := run.FailsBefore; before != nil {
		for _, entry := range before.Suites {
			suite := report.Suite{Name: entry.Name + " at " + before.Rev, Result: report.Pass, Seconds: entry.Seconds, Log: entry.Log}
			if !before.Proves(entry) {
				suite.Result, suite.Findings = report.Fail, []report.Finding{{Reason: gates.Reason(entry.Evidence), Message: "it was not shown to fail at " + before.Rev}}
			}
			cases = append(cases, testCase{string(run.Scope), suite})
		}
	}
	return cases
}
