package framework

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"gdgate/gates"
)

func without(text, pattern string) string {
	return regexp.MustCompile(pattern).ReplaceAllString(text, "")
}

// beforeFirstResult puts lines into the first test of a recording.
func beforeFirstResult(stderr, lines string) string {
	before, _, _ := strings.Cut(stderr, `"is":"result"`)
	at := strings.LastIndex(before[:strings.LastIndex(before, `"is":"hooks"`)], recordedMark)
	return stderr[:at] + lines + stderr[at:]
}

func outcomes(results []FileResult) string {
	var all []string
	for _, result := range results {
		all = append(all, outcomeOf(result))
	}
	return strings.Join(all, ", ")
}

// Each witness alone can keep two sound files from passing.
func TestEveryWitnessMustAgree(t *testing.T) {
	const scriptError = "SCRIPT ERROR: late\n   at: _exit_tree (res://game.gd:3)\n"
	for _, addon := range addons {
		c := loadTranscript(t, addon, "passes")
		order := c.order(t, t.TempDir())
		failing := loadTranscript(t, addon, "failures").recording()
		for name, test := range map[string]struct {
			tamper func(*recording)
			want   string
		}{
			"nothing":         {func(*recording) {}, "pass, pass"},
			"no summary":      {func(r *recording) { r.stdout = without(r.stdout, `All tests passed|Overall Summary`) }, "no-verdict, no-verdict"},
			"failing summary": {func(r *recording) { r.stdout += failing.stdout[strings.LastIndex(failing.stdout, `"done"`):] }, "fail-verdict, fail-verdict"},
			"short summary": {func(r *recording) {
				r.stdout = regexp.MustCompile(`\b[34]\b( test cases|\n)`).ReplaceAllString(r.stdout, "1$1")
			}, "no-verdict, no-verdict"},
			"no report":     {func(r *recording) { r.report = "" }, "no-verdict, no-verdict"},
			"half a report": {func(r *recording) { r.report = r.report[:len(r.report)/2] }, "no-verdict, no-verdict"},
			"empty report":  {func(r *recording) { r.report = "<testsuites/>" }, "no-verdict, no-verdict"},
			"short report":  {func(r *recording) { r.report = strings.Replace(r.report, `tests="1"`, `tests="0"`, 1) }, "pass, no-verdict"},
			"failing report": {func(r *recording) {
				r.report = strings.Replace(r.report, `tests="1"`, `tests="1" failures="1"`, 1)
				r.report = strings.ReplaceAll(r.report, ` failures="0"`, "")
			}, "pass, fail-verdict"},
			"failing code":        {func(r *recording) { r.ending = failing.ending }, "exit-code, exit-code"},
			"unknown code":        {func(r *recording) { r.ending = "7" }, "exit-code, exit-code"},
			"killed at exit":      {func(r *recording) { r.ending = "killed" }, "crash, crash"},
			"crash at exit":       {func(r *recording) { r.stderr += "handle_crash: Program crashed with signal 11\n" }, "crash, crash"},
			"late error":          {func(r *recording) { r.stderr += scriptError }, "script-error, script-error"},
			"error on stdout":     {func(r *recording) { r.stdout += scriptError }, "script-error, script-error"},
			"error in a flood":    {func(r *recording) { r.stderr += strings.Repeat("ERROR: noise\n", 2*maxHeld) + scriptError }, "pass, script-error"},
			"a file's late error": {func(r *recording) { r.stderr += strings.ReplaceAll(scriptError, "game.gd", "a.gd") }, "script-error, pass"},
			"no marks":            {func(r *recording) { r.stderr = "" }, "no-verdict no-verdict, no-verdict"},
			"forged marks":        {func(r *recording) { r.stderr = strings.ReplaceAll(r.stderr, recordedMark, "@gdgate-GUESS ") }, "no-verdict no-verdict, no-verdict"},
			"a lost call": {func(r *recording) {
				r.stderr = beforeFirstResult(r.stderr, "ERROR: Error calling deferred method: x\n")
			}, "engine-error, pass"},
			"a pushed FAIL": {func(r *recording) {
				r.stderr = beforeFirstResult(r.stderr, "ERROR: FAIL: a log\n   at: push_error (core/variant/variant_utility.cpp:1)\n")
			}, "pass, pass"},
		} {
			ran := c.recording()
			test.tamper(&ran)
			if results := ran.replay(order); outcomes(results) != test.want {
				t.Errorf("%s, %s: got %q, want %q\n%s", addon, name, outcomes(results), test.want, describe(results))
			}
		}
	}
}

