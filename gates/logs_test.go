package gates

import (
	"io"
	"regexp"
	"strings"
	"testing"
)

func TestIgnoredLinesAreNoResultButErrorsStay(t *testing.T) {
	rules := Rules{IgnoreLines: []*regexp.Regexp{regexp.MustCompile(`Stealth|explode|crashed`)}}
	const pushedFailure = "ERROR: Stealth check failed\n   at: push_error (core/variant/variant_utility.cpp:1024)\n"
	for _, c := range []struct{ stdout, stderr, findings, warnings string }{
		{stdout: "Stealth check failed (rolled 4)\nSKIP Stealth\n" + pass + "ok Stealth\n"},
		{stdout: "Stealth: PASS\n", findings: "no-verdict"},
		{stdout: "FAIL: sum\n" + pass, findings: "fail-verdict"},
		{stdout: pass, stderr: pushedFailure, warnings: "engine-error"},
		{stdout: pass, stderr: scriptError, findings: "script-error"},
		{stdout: pass, stderr: "ERROR: Error calling deferred method: explode\n", findings: "engine-error"},
		{stdout: pass, stderr: "handle_crash: Program crashed with signal 11\n", findings: "crash"},
	} {
		got := judge(rules, c.stdout, c.stderr, Exited(0))
		if reasons(got.Findings()) != c.findings || reasons(got.Warnings()) != c.warnings || got.Checks() != 0 {
			t.Errorf("%q, %q: findings %v, warnings %v, %d checks", c.stdout, c.stderr, got.Findings(), got.Warnings(), got.Checks())
		}
	}
}

func TestErrorsThatAreNotWhatTheyReadLike(t *testing.T) {
	own := "ERROR: Error calling the score service\n   at: push_error (core/variant/variant_utility.cpp:1024)\n"
	if got := judge(Rules{}, pass, own, Exited(0)); !got.Passed() || reasons(got.Warnings()) != "engine-error" {
		t.Errorf("a pushed error: %v", got.Findings())
	}
	noFonts := "ERROR: Unable to load fontconfig, system font support is disabled.\n   at: get_system_font_path (platform/linuxbsd/os_linuxbsd.cpp:821)\n"
	noRenderer := "ERROR: VisualServer attempted to free a NULL RID.\n   at: free (servers/visual/visual_server_raster.cpp:69)\n"
	if got := judge(Rules{}, pass, noFonts+noRenderer, Exited(0)); !got.Passed() || len(got.Warnings()) > 0 {
		t.Errorf("a machine without fonts: %v", got.Findings())
	}
}

func TestEveryKindOfLineIsCounted(t *testing.T) {
	for stdout, want := range map[string]int{
		"test_sum: PASS\ntest_product: PASS\n" + pass:             2,
		"test_sum ... ok\nPassed: product\n[pass] third\n" + pass: 3,
		"[Cards] 40 passed, 0 failed\nok one\nok two\n" + pass:    42,
		"ok one\nok two\n[Cards] 40 passed, 0 failed\n" + pass:    42,
		"ok one\nok two\na: 2 checks, 0 failures\n" + pass:        2,
		"ok one\na: 1 check, 0 failures\nok two\n" + pass:         2,
		"Tests passed: 12\nTests failed: 0\n":                     12,
		"Tests failed: 0\nTests passed: 12\n" + pass:              12,
		"ok one\nTests passed: 1\nTests failed: 0\n" + pass:       1,
		"ok one\nALL TESTS PASSED\n" + pass:                       1,
		"ok one\n✅ All tests passed\nok two\n" + pass:             3,
		"ok one\n✅ All tests passed\n":                            1,
		"ok group\n=== 29 assertions, 0 failed ===\n" + pass:      29,
		"PASS: 12  FAIL: 0\n":                                     12,
	} {
		if got := judge(Rules{}, stdout, "", Exited(0)); got.Checks() != want || !got.Passed() {
			t.Errorf("%q: %d checks, want %d; findings %v", stdout, got.Checks(), want, got.Findings())
		}
	}
	if got := judge(Rules{}, "Tests passed: 0\nTests failed: 0\n", "", Exited(0)); reasons(got.Findings()) != "no-checks" {
		t.Errorf("a footer of zeros: %v", got.Findings())
	}
}

func TestASectionThatEqualsTheSumIsNoGrandTotal(t *testing.T) {
	const board, cards = "Board tests passed: 5 checks\n", "Cards: 5 passed, 0 failed\n"
	for stdout, want := range map[string]int{
		board + cards + pass: 10,
		board + cards + "Dice: 5 checks, 0 failures\n" + pass:  15,
		board + cards + "Dice: 10 checks, 0 failures\n" + pass: 20,
		board + cards + "ok one\n" + pass:                      11,
		board + cards + "Total: 10 checks, 0 failures\n":       10,
		board + "Overall: 5 passed, 0 failed\n" + pass:         5,
		board + cards + "5 checks, 0 failures\n":               5,
		cards + "CASE TEST: PASS - 5 checks\n":                 5,
	} {
		if got := judge(Rules{}, stdout, "", Exited(0)); got.Checks() != want || !got.Passed() {
			t.Errorf("%q: %d checks, want %d; findings %v", stdout, got.Checks(), want, got.Findings())
		}
	}
}

func TestAPinOutlivesWhatChangesFromRunToRun(t *testing.T) {
	for pinned, stdout := range map[string]string{
		"RESULT: PASS seed=N":        "RESULT: PASS seed=-9021\n",
		"RESULT: PASS seed=-N":       "RESULT: PASS seed=0x9f3c\n",
		"RESULT: PASS run=a3f9":      "RESULT: PASS run=77b1\n",
		"N check, N failure":         "1,204 checks, 0 failures\n",
		"🎉 RESULT: PASS":             "🎉 RESULT: PASS\n",
		"CASE TEST: PASS":            pass + "Tests: 3 passed, 3 total\n",
		"[Cards] N loaded, N failed": "[Cards] 40 loaded, 0 failed\n",
	} {
		if got := judge(Rules{PinnedVerdict: pinned}, stdout, "", Exited(0)); !got.Passed() {
			t.Errorf("%q under the pin %q: %v", stdout, pinned, got.Findings())
		}
	}
}

// BenchmarkLogLine compares lines that hold the words of a result with one that holds none.
func BenchmarkLogLine(b *testing.B) {
	for _, c := range [][2]string{
		{"plain", "[render] step 3 of the frame took 2 ms for 140 objects"},
		{"pass", "[render] pass 3 of the frame took 2 ms for 140 objects"},
		{"passed", "the runner has passed gate 3 with 140 points in 2 laps"},
		{"password", "[login] the password of player 3 took 2 ms to be hashed"},
		{"failed", "[net] the request for 140 objects failed after 2 ms or so"},
	} {
		b.Run(c[0], func(b *testing.B) {
			const lines = 100_000
			text := strings.Repeat(c[1]+"\n", lines)
			for b.Loop() {
				stdout, _ := NewTranscript(Rules{}).Streams()
				_, _ = io.WriteString(stdout, text)
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*lines), "ns/line")
		})
	}
}
