package gates

import (
	"fmt"
	"io"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"
)

const (
	pass        = "CASE TEST: PASS\n"
	scriptError = "SCRIPT ERROR: Invalid call. Nonexistent function 'explode' in base 'Nil'.\n" +
		"          at: boom (res://tests/test_case.gd:12)\n" +
		"          GDScript backtrace (most recent call first):\n" +
		"              [0] boom (res://tests/test_case.gd:12)\n"
	pushed = "ERROR: save file is corrupt\n   at: push_error (core/variant/variant_utility.cpp:1024)\n" +
		"   GDScript backtrace (most recent call first):\n       [0] load_save (res://save.gd:7)\n"
	leaked = "WARNING: ObjectDB instances leaked at exit (run with --verbose for details).\n     at: cleanup (core/object/object.cpp:2641)\n"
)

func TestGates(t *testing.T) {
	explodeOnce := Rules{ExpectErrors: map[string]int{"explode": 1}}
	for name, c := range map[string]struct {
		rules              Rules
		stdout, stderr     string
		end                Ending
		findings, warnings string
	}{
		"logs, verdict on stderr":      {stdout: "starting\n", stderr: pass},
		"a verdict inside a long line": {stdout: strings.Repeat(" ", 15<<10-1) + "x" + pass[:len(pass)-1] + strings.Repeat(" ", 2000), findings: "no-verdict"},
		"a skip under an own pattern":  {rules: Rules{Verdict: regexp.MustCompile("done$")}, stdout: "SKIP: done\n", findings: "skipped"},
		"the pinned verdict":           {rules: Rules{PinnedVerdict: "CASE TEST: PASS"}, stdout: pass},
		"an engine warning":            {stdout: pass, stderr: "WARNING: deprecated\n"},
		"a warning is no error":        {rules: explodeOnce, stdout: pass, stderr: "WARNING: explode\n", findings: "expected-error"},
		"only another error":           {rules: explodeOnce, stdout: pass, stderr: "SCRIPT ERROR: other\n", findings: "script-error expected-error"},
		"stopped before it":            {rules: explodeOnce, stderr: "SCRIPT ERROR: other\n", end: Stopped(), findings: "script-error"},
		"an error that says FAIL":      {stdout: pass, stderr: "SCRIPT ERROR: FAIL: x\n", findings: "script-error"},
		"clean":                        {stdout: pass},
		"CRLF and colour":              {stdout: "\x1b[32mCASE TEST: PASS\x1b[0m\r\n"},
		"verdict on stderr":            {stderr: pass},
		"logs after the verdict":       {stdout: pass + "saving\n"},
		"script error":                 {stdout: pass, stderr: scriptError, findings: "script-error"},
		"script error on stdout":       {stdout: pass + "..." + scriptError, findings: "script-error"},
		"early 4.0 wording":            {stdout: pass, stderr: "USER " + scriptError, findings: "script-error"},
		"error with no line end":       {stdout: pass, stderr: "SCRIPT ERROR: x", findings: "script-error"},
		"allow_errors and scripts":     {rules: Rules{AllowErrors: []string{"explode"}}, stdout: pass, stderr: scriptError, findings: "script-error"},
		"signal not delivered":         {stdout: pass, stderr: "ERROR: Error calling from signal 'a' to callable: b\n", findings: "engine-error"},
		"the same in mid-line":         {stdout: pass, stderr: "...ERROR: Error calling deferred method: x\n", findings: "engine-error"},
		"allow_errors and calls":       {rules: Rules{AllowErrors: []string{"Error"}}, stdout: pass, stderr: "ERROR: Error calling deferred method\n", findings: "engine-error"},
		"push_error":                   {stdout: pass, stderr: pushed, warnings: "engine-error"},
		"push_error, allowed":          {rules: Rules{AllowErrors: []string{"corrupt"}}, stdout: pass, stderr: pushed},
		"the engine's own FAILED":      {stdout: pass, stderr: "ERROR: Condition \"!f\" is true. Returning: FAILED\n   at: open (core/io/file.cpp:1)\n", warnings: "engine-error"},
		"a failure by push_warning":    {stdout: pass, stderr: "WARNING: FAIL: sums\n     at: push_warning (core/variant/variant_utility.cpp:1034)\n", findings: "fail-verdict"},
		"leak":                         {stdout: pass, stderr: leaked, warnings: "leak"},
		"child left behind":            {stdout: pass, end: Exited(0, "sleep"), warnings: "leak"},
		"silence":                      {findings: "no-verdict"},
		"check after the verdict":      {stdout: pass + "ok more\n", findings: "no-verdict"},
		"stderr cannot close it":       {stdout: pass + "ok more\n", stderr: pass, findings: "no-verdict"},
		"own pattern replaces":         {rules: Rules{Verdict: regexp.MustCompile("^done$")}, stdout: pass, findings: "no-verdict"},
		"FAIL and exit 1":              {stdout: "CASE TEST: FAIL\n", end: Exited(1), findings: "fail-verdict"},
		"exit code":                    {stdout: pass, end: Exited(1), findings: "exit-code"},
		"signal":                       {stdout: pass, end: Killed("killed"), findings: "crash"},
		"crash behind a launcher":      {stdout: pass, stderr: "handle_crash: Program crashed with signal 11\n", findings: "crash"},
		"time-out":                     {stdout: pass, end: TimedOut(time.Second), findings: "timeout"},
		"stopped":                      {stdout: pass, end: Stopped(), findings: "script-error"},
		"no checks":                    {stdout: "0 passed, 0 failed\n", findings: "no-checks"},
		"skip":                         {stdout: "SKIP: offline\n" + pass, findings: "skipped"},
		"declared skip":                {rules: Rules{MaySkip: true, PinnedChecks: 9}, stdout: "SKIP: offline\n" + pass},
		"fewer checks":                 {rules: Rules{PinnedChecks: 2}, stdout: "ok a\n" + pass, findings: "fewer-checks"},
		"as many checks":               {rules: Rules{PinnedChecks: 1}, stdout: "ok a\n" + pass},
		"another verdict":              {rules: Rules{PinnedVerdict: "OTHER TEST: PASS"}, stdout: pass, findings: "no-verdict"},
		"declared error":               {rules: explodeOnce, stdout: pass, stderr: scriptError},
		"declared error, twice":        {rules: explodeOnce, stdout: pass, stderr: scriptError + scriptError, findings: "expected-error"},
		"declared error, absent":       {rules: explodeOnce, stdout: pass, findings: "expected-error"},
		"declared, and another":        {rules: explodeOnce, stdout: pass, stderr: scriptError + "SCRIPT ERROR: other\n", findings: "script-error"},
		"declared FAILED error":        {rules: Rules{ExpectErrors: map[string]int{"LOAD": 1}}, stdout: pass, stderr: "ERROR: LOAD FAILED\n"},
	} {
		if c.end.kind == notRun {
			c.end = Exited(0)
		}
		got := judge(c.rules, c.stdout, c.stderr, c.end)
		if reasons(got.Findings()) != c.findings || reasons(got.Warnings()) != c.warnings || got.Passed() != (c.findings == "") {
			t.Errorf("%s: passed %v, findings %v, warnings %v", name, got.Passed(), got.Findings(), got.Warnings())
		}
	}
}

