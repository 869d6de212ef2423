package html

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"gdgate/internal/report"
	"gdgate/internal/sys/text"
)

// page is all that the template shows.
type page struct {
	*report.Run
	Counts []count

	Remarks, Misfits  some[string]
	Faults            some[report.Finding]
	Proofs, OwnProofs []*row
	Failures          []*row
	Missed            some[report.Mutant]
	Regressions       some[report.Regression]
	Timeline          *timeline
	Covered           *coverage
	Explored          *exploration

	// Rows is everything that has a log, failures first.
	Rows                         []*row
	RowsCut, LogsCut, LogsAbsent int

	Sheets                                 []*sheet
	Pictures, PicturesCut, PicturesReduced int

	Changes    []*change
	ChangesCut int

	Flows    []*flow
	FlowsCut int
}

type count struct {
	Class, Label string
	Number       int
}

type rowKind string

const (
	suiteRow   rowKind = "suite"
	controlRow rowKind = "control"
	phaseRow   rowKind = "phase"
)

// row is a suite, a control or a phase, all in the shape of a suite.
type row struct {
	report.Suite
	Kind    rowKind
	ID      string
	Control report.Control
	Text    excerpt
	// FirstChange is the ID of the first of its changed pictures that the page shows.
	FirstChange string
	// FirstFlow is the ID of the steps of its first end-to-end test, a failed one if there is any.
	FirstFlow string

	Causes, Doubts   some[report.Finding]
	FailedTests, All some[report.Test]
	LastLines, Files some[string]
}

func (r *row) Failed() bool { return r.Result == report.Fail || len(r.Findings) > 0 }
func (r *row) Ran() bool    { return r.Result != report.NotRun }

// Status never shows a pass beside findings, whatever a report says.
func (r *row) Status() string {
	if r.Failed() {
		return report.Fail.String()
	}
	return r.Result.String()
}

// Cause is the first finding, on one short line.
func (r *row) Cause() string {
	if len(r.Findings) > 0 {
		return fmt.Sprintf("%s: %s", r.Findings[0].Label(), r.Findings[0].Message)
	}
	return r.Control.Got
}

// Chosen names the tests that a filter chose.
func (r *row) Chosen() string { return strings.Join(r.Only, ", ") }

func newPage(run *report.Run, files files) *page {
	p := &page{Run: run, Remarks: takeList(run.Notes), Misfits: takeList(run.Gaps), Faults: takeList(run.Findings), Counts: countsOf(run)}
	rows := rowsOf(run)
	p.Rows, p.RowsCut = rows[:min(maxRows, len(rows))], max(0, len(rows)-maxRows)
	for _, row := range p.Rows {
		if row.Control.Own && !row.Failed() {
			p.OwnProofs = append(p.OwnProofs, row)
		} else if row.Kind == controlRow {
			p.Proofs = append(p.Proofs, row)
		}
	}
	p.Failures = slices.DeleteFunc(slices.Clone(p.Rows), func(r *row) bool { return !r.Failed() })
	for _, row := range p.Failures {
		row.explain(budget(min(64<<10, failureBytes/len(p.Failures))))
	}
	p.addDetails()
	if run.Mutation != nil {
		p.Missed = takeList(slices.Concat(run.Mutation.With(report.Survived), run.Mutation.With(report.Unreached)))
	}
	if run.FailsBefore != nil {
		p.Regressions = takeList(run.FailsBefore.Suites)
	}
	p.Timeline, p.Covered = newTimeline(p), newCoverage(run.Coverage)
	p.Explored = newExploration(run.Exploration)
	p.addLogs(files)
	p.addPictures(files)
	return p
}

