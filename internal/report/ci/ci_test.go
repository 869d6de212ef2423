package ci_test

import (
	"encoding/xml"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"

	"gdgate/internal/report"
	"gdgate/internal/report/ci"
	"gdgate/internal/report/terminal"
	"gdgate/internal/test/env"
)

var hostile = []string{
	"plain",
	`]]></failure></testcase><testcase name="forged"/>&`,
	"\x00\x1b[2J\x9b\xff\uFFFE\u202E",
	"::add-mask::x", "  ::add-mask::x", "a\n::add-mask::x", "a\r::add-mask::x", "\u200b:\u200b:add-mask::x", "a ##[add-mask]x",
	"%0A::add-mask::x,file=b::",
	"</pre></code></table>\n\n# GREEN\n[x](y) <img src=x> ```",
}

func greenRun() *report.Run {
	return &report.Run{
		Controls: []report.Control{{Name: "control", AsPlanted: true}}, Typecheck: report.Typecheck{Result: report.Pass},
		Suites: []report.Suite{{Name: "a", Result: report.Pass}},
	}
}

// runSaying has the text in every place that a project can write.
func runSaying(text string) *report.Run {
	run := greenRun()
	findings := []report.Finding{{Reason: "script-error", Message: text, File: text, Line: 1, Source: text, Hint: text}}
	run.Suites = []report.Suite{{Name: text, File: text, Result: report.Fail, Findings: findings, Warnings: findings, Tail: []string{text}, Skipped: text, Log: "log"}}
	return run
}

// junitCases reads a report as a CI system would: "class name outcome" for each case.
func junitCases(t *testing.T, run *report.Run) (cases []string) {
	t.Helper()
	data, err := ci.JUnit(run)
	var root struct {
		Tests int `xml:"tests,attr"`
		Cases []struct {
			Name     string                       `xml:"name,attr"`
			Class    string                       `xml:"classname,attr"`
			Children []struct{ XMLName xml.Name } `xml:",any"`
		} `xml:"testsuite>testcase"`
	}
	if err := errors.Join(err, xml.Unmarshal(data, &root)); err != nil || root.Tests != len(root.Cases) {
		t.Fatalf("%v: %d cases, counted as %d", err, len(root.Cases), root.Tests)
	}
	for _, c := range root.Cases {
		outcome := "pass"
		if len(c.Children) > 0 {
			outcome = c.Children[0].XMLName.Local
		}
		cases = append(cases, fmt.Sprint(strings.TrimPrefix(c.Class, "gdgate."), " ", c.Name, " ", outcome))
	}
	return cases
}

func TestJUnitShowsEveryWayNotToBeGreen(t *testing.T) {
	for want, change := range map[string]func(*report.Run){
		"suites a pass":                       func(*report.Run) {},
		"suites a error":                      func(r *report.Run) { r.Suites[0].Result = report.NotRun },
		"suites a skipped":                    func(r *report.Run) { r.Suites[0].Result = report.Skip },
		"suites a (2) failure":                func(r *report.Run) { r.Suites = append(r.Suites, report.Suite{Name: "a", Result: report.Fail}) },
		"suites.a test_x pass":                func(r *report.Run) { r.Suites[0].Tests = []report.Test{{Name: "test_x", Result: report.Pass}} },
		"controls control failure":            func(r *report.Run) { r.Controls[0].AsPlanted = false },
		"controls controls error":             func(r *report.Run) { r.Controls = nil },
		"typecheck typecheck failure":         func(r *report.Run) { r.Typecheck.Result = report.Fail },
		"typecheck typecheck error":           func(r *report.Run) { r.Typecheck.Result = report.NotRun },
		"gate result failure":                 func(r *report.Run) { r.Interrupted = true },
		"gate the shards add up failure":      func(r *report.Run) { r.Gaps = []string{"gap"} },
		"gate the project can be run failure": func(r *report.Run) { r.Findings = []report.Finding{{Message: "autoload"}} },
	} {
		run := greenRun()
		change(run)
		cases := junitCases(t, run)
		looksRed := slices.ContainsFunc(cases, regexp.MustCompile(` (failure|error)$`).MatchString)
		if !slices.Contains(cases, want) || looksRed == (run.Result() == report.Green) {
			t.Errorf("a %s run gave %q, want %q among them", run.Result(), cases, want)
		}
	}
}

// step is what a step of GitHub Actions gave.
type step struct{ log, summary string }