func TestWhatDidNotRunHasNotPassed(t *testing.T) {
	if (Outcome{}).Passed() || judge(Rules{}, pass, "", Ending{}).Passed() {
		t.Error("passed without an ending")
	}
	if skipped := judge(Rules{MaySkip: true}, "SKIP: offline\n", "", Exited(0)); skipped.Passed() || len(skipped.Findings()) > 0 {
		t.Errorf("a declared skip without a verdict is neither a pass nor a failure: %+v", skipped)
	}
}

func TestErrorsArePlacedAndFolded(t *testing.T) {
	got := judge(Rules{}, "FAIL: res://tests/a.gd:3: sums\n", strings.Repeat(scriptError, 3)+pushed+"SCRIPT ERROR: old\n   At: res://old.gd:9.\n", Exited(0))
	var places []string
	for _, f := range append(got.Findings(), got.Warnings()...) {
		places = append(places, fmt.Sprint(f.File, ":", f.Line, "+", f.Repeats))
	}
	if want := "res://tests/test_case.gd:12+2 res://old.gd:9+0 res://tests/a.gd:3+0 res://save.gd:7+0"; strings.Join(places, " ") != want {
		t.Errorf("got %v", places)
	}
}

func TestWhatIsSaidOfAnUnfinishedSuite(t *testing.T) {
	reopened := judge(Rules{}, "1\n2\na\nb\nc\nd\ne\n\n"+pass+"ok first\n  \nok second\n3\n", "", Exited(0))
	if message := reopened.Findings()[0].Message; reopened.Verdict() != "" || !strings.Contains(message, `the check "ok first" follows`) {
		t.Errorf("verdict %q, message %q", reopened.Verdict(), message)
	}
	if tail := strings.Join(reopened.Tail(), "|"); tail != "2|a|b|c|d|e|CASE TEST: PASS|ok first|ok second|3" {
		t.Errorf("tail %q", tail)
	}
	if tail := judge(Rules{}, "", "no such file\n", Exited(1)).Tail(); len(tail) != 1 {
		t.Errorf("stderr is not shown when it is all there is: %q", tail)
	}
	if hint := judge(Rules{}, pass, "", TimedOut(time.Second)).Findings()[0].Hint; !strings.Contains(hint, "never called quit()") {
		t.Errorf("hint %q", hint)
	}
	if findings := judge(Rules{}, "", "", Ending{}).Findings(); len(findings) > 0 {
		t.Errorf("a suite that did not run is blamed: %v", findings)
	}
}

