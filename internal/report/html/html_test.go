package html

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"gdgate/internal/report"
	"gdgate/internal/scenerun/screenshot"
	"gdgate/internal/test/env"
)

func wantTexts(t *testing.T, page string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if !strings.Contains(page, text) {
			t.Errorf("the page lacks %q", text)
		}
	}
}

func TestEveryKindOfResultIsExplained(t *testing.T) {
	run := newRun(t)
	run.Suites = []report.Suite{{Name: "a", Result: report.Pass, Seconds: 1, Tests: []report.Test{{Name: "test_jump", Result: report.Skip, Message: "not yet"}}}}
	run.Controls = append(run.Controls, report.Control{Name: "a jammed board", Own: true, AsPlanted: true})
	page := render(t, run)
	wantTexts(t, page, "<title>GREEN: 1 suite passed", "A bad exit code is seen", "test_jump", "not yet", "Its log is not in this page", "1 of your own")
	if strings.Contains(page, `id="failures"`) {
		t.Error("a green page has failures")
	}

	run.Scope, run.Mutation = report.MutateScope, &report.Mutation{Planned: 2, Mutants: []report.Mutant{
		{File: "a.gd", Line: 4, Before: "if a < b:", After: "if a <= b:", Fate: report.Survived}, {File: "caught.gd", Fate: report.Caught},
	}}
	page = render(t, run)
	wantTexts(t, page, "<title>RED: 2 mutants: 1 survived", "a.gd:4", "<del>if a &lt; b:</del><ins>if a &lt;= b:</ins>")
	if strings.Contains(page, "caught.gd") {
		t.Error("a caught mutant is among the survivors")
	}

	run = newRun(t)
	run.Controls[0] = report.Control{Name: "exit", Want: "exit-code", Got: "pass", Cause: "The exit code is lost"}
	page = render(t, run)
	wantTexts(t, page, "<title>UNTRUSTED", "Self-test: exit", "The exit code is lost")
	if strings.Contains(page, "A bad exit code is seen") {
		t.Error("a control that was not as planted is said to prove something")
	}
	wantTexts(t, render(t, &report.Run{Interrupted: true}), "<title>INTERRUPTED")
}

func TestFailuresComeFirstThenWarningsAndTheSelfTestIsOneLine(t *testing.T) {
	run := newRun(t)
	run.Suites = []report.Suite{
		{Name: "doubted", Result: report.Pass, Warnings: []report.Finding{{Reason: "leak", Message: "a leaked node"}}},
		{Name: "broken", Result: report.Fail, Findings: []report.Finding{{Reason: "crash", Message: "it fell over"}}},
	}
	rest := render(t, run)
	for _, text := range []string{`id="failures"`, "it fell over", `id="warnings"`, "a leaked node", `id="logs"`, `class="card self-test"><summary>`} {
		var found bool
		if _, rest, found = strings.Cut(rest, text); !found {
			t.Fatalf("%s is missing, or comes too early", text)
		}
	}
}

func TestOnlyTheRunsOwnFilesAreEmbedded(t *testing.T) {
	run := newRun(t)
	own := report.Suite{Result: report.Pass, Log: keep(t, run, "own.log", "its own words"), Artifacts: []string{keep(t, run, "own.png", noise(8, 8))}}
	env.Write(t, filepath.Join(run.Base, "secret.log"), "a secret")
	env.Write(t, filepath.Join(run.Base, "secret.png"), noise(8, 8))
	for link, target := range map[string]string{"link.log": "../secret.log", "link.png": "../secret.png", "up": ".."} {
		if err := os.Symlink(target, filepath.Join(run.Out, link)); err != nil {
			t.Fatal(err)
		}
	}
	run.Suites = []report.Suite{own}
	for _, stem := range []string{"secret", filepath.Join(run.Base, "secret"), ".gdgate/../secret", ".gdgate/link", ".gdgate/up/secret"} {
		run.Suites = append(run.Suites, report.Suite{Result: report.Pass, Log: stem + ".log", Artifacts: []string{stem + ".png"}})
	}
	page := render(t, run)
	wantTexts(t, page, "its own words", "5 pictures not shown")
	if strings.Contains(page, "a secret") || strings.Count(page, "data:image/") != 1 {
		t.Error("a file outside the run's folder is in the page")
	}

	data, _ := run.JSON()
	read, err := report.Parse([]byte(strings.Replace(string(data), "{", `{"Out": "/", "-": "/",`, 1)))
	if err != nil {
		t.Fatal(err)
	}
	read.Base = run.Base
	if page := render(t, read); strings.Contains(page, "its own words") || strings.Contains(page, "data:image/") {
		t.Error("a report that was read from a file had files embedded")
	}
}