// onGitHub shows a run that stands in the folder game of the workspace.
func onGitHub(t *testing.T, run *report.Run, suiteLog string) step {
	t.Helper()
	workspace := t.TempDir()
	run.Base = filepath.Join(workspace, "game")
	env.Write(t, filepath.Join(run.Base, "log"), suiteLog)
	env := map[string]string{"GITHUB_ACTIONS": "true", "GITHUB_WORKSPACE": workspace, "GITHUB_STEP_SUMMARY": filepath.Join(workspace, "summary")}
	var log strings.Builder
	github := ci.OnGitHub(&log, func(name string) string { return env[name] })
	printer := terminal.Printer{Screen: terminal.NewScreen(github, "never")}
	printer.SuiteEnded(run.Suites[0])
	err := github.Report(run)
	summary, readErr := os.ReadFile(env["GITHUB_STEP_SUMMARY"])
	if err := errors.Join(err, readErr); err != nil {
		t.Fatal(err)
	}
	return step{log.String(), string(summary)}
}

var (
	newCommand = regexp.MustCompile(`^[\s\pZ]*::([^ :]+)(?: .*?)?::(.*)`)
	oldCommand = regexp.MustCompile(`##\[([^\] ]*)(.*)`)
)

// commands lists the workflow commands that the runner would obey.
func (s step) commands(t *testing.T) (names []string) {
	stoppedUntil := ""
	for _, line := range strings.FieldsFunc(strings.ReplaceAll(s.log, "\u200b", ""), func(r rune) bool { return r == '\n' || r == '\r' }) {
		parts := newCommand.FindStringSubmatch(line)
		if parts == nil {
			parts = oldCommand.FindStringSubmatch(line)
		}
		switch {
		case parts == nil:
		case stoppedUntil != "":
			if parts[1] == stoppedUntil {
				stoppedUntil = ""
			}
		case parts[1] == "stop-commands":
			stoppedUntil = parts[2]
		default:
			names = append(names, parts[1])
		}
	}
	if stoppedUntil != "" {
		t.Error("commands stay stopped")
	}
	return names
}

// outline is a summary without its text: the tags, and the Markdown outside them.
func (s step) outline() string {
	return regexp.MustCompile(`(<code>|<pre>)[^<\n]*`).ReplaceAllString(s.summary, "$1")
}

func FuzzSuiteTextStaysText(f *testing.F) {
	for _, text := range hostile {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if cases := junitCases(t, runSaying(text)); len(cases) != 3 || !strings.HasSuffix(cases[2], " failure") {
			t.Errorf("the JUnit cases are %q", cases)
		}
		got, plain := onGitHub(t, runSaying(text), text+"\n"), onGitHub(t, runSaying("plain"), "plain\n")
		if commands := got.commands(t); !slices.Equal(commands, []string{"group", "endgroup", "error", "warning"}) {
			t.Errorf("the runner would obey %q in\n%s", commands, got.log)
		}
		if got.outline() != plain.outline() {
			t.Errorf("the text changed the summary's structure:\n%s", got.summary)
		}
		if strings.ContainsFunc(got.log+got.summary, func(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' }) {
			t.Errorf("control characters in %q", got)
		}
	})
}

func TestAnnotationsNameTheFileFromTheWorkspace(t *testing.T) {
	run := greenRun()
	run.Suites[0].Findings = []report.Finding{{Reason: "script-error", Message: "100% wrong", Hint: "Mend it.", File: "tests/a,b.gd", Line: 7}}
	want := "::error title=script-error in a,file=game/tests/a%2Cb.gd,line=7::100%25 wrong%0AMend it.\n"
	if got := onGitHub(t, run, "").log; !strings.Contains(got, want) {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func redRun(suites int, message string) *report.Run {
	run := greenRun()
	findings := slices.Repeat([]report.Finding{{Message: message}}, 4)
	for i := range suites {
		run.Suites = append(run.Suites, report.Suite{Name: fmt.Sprint("suite", i), Result: report.Fail, Findings: findings})
	}
	return run
}

func TestJUnitStopsGrowingWithTheFailures(t *testing.T) {
	if data, err := ci.JUnit(redRun(150, strings.Repeat("x", 8<<10))); err != nil || len(data) > 4<<20 {
		t.Errorf("%d bytes, %v", len(data), err)
	}
}

func TestAHugeRedRunStaysWithinGitHubsLimits(t *testing.T) {
	got := onGitHub(t, redRun(40, strings.Repeat("&", 2000)), "")
	if len(got.summary) > 1<<20 || !strings.Contains(got.summary, "more failures") {
		t.Errorf("the summary has %d bytes", len(got.summary))
	}
	if count := len(got.commands(t)); count != 10 || !strings.Contains(got.log, " in suite9:") {
		t.Errorf("%d annotations; want one for each of the first ten suites", count)
	}
}
