// Package ci shows a run to CI systems: as JUnit XML, as SARIF, and in the terms of GitHub Actions.
// Text from a suite stays text in each.
package ci

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"gdgate/gates"
	"gdgate/internal/plan"
	"gdgate/internal/report"
	"gdgate/internal/sys/text"
)

// The groups of cases.
const (
	groupGate      = "gate"
	groupControls  = "controls"
	groupTypecheck = "typecheck"
	groupSuites    = "suites"
)

// testCase is a suite, or anything else that had to hold, dressed as one.
type testCase struct {
	group string
	report.Suite
}

// casesOf lists all that a run stood on, whether it ran or not.
func casesOf(run *report.Run) []testCase {
	var cases []testCase
	add := func(group string, suite report.Suite) { cases = append(cases, testCase{group, suite}) }
	if len(run.Gaps) > 0 {
		merge := report.Suite{Name: "the shards add up", Result: report.Fail}
		for _, gap := range run.Gaps {
			merge.Findings = append(merge.Findings, report.Finding{Reason: "merge", Message: gap})
		}
		add(groupGate, merge)
	}
	if len(run.Findings) > 0 {
		project := report.Suite{Name: "the project can be run", Result: report.Fail, Findings: run.Findings}
		if run.Import != nil {
			project.Log = run.Import.Log
		}
		add(groupGate, project)
	}
	for _, control := range run.Controls {
		add(groupControls, controlCase(control))
	}
	if len(run.Controls) == 0 {
		add(groupControls, report.Suite{Name: "controls"})
	}
	if check, parts := run.Typecheck.Split(); run.Scope != plan.ControlsOnly {
		add(groupTypecheck, report.Suite{
			Name: "typecheck", Result: check.Result, Seconds: check.Seconds, Findings: check.Findings, Warnings: check.Warnings, Log: check.Log,
		})
		for _, part := range parts {
			add(groupTypecheck, report.Suite{Name: string(part.Reason), Result: part.Result, Findings: part.Findings, Warnings: part.Warnings})
		}
	}
	for _, suite := range run.Suites {
		add(groupSuites, suite)
	}
	cases = slices.Concat(cases, provingCases(run), coverageCases(run))
	// A run can be red with no case at fault, as when every suite skips.
	if run.Result() != report.Green && !slices.ContainsFunc(cases, testCase.isBad) {
		add(groupGate, report.Suite{Name: "result", Result: report.Fail, Findings: []report.Finding{{Reason: gates.Reason(run.Result()), Message: run.Summary()}}})
	}
	return cases
}

// singleTestsOf lists what a framework ran, grouped by suite.
func singleTestsOf(run *report.Run) (cases []testCase) {
	for _, suite := range run.Suites {
		for _, test := range suite.Tests {
			single := report.Suite{Name: test.Name, File: cmp.Or(test.File, suite.File), Result: test.Result, Seconds: test.Seconds}
			if test.Result == report.Fail {
				single.Findings = []report.Finding{{Reason: gates.FailVerdict, Message: test.Message, File: test.File, Line: test.Line}}
			}
			if test.Result == report.Skip {
				single.Skipped = test.Message
			}
			cases = append(cases, testCase{groupSuites + "." + suite.Name, single})
		}
	}
	return cases
}

func controlCase(control report.Control) report.Suite {
	suite := report.Suite{Name: control.Name, Result: report.Pass, Seconds: control.Seconds, Log: control.Log}
	if !control.AsPlanted {
		suite.Result = report.Fail
		suite.Findings = []report.Finding{{
			Reason: gates.Reason(report.Untrusted), Message: fmt.Sprintf("must end as %s, but got: %s", control.Want, control.Got), Hint: control.Cause,
		}}
	}
	return suite
}

func (c testCase) failed() bool { return c.Result == report.Fail || len(c.Findings) > 0 }
func (c testCase) isBad() bool  { return c.failed() || c.Result == report.NotRun }

// cause is the first finding of a failed case.
func (c testCase) cause() report.Finding {
	if len(c.Findings) == 0 {
		return report.Finding{Reason: "fail", Message: "no reason was recorded"}
	}
	return c.Findings[0]
}

// details is a failure as printable lines, within about limit bytes.
func (c testCase) details(limit int) string {
	var lines []string
	for _, finding := range c.Findings {
		lines = append(lines, finding.String())
		if finding.Source != "" {
			lines = append(lines, fmt.Sprintf("%6d | %s", finding.Line, finding.Source))
		}
		lines = append(lines, explanationOf(finding)...)
	}
	if len(c.Tail) > 0 {
		lines = append(lines, "its last lines:")
	}
	for _, line := range c.Tail {
		lines = append(lines, "  | "+line)
	}
	if c.Seed != "" {
		lines = append(lines, "seed: "+c.Seed)
	}
	return printableLines(lines, limit)
}

// explanationOf is a finding's callers, its further places and its hint.
func explanationOf(finding report.Finding) []string {
	const mostPlaces = 50
	callers := ""
	for _, frame := range finding.Backtrace {
		if frame.String() != finding.Place() {
			callers += fmt.Sprintf("called from %s in %s()\n", frame.Place, frame.Function)
		}
	}
	return strings.FieldsFunc(callers+finding.AlsoAt(mostPlaces)+"\n"+finding.Hint, func(r rune) bool { return r == '\n' })
}

func printableLines(lines []string, limit int) string {
	var kept []string
	for _, line := range lines {
		if limit < 0 {
			kept = append(kept, "…")
			break
		}
		kept = append(kept, text.Printable(text.Shorten(line, limit)))
		limit -= len(kept[len(kept)-1]) + 1
	}
	return strings.Join(kept, "\n")
}
