package report

import (
	"slices"

	"gdgate/gates"
	"gdgate/internal/plan"
	"gdgate/internal/sys/text"
)

// Again has the command lines from which each finding gets the one that shows it again.
type Again struct {
	// Run takes the name of a suite, and Check that of a file.
	Run, Check string
}

// Filter is the end of a command that runs just the same of a suite again.
func (s Suite) Filter() string {
	if len(s.Only) == 0 {
		return text.ShellNames(s.Seed, s.Name)
	}
	var filters []string
	for _, test := range s.Only {
		filters = append(filters, s.Name+plan.TestSeparator+test)
	}
	return text.ShellNames(s.Seed, filters...)
}

// InSuite returns a suite whose findings have their command.
func (a Again) InSuite(suite Suite) Suite {
	command := func(Finding) string { return a.Run + " " + suite.Filter() }
	suite.Findings, suite.Warnings = withAgain(suite.Findings, command), withAgain(suite.Warnings, command)
	return suite
}

// InChecks returns findings of the checks with their command.
func (a Again) InChecks(findings []Finding) []Finding {
	return withAgain(findings, func(f Finding) string {
		switch {
		case f.Reason == gates.Export:
			return a.Run
		case f.Source == "": // only a file of the project is quoted
			return a.Check
		}
		return a.Check + " " + text.ShellNames("", f.File)
	})
}

// InProject returns faults that keep the project from running, with their command.
func (a Again) InProject(findings []Finding) []Finding {
	return withAgain(findings, func(Finding) string { return a.Run })
}

// Enter gives each finding of a run its command.
func (a Again) Enter(run *Run) {
	run.Findings = a.InProject(run.Findings)
	run.Typecheck.Findings, run.Typecheck.Warnings = a.InChecks(run.Typecheck.Findings), a.InChecks(run.Typecheck.Warnings)
	for i, suite := range run.Suites {
		run.Suites[i] = a.InSuite(suite)
	}
}

// withAgain keeps a command that a finding has, as one from a shard does.
func withAgain(findings []Finding, command func(Finding) string) []Finding {
	findings = slices.Clone(findings)
	for i, finding := range findings {
		if finding.Again == "" {
			findings[i].Again = command(finding)
		}
	}
	return findings
}
