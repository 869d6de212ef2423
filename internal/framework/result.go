package framework

import (
	"fmt"
	"slices"
	"strings"

	"gdgate/gates"
)

// FileResult is the judgement of one file. The zero value is none: the file has yet to be run to its end.
type FileResult struct {
	// Outcome has the count and the verdict. Findings and Warnings stand in for its own.
	Outcome            gates.Outcome
	Findings, Warnings []gates.Finding
	Tests              []Test
	Tail               []string
	Seconds            float64
	// BrokenOff means that the process ended in this file.
	BrokenOff bool
	judged    bool
}

// Judged is false for a file that a process left without a verdict through no fault of its own.
func (a FileResult) Judged() bool { return a.judged }

// Passed reports whether the file passed every gate.
func (a FileResult) Passed() bool {
	return a.judged && a.Outcome.Verdict() != "" && len(a.Findings) == 0
}

// conclude closes a file. Faults is what is wrong with its process. An ending that is not whole
// leaves tests unrun, which is then no further fault.
func (f *fileRun) conclude(ending gates.Ending, whole bool, faults ...gates.Finding) FileResult {
	f.release(false)
	own := slices.Concat(f.hookErrors, f.failures)
	if count, _ := f.transcript.Progress(); count == 0 {
		own = append(own, f.echoes...)
	}
	if whole {
		own = append(own, f.missingTests()...)
	}
	own = append(own, faults...)
	if f.crash != "" {
		f.tell(f.crash)
	}
	sound := whole && len(own) == 0 && !f.failed() && f.count(Fail) == 0
	if sound {
		f.tellVerdict()
	}
	outcome := f.transcript.Judge(ending)
	a := FileResult{
		Outcome: outcome, Findings: f.merge(outcome.Findings(), own, sound), Warnings: slices.Concat(outcome.Warnings(), f.warnings),
		Tests: f.tests, Tail: f.tail, Seconds: max(0, f.last-f.began), judged: true,
	}
	f.offerDeclaration(a.Findings)
	f.offerDeclaration(a.Warnings)
	for _, function := range f.unseen() {
		a.Tests = append(a.Tests, f.testFor(mark{Class: function.Class, Function: function.Name}))
	}
	return a
}

// tellVerdict lets the gates hold a file in which no test failed against its pin and may_skip.
func (f *fileRun) tellVerdict() {
	if passed := f.count(Pass); passed > 0 {
		f.tell(fmt.Sprintf("%s TEST: PASS - %d tests", f.Name, passed))
		return
	}
	f.tell(strings.TrimSuffix("SKIP of every test: "+oneLine(f.tests[0].Message), ": "))
	f.warnings = slices.DeleteFunc(f.warnings, func(w gates.Finding) bool { return w.Reason == gates.Skipped })
}

// merge puts causes first: the errors, then the failed tests, then how the process ended.
// That the gates were told no verdict is worth a finding only if nothing says why.
func (f *fileRun) merge(gated, own []gates.Finding, told bool) []gates.Finding {
	tooMany := false
	for text, count := range f.Rules.ExpectErrors {
		tooMany = tooMany || f.expected[text] > count
	}
	gated = slices.DeleteFunc(gated, func(finding gates.Finding) bool {
		// The tests that were left out may be those with the expected errors.
		return finding.Reason == gates.ExpectedError && len(f.Only) > 0 && !tooMany
	})
	if len(own)+len(gated) > 1 && !told {
		gated = slices.DeleteFunc(gated, func(finding gates.Finding) bool { return finding.Reason == gates.NoVerdict })
	}
	at := slices.IndexFunc(gated, func(finding gates.Finding) bool {
		return finding.Reason != gates.ScriptError && finding.Reason != gates.EngineError
	})
	if at < 0 {
		at = len(gated)
	}
	return slices.Insert(gated, at, own...)
}

// missingTests holds the run against the source, so that nothing can hide a test.
func (f *fileRun) missingTests() (faults []gates.Finding) {
	for _, function := range f.unseen() {
		test := f.testFor(mark{Class: function.Class, Function: function.Name})
		if function.Class == "" {
			faults = append(faults, test.finding(gates.NoVerdict, " is in the source, but "+f.Name+" did not run it"))
		} else {
			f.warnings = append(f.warnings, test.finding(gates.Skipped, " is in an inner class that "+f.Name+" does not run"))
		}
	}
	if len(f.tests)+len(faults) == 0 {
		faults = append(faults, gates.Finding{
			Reason: gates.NoChecks, Message: f.Name + " ran no test in this file", File: f.Path,
			Hint: "Add a function whose name starts with test_, or put the file in `exclude`.",
		})
	}
	return faults
}

// brokenOff closes the file in which a process ended, and blames the test that was running.
func (f *fileRun) brokenOff(end End) FileResult {
	where := Test{Name: "the file", File: f.Path}
	if f.running != nil {
		where = f.testFor(*f.running)
		where.Status, where.Message = Fail, "the process ended during this test"
		f.tests = append(f.tests, where)
		f.markRun(*f.running)
	}
	var faults []gates.Finding
	if end.Exited {
		end.Ending = gates.Exited(0, end.Leftovers...) // the fault below names the code
	}
	if end.Exited && f.crash == "" {
		faults = append(faults, gates.Finding{
			Reason: gates.NoVerdict, Message: fmt.Sprintf("the engine exited with code %d", end.Code), Hint: "Something called quit().",
		})
	}
	a := f.conclude(end.Ending, false, faults...)
	a.BrokenOff = true
	for i, finding := range a.Findings {
		if finding.File == "" && slices.Contains([]gates.Reason{gates.NoVerdict, gates.Crash, gates.Timeout}, finding.Reason) {
			a.Findings[i].Message += ", before the end of " + where.Name
			a.Findings[i].File, a.Findings[i].Line = where.File, where.Line
		}
	}
	return a
}