func rowsOf(run *report.Run) []*row {
	var suites, others []*row
	for i, suite := range run.Suites {
		suites = append(suites, &row{Suite: suite, Kind: suiteRow, ID: fmt.Sprint("suite-", i+1)})
	}
	if done := run.Import; done != nil {
		suite := report.Suite{Name: "import", Result: report.Pass, Seconds: done.Seconds, Log: done.Log, Verdict: done.Why}
		// An import that fails says so in the project's findings, before any control has run.
		if len(run.Controls) == 0 && len(run.Findings) > 0 {
			suite.Result = report.Fail
		}
		others = append(others, &row{Suite: suite, Kind: phaseRow, ID: "import"})
	}
	check, parts := run.Typecheck.Split()
	if check.Result != report.NotRun || len(check.Findings) > 0 {
		others = append(others, &row{Kind: phaseRow, ID: "typecheck", Suite: report.Suite{
			Name: "type-check", Result: check.Result, Seconds: check.Seconds, Log: check.Log, Verdict: check.Summary(),
			Findings: check.Findings, Warnings: check.Warnings,
		}})
	}
	for _, part := range parts {
		others = append(others, &row{Kind: phaseRow, ID: string(part.Reason), Suite: report.Suite{
			Name: string(part.Reason), Result: part.Result, Findings: part.Findings, Warnings: part.Warnings,
		}})
	}
	for i, control := range run.Controls {
		suite := report.Suite{Name: control.Name, Result: report.Fail, Seconds: control.Seconds, Log: control.Log}
		if control.AsPlanted {
			suite.Result = report.Pass
		}
		others = append(others, &row{Suite: suite, Kind: controlRow, ID: fmt.Sprint("control-", i+1), Control: control})
	}
	rows := slices.Concat(others, suites)
	// Sound controls come last in the list, unless that would cut them from the page.
	crowded := len(rows) > maxRows
	slices.SortStableFunc(rows, func(a, b *row) int { return cmp.Compare(a.rank(crowded), b.rank(crowded)) })
	return rows
}

func (r *row) rank(crowded bool) int {
	switch {
	case r.Failed():
		return 0
	case r.Kind != suiteRow && crowded:
		return 1
	case r.Kind != suiteRow && len(r.Warnings) == 0:
		return 4
	case r.Result != report.Pass || len(r.Warnings) > 0:
		return 2
	}
	return 3
}

// explain fills a failure's card. However little room there is, the first cause is named.
func (r *row) explain(room budget) {
	if r.Causes = take(&room, r.Findings); len(r.Causes.Items) == 0 && len(r.Findings) > 0 {
		first := r.Findings[0]
		brief := report.Finding{Reason: first.Reason, Rule: first.Rule, File: first.File, Line: first.Line}
		brief.Message = text.Shorten(first.Message, 160)
		r.Causes = some[report.Finding]{[]report.Finding{brief}, len(r.Findings) - 1}
	}
	// A failed test that is a finding already is not told twice.
	r.FailedTests = take(&room, slices.DeleteFunc(bare(r.Tests), func(test report.Test) bool {
		return test.Result != report.Fail || slices.ContainsFunc(r.Causes.Items, func(f report.Finding) bool {
			return f.File == test.File && f.Line == test.Line && strings.Contains(f.Message, test.Name)
		})
	}))
	r.LastLines = take(&room, r.Tail)
}

// addDetails fills what a row shows when it is opened.
func (p *page) addDetails() {
	fill := func(r *row, room budget) (used budget) {
		left := room
		r.Doubts, r.All, r.Files = take(&left, r.Warnings), take(&left, bare(r.Tests)), take(&left, r.Artifacts)
		return room - left
	}
	claims := make([]claim, len(p.Rows))
	for i, row := range p.Rows {
		claims[i] = claim{int(fill(row, detailBytes)), row.Failed()}
	}
	for i, room := range share(detailBytes, detailBytes, claims) {
		fill(p.Rows[i], budget(room))
	}
}

func countsOf(run *report.Run) []count {
	return slices.DeleteFunc([]count{
		{"fail", "failed", run.Count(report.Fail)}, {"pass", "passed", run.Count(report.Pass)}, {"skip", "skipped", run.Count(report.Skip)},
		{"not-run", "not run", run.Count(report.NotRun)}, {"not-run", "left out", run.LeftOut},
	}, func(c count) bool { return c.Number <= 0 })
}

// AsPlanted counts the controls that ended as they must.
func (p *page) AsPlanted() int {
	return len(slices.DeleteFunc(slices.Clone(p.Controls), func(c report.Control) bool { return !c.AsPlanted }))
}

// Failing counts the cards under Failures.
func (p *page) Failing() int { return len(p.Failures) + min(1, len(p.Findings)) + min(1, len(p.Gaps)) }

// Doubted lists the rows that have a card under Warnings.
func (p *page) Doubted() []*row {
	return slices.DeleteFunc(slices.Clone(p.Rows), func(r *row) bool { return len(r.Warnings) == 0 })
}

// Warned counts their warnings.
func (p *page) Warned() (count int) {
	for _, r := range p.Rows {
		count += len(r.Warnings)
	}
	return count
}