func TestOnlyScriptErrorsCanStopASuite(t *testing.T) {
	transcript := NewTranscript(Rules{ExpectErrors: map[string]int{"corrupt": 1}})
	_, stderr := transcript.Streams()
	_, _ = io.WriteString(stderr, pushed+pushed+pushed)
	if errors, _ := transcript.Progress(); errors != 0 {
		t.Errorf("%d script errors", errors)
	}
}

func TestAnErrorOutsideTheProjectKeepsItsPlace(t *testing.T) {
	got := judge(Rules{}, "", "SCRIPT ERROR: Parse Error: x\n   at: GDScript::reload (/elsewhere/a.gd:4)\nSCRIPT ERROR: y\n", Exited(0)).Findings()
	if got[0].File != "/elsewhere/a.gd" || got[0].Line != 4 || got[0].Hint+got[1].Hint != "" {
		t.Errorf("%+v", got)
	}
}

func TestFindingsAreBounded(t *testing.T) {
	var flood strings.Builder
	for i := range 5000 {
		fmt.Fprintf(&flood, "SCRIPT ERROR: number %d\n", i)
	}
	findings := judge(Rules{}, pass, flood.String()+"SCRIPT ERROR: number 0\n", Exited(0)).Findings()
	if len(findings) != maxPerReason+1 || findings[0].Repeats != 1 || findings[maxPerReason].Repeats != 5000-maxPerReason-1 {
		t.Errorf("%d findings, the last %+v", len(findings), findings[len(findings)-1])
	}
}

