package ci_test

import (
	"encoding/json"
	"errors"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gdgate/internal/report"
	"gdgate/internal/report/ci"
	"gdgate/internal/test/env"
)

type sarifEntry struct {
	Level            string
	Message          struct{ Text string }
	RelatedLocations []struct{}
}

type sarifRun struct {
	Results     []sarifEntry
	Invocations []struct {
		ExecutionSuccessful        bool
		ToolExecutionNotifications []sarifEntry
	}
}

func sarifOf(t *testing.T, run *report.Run) sarifRun {
	t.Helper()
	var log struct{ Runs []sarifRun }
	data, err := ci.SARIF(run)
	if err := errors.Join(err, json.Unmarshal(data, &log)); err != nil {
		t.Fatal(err)
	}
	return log.Runs[0]
}

func TestSARIFStaysWithinGitHubsLimitsAndDropsWarningsFirst(t *testing.T) {
	run := greenRun()
	run.Suites[0].Warnings = slices.Repeat([]report.Finding{{File: "a.gd"}}, 25_002)
	everywhere := report.Finding{File: "b.gd", Also: slices.Repeat([]report.Place{{File: "b.gd"}}, 1099)}
	run.Suites = append(run.Suites, report.Suite{Name: "b", Result: report.Fail, Findings: []report.Finding{everywhere}})

	got := sarifOf(t, run)
	first, notes := got.Results[0], got.Invocations[0].ToolExecutionNotifications
	if len(got.Results) != 25_000 || len(notes) != 1 || !strings.HasPrefix(notes[0].Message.Text, "3 more") {
		t.Errorf("%d results, and the notifications %v", len(got.Results), notes)
	}
	if first.Level != "error" || len(first.RelatedLocations) != 1000 || !strings.Contains(first.Message.Text, "99 more places") {
		t.Errorf("the first is an %s with %d related locations: %s", first.Level, len(first.RelatedLocations), first.Message.Text)
	}
}

func TestOnlyAFailedInvocationHasANotificationOfLevelError(t *testing.T) {
	for _, isTrusted := range []bool{true, false} {
		run := redRun(1, "in no file")
		run.Controls[0].AsPlanted = isTrusted
		invocation := sarifOf(t, run).Invocations[0]
		notes := invocation.ToolExecutionNotifications
		hasError := slices.ContainsFunc(notes, func(note sarifEntry) bool { return note.Level == "error" })
		if len(notes) == 0 || invocation.ExecutionSuccessful != isTrusted || hasError == isTrusted {
			t.Errorf("trusted is %t: %+v", isTrusted, invocation)
		}
	}
}

// coveredRun has an if that ran with its body skipped, one that never ran, and a member between two functions.
func coveredRun() *report.Run {
	run := greenRun()
	run.Coverage = &report.Coverage{Files: []report.CoveredFile{{
		File: "rules.gd", Lines: []int{2, 3, 4, 6, 7, 8, 10}, Missed: []int{3, 6, 7},
		Functions: []report.CoveredFunction{
			{Name: "pay", Line: 1, LastLine: 4, Ran: true}, {Name: "idle", Line: 5, LastLine: 7},
			{Name: "end", Line: 9, LastLine: 10, Ran: true},
		},
		Branches: []report.Branch{{Line: 2}, {Line: 6}},
	}}}
	return run
}

func TestADecisionThatRanHasAWayThatWasTaken(t *testing.T) {
	lcov, _ := ci.LCOV(coveredRun())
	if want := "BRDA:2,0,0,0\nBRDA:2,0,1,1\nBRDA:6,0,0,-\nBRF:3\nBRH:1\n"; !strings.Contains(string(lcov), want) {
		t.Errorf("got\n%s", lcov)
	}
	cobertura, _ := ci.Cobertura(coveredRun())
	if want := `number="2" hits="1" branch="true" condition-coverage="50% (1/2)"`; !strings.Contains(string(cobertura), want) {
		t.Errorf("got\n%s", cobertura)
	}
}

func TestGenhtmlAcceptsTheTracefile(t *testing.T) {
	genhtml, dir := env.Tool(t, "genhtml"), t.TempDir()
	lcov, _ := ci.LCOV(coveredRun())
	env.Write(t, filepath.Join(dir, "rules.gd"), strings.Repeat("pass\n", 10))
	render := func(tracefile string, flags ...string) (string, error) {
		env.Write(t, filepath.Join(dir, "lcov.info"), tracefile)
		cmd := exec.Command(genhtml, append(flags, "-o", t.TempDir(), "lcov.info")...)
		cmd.Dir = dir
		out, err := cmd.CombinedOutput()
		return string(out), err
	}
	if _, err := render(strings.Replace(string(lcov), "BRDA:2,0,1,1\n", "", 1), "--branch-coverage"); err == nil {
		t.Fatalf("%s accepts an inconsistent file; install lcov 2.3 or later, as scripts/get-genhtml does", genhtml)
	}
	for _, flags := range [][]string{nil, {"--branch-coverage"}} {
		out, err := render(string(lcov), flags...)
		if err != nil || strings.Contains(out, "WARNING") || !strings.Contains(out, "(4 of 7 lines)") {
			t.Errorf("with %v: %v\n%s", flags, err, out)
		}
	}
}

func TestSARIFHasEachRuleWithItsEntryAndEachColumn(t *testing.T) {
	run := greenRun()
	run.Typecheck.Warnings = []report.Finding{{Reason: "wiring", Rule: "missing-node", File: "a.gd", Line: 2, Column: 5, EndColumn: 9}}
	data, err := ci.SARIF(run)
	if err != nil {
		t.Fatal(err)
	}
	text := strings.Join(strings.Fields(string(data)), " ")
	for _, want := range []string{
		`"ruleId": "missing-node"`, `"startLine": 2, "startColumn": 5, "endColumn": 9`, `"tags": [ "wiring" ]`,
		`"id": "missing-node", "shortDescription": { "text": "A node path that no node answers" }`, "$FuelBar",
	} {
		if !strings.Contains(text, want) {
			t.Errorf("%s is not in %s", want, text)
		}
	}
}