func TestTheSuitesRulesApply(t *testing.T) {
	const (
		plain  = "ERROR: no asset\n   at: load (core/io/resource_loader.cpp:1)\n"
		inHook = plain + "   GDScript backtrace (most recent call first):\n       [0] HOOK (res://a.gd:5)\n"
		pushed = "ERROR: Failed to load script of a mod\n   at: push_error (core/variant/variant_utility.cpp:1)\n"
		script = "SCRIPT ERROR: no asset\n   at: HOOK (res://a.gd:5)\n"
	)
	expects := func(count int) gates.Rules { return gates.Rules{ExpectErrors: map[string]int{"no asset": count}} }
	for _, addon := range addons {
		for name, test := range map[string]struct {
			transcript, added string
			rules             gates.Rules
			want              string
		}{
			"a plain error":           {"passes", plain, gates.Rules{}, "pass"},
			"the engine's words":      {"passes", strings.Replace(pushed, "push_error", "load", 1), gates.Rules{}, "engine-error"},
			"those words, pushed":     {"passes", pushed, gates.Rules{}, "pass"},
			"strict":                  {"passes", plain, gates.Rules{}, "engine-error"},
			"strict, allowed":         {"passes", plain, gates.Rules{AllowErrors: []string{"no asset"}}, "pass"},
			"strict, declared":        {"declared", "", gates.Rules{}, "pass"},
			"strict, doubts":          {"doubts", "", gates.Rules{MaySkip: true}, "leak no-checks leak"},
			"expected":                {"passes", plain, expects(1), "pass"},
			"expected too seldom":     {"passes", plain, expects(2), "expected-error"},
			"expected and declared":   {"declared", "", gates.Rules{ExpectErrors: map[string]int{"bad save": 1}}, "pass"},
			"in a hook":               {"passes", inHook, gates.Rules{}, "engine-error"},
			"in a hook, allowed":      {"passes", inHook, gates.Rules{AllowErrors: []string{"no asset"}}, "pass"},
			"script error in a hook":  {"passes", script, expects(1), "script-error expected-error"},
			"pinned":                  {"passes", "", gates.Rules{PinnedChecks: 4}, "fewer-checks"},
			"a verdict of its own":    {"passes", "", gates.Rules{Verdict: regexp.MustCompile(`^Verifica OK$`)}, "pass"},
			"lines to ignore":         {"passes", "", gates.Rules{IgnoreLines: []*regexp.Regexp{regexp.MustCompile(`PASS`)}}, "pass"},
			"one test, pinned":        {"single", "", gates.Rules{PinnedChecks: 4}, "pass"},
			"one test, expects more":  {"single", "", expects(1), "pass"},
			"one test, expects fewer": {"single", plain + plain, expects(1), "expected-error"},
		} {
			c := loadTranscript(t, addon, test.transcript)
			order, ran := c.order(t, t.TempDir()), c.recording()
			order.Entries[0].Rules = test.rules
			ran.stderr = beforeFirstResult(ran.stderr, strings.ReplaceAll(test.added, "HOOK", order.Entries[0].hook))
			results := ran.replay(order)
			if strings.HasPrefix(name, "strict") { // as the executor does
				results[0].Findings = append(results[0].Findings, results[0].Warnings...)
			}
			if outcomeOf(results[0]) != test.want {
				t.Errorf("%s, %s: got %q, want %q\n%s", addon, name, outcomeOf(results[0]), test.want, describe(results))
			}
		}
	}
}

// Wherever a process dies, no file passes, and one is judged, so that running the others again ends.
func TestADeathAtAnyLineIsRed(t *testing.T) {
	for _, addon := range addons {
		c := loadTranscript(t, addon, "passes")
		order, lines := c.order(t, t.TempDir()), slices.Collect(strings.Lines(c.recording().stderr))
		for cut := range lines {
			for _, ending := range []string{"0", "killed"} {
				results := recording{stderr: strings.Join(lines[:cut], ""), ending: ending}.replay(order)
				if slices.ContainsFunc(results, FileResult.Passed) || !slices.ContainsFunc(results, func(a FileResult) bool { return len(a.Findings) > 0 }) {
					t.Errorf("%s, %s after %d lines: %s", addon, ending, cut, outcomes(results))
				}
			}
		}
	}
}

// A script error stops a silent suite, unless the running test may yet declare it.
func TestProgressWaitsForADeclaration(t *testing.T) {
	for name, want := range map[string]int{"declared": 0, "errors": 1} {
		c := loadTranscript(t, "gut", name)
		reader := quietReader(c.order(t, t.TempDir()))
		_, stderr := reader.Streams()
		before, after, _ := strings.Cut(c.recording().stderr, "SCRIPT ERROR")
		report, _, _ := strings.Cut(after, recordedMark)
		_, _ = stderr.Write([]byte(before + "SCRIPT ERROR" + report))
		if got, _ := reader.Progress(); got != want {
			t.Errorf("%s: %d script errors, want %d", name, got, want)
		}
	}
}

func FuzzReader(f *testing.F) {
	var orders []Order
	for i, addon := range addons {
		orders = append(orders, loadTranscript(f, addon, "passes").order(f, f.TempDir()))
		for _, c := range transcriptsOf(f, addon) {
			ran := c.recording()
			f.Add(i == 1, ran.stdout, ran.stderr, ran.report, ran.ending)
		}
	}
	f.Fuzz(func(t *testing.T, second bool, stdout, stderr, report, ending string) {
		results := recording{stdout, stderr, report, ending}.replay(orders[map[bool]int{true: 1}[second]])
		if !slices.ContainsFunc(results, FileResult.Judged) {
			t.Fatal("no file is judged")
		}
		_, err := readReport([]byte(report))
		for _, result := range results {
			if result.Passed() && (err != nil || result.Outcome.Checks() == 0) {
				t.Fatalf("passed without a report or a test:\n%s", describe(results))
			}
			if result.Judged() && !result.Passed() && len(result.Findings) == 0 {
				t.Fatalf("red for no reason:\n%s", describe(results))
			}
		}
	})
}