func TestAnErrorIsSeenOnceAtAnyOffsetOfALongLine(t *testing.T) {
	// A long line is cut at 15 KiB once 16 KiB of it are held.
	for step := range 200 {
		offset := (15+step/100)<<10 - 80 + step%100
		line := strings.Repeat("x", offset) + "SCRIPT ERROR: boom " + strings.Repeat("y", 2000) + "\n"
		if got := judge(Rules{}, pass, line, Exited(0)).Findings(); len(got) != 1 || got[0].Reason != ScriptError || got[0].Repeats != 0 {
			t.Fatalf("offset %d: %d findings", offset, len(got))
		}
	}
}

func TestProgressCountsOnlyUndeclaredErrors(t *testing.T) {
	transcript := NewTranscript(Rules{ExpectErrors: map[string]int{"explode": 1}})
	_, stderr := transcript.Streams()
	for i, want := range []int{0, 1, 2} {
		_, _ = io.WriteString(stderr, scriptError)
		if errors, lines := transcript.Progress(); errors != want || lines != 0 {
			t.Errorf("after %d errors: %d undeclared, %d lines", i+1, errors, lines)
		}
	}
}

var pieces = []string{
	pass, scriptError, pushed, leaked, "ok a\n", "FAIL: b\n", "SKIP c\n", "3 passed, 0 failed\n", "\x1b[31m", "\r", "\n", "\x00\xff",
	"SCRIPT ", "ERROR: ", "   at: f (res://a.gd:1)\n", strings.Repeat("x", 15<<10-7),
}

func outputs(pieces []string) *rapid.Generator[string] {
	return rapid.Map(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 12), func(parts []string) string { return strings.Join(parts, "") })
}

func judgeInChunks(text string, size int) Outcome {
	transcript := NewTranscript(Rules{})
	stdout, _ := transcript.Streams()
	for ; len(text) > 0; text = text[min(size, len(text)):] {
		_, _ = io.WriteString(stdout, text[:min(size, len(text))])
	}
	return transcript.Judge(Exited(0))
}

func TestJudgementDoesNotDependOnChunks(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := outputs(pieces).Draw(t, "output")
		if whole, cut := judge(Rules{}, text, "", Exited(0)), judgeInChunks(text, rapid.IntRange(1, 20000).Draw(t, "size")); !reflect.DeepEqual(whole, cut) {
			t.Fatalf("whole %+v, in chunks %+v", whole, cut)
		}
	})
}

func TestAnErrorLineNeverTurnsRedToGreen(t *testing.T) {
	short := outputs(pieces[:len(pieces)-1])
	rapid.Check(t, func(t *rapid.T) {
		before, after, other := short.Draw(t, "before"), short.Draw(t, "after"), short.Draw(t, "other stream")
		added := rapid.SampledFrom([]string{scriptError, pushed, "ERROR: x\n"}).Draw(t, "added")
		was := judge(Rules{}, before+"\n"+after, other, Exited(0))
		if now := judge(Rules{}, before+"\n"+added+after, other, Exited(0)); now.Passed() && (!was.Passed() || added == scriptError) {
			t.Fatalf("green with the error; without it: %v", was.Findings())
		}
	})
}

func FuzzTranscript(f *testing.F) {
	for _, piece := range pieces {
		f.Add(piece+pass, uint8(3))
	}
	f.Fuzz(func(t *testing.T, text string, size uint8) {
		whole := judge(Rules{}, text, "", Exited(0))
		if !reflect.DeepEqual(whole, judgeInChunks(text, int(size)+1)) {
			t.Error("the judgement depends on the chunks")
		}
		if whole.Passed() && strings.Contains(text, "SCRIPT ERROR:") {
			t.Error("green with a script error")
		}
	})
}

func FuzzVerdict(f *testing.F) {
	for _, line := range []string{"12 passed, 0 failed", "X TEST: PASS - 3 checks", "99999999999999999999 failures", "[a] PASS (1/1)"} {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, line string) {
		if judge(Rules{}, line+"\nCASE TEST: FAIL\n"+line, "", Exited(0)).Passed() {
			t.Error("green around a failing verdict")
		}
	})
}