func TestThePageIsBoundedAndSaysWhatItCut(t *testing.T) {
	t.Parallel()
	run := largeRun(t, 2100, "the first line\n"+strings.Repeat(`<<<<"a line that is mostly escaped">>>>`+"\n", 50_000)+"the last line\n")
	run.Suites[3].Artifacts = append(slices.Repeat([]string{keep(t, run, "small.png", noise(8, 8))}, 300), "unreached.png")
	run.Suites[4].Artifacts = []string{keep(t, run, "large.png", noise(1100, 1000))}
	last := &run.Suites[2099]
	last.Result, last.Findings = report.Fail, slices.Repeat([]report.Finding{{Reason: "crash", Message: strings.Repeat("<", 10_000)}}, 500)
	page := render(t, run)
	if len(page) > 12<<20 {
		t.Errorf("the page has %d bytes", len(page))
	}
	wantTexts(t, page, "tests/test_2100.gd", "A bad exit code is seen", "102 more suites and self-tests are cut", "1997 logs cut in the middle",
		"bytes cut here", "498 more cut from this page", "64 pictures not shown", "1 picture reduced", "data:image/jpeg")
	for _, end := range []string{"the first line", "the last line"} {
		if got := strings.Count(page, end); got != 1997 {
			t.Errorf("%d logs keep %q", got, end)
		}
	}
}

func TestAChangedPictureIsShownBesideItsBaseline(t *testing.T) {
	run := changedRun(t)
	page := render(t, run)
	wantTexts(t, page, `<a href="#change-1">See the change`, "6 pixels, within 3x2 at (540, 30)", "640x360, and was 320x200",
		`alt="wide: Baseline"`, `alt="wide: Picture"`, `alt="wide: Difference"`)
	if got := strings.Count(page, `class="picture"`); got != 2 {
		t.Errorf("the contact sheet has %d pictures, and 2 were taken", got)
	}

	suite := &run.Suites[0]
	suite.Pictures[0].Result = screenshot.Moving
	env.Write(t, filepath.Join(run.Base, "secret.png"), noise(8, 8))
	suite.Pictures[1].Before = "secret.png"
	for range maxChanges {
		changed(t, run, suite, "small", 8, 8)
	}
	page = render(t, run)
	wantTexts(t, page, `alt="wide: A moment earlier"`, "3 changes not shown")
	if strings.Contains(page, "grown: Baseline") {
		t.Error("a file outside the run's folder is in the page")
	}
}

func TestSharesStayWithinTheTotalAndWasteNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		claims := rapid.SliceOf(rapid.Custom(func(t *rapid.T) claim {
			return claim{rapid.IntRange(0, 5000).Draw(t, "size"), rapid.Bool().Draw(t, "urgent")}
		})).Draw(t, "claims")
		const total, most = 10_000, 3000
		given, wanted := 0, 0
		for i, part := range share(total, most, claims) {
			if part < 0 || part > min(most, claims[i].size) {
				t.Fatalf("claim %d is given %d", i, part)
			}
			given, wanted = given+part, wanted+min(most, claims[i].size)
		}
		if given > total || given < min(total, wanted)-16*len(claims) {
			t.Fatalf("%d given, of %d wanted", given, wanted)
		}
	})
}

func TestSuitesThatOverlapGetLanesOfTheirOwn(t *testing.T) {
	run := newRun(t)
	run.Seconds, run.Suites = 10, []report.Suite{{Name: "c", Start: 5, Seconds: 5}, {Name: "a", Start: 2, Seconds: 2}, {Name: "b", Start: 3, Seconds: 4}}
	bars := newPage(run, files{}).Timeline.Bars[1:]
	for i, want := range []bar{{Label: "a", X: "20.000%", Width: "20.000%"}, {Label: "b", X: "30.000%", Width: "40.000%", Y: laneHeight}, {Label: "c", X: "50.000%", Width: "50.000%"}} {
		if want.Row, want.Roomy = bars[i].Row, true; bars[i] != want {
			t.Errorf("got %+v, want %+v", bars[i], want)
		}
	}
}
