package gates

import (
	"io"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func judge(rules Rules, stdout, stderr string, end Ending) Outcome {
	transcript := NewTranscript(rules)
	out, errs := transcript.Streams()
	_, _ = io.WriteString(out, stdout)
	_, _ = io.WriteString(errs, stderr)
	return transcript.Judge(end)
}

func reasons(findings []Finding) string {
	var codes []string
	for _, finding := range findings {
		codes = append(codes, string(finding.Reason))
	}
	return strings.Join(slices.Compact(codes), " ")
}

func TestVerdictLines(t *testing.T) {
	table, err := os.ReadFile("../fixtures/verdict-lines.tsv")
	if err != nil {
		t.Fatal(err)
	}
	rows := strings.Split(strings.TrimSpace(string(table)), "\n")[1:]
	if len(rows) < 100 {
		t.Fatalf("only %d rows", len(rows))
	}
	for _, row := range rows {
		meaning, line, _ := strings.Cut(row, "\t")
		alone := judge(Rules{}, line+"\n", "", Exited(0))
		beforePass := judge(Rules{}, line+"\nCASE TEST: PASS\n", "", Exited(0))
		own := Rules{Verdict: regexp.MustCompile("^" + regexp.QuoteMeta(line) + "$")}
		switch {
		case alone.Passed() != (meaning == "pass"):
			t.Errorf("%s %q: passed is %v, findings %v", meaning, line, alone.Passed(), alone.Findings())
		case meaning == "fail" && (reasons(beforePass.Findings()) != "fail-verdict" || judge(own, line, "", Exited(0)).Passed()):
			t.Errorf("%q does not win over a passing verdict", line)
		case meaning == "log" && !beforePass.Passed():
			t.Errorf("the log line %q makes a passing suite red: %v", line, beforePass.Findings())
		case meaning == "opt-in" && !judge(own, line, "", Exited(0)).Passed():
			t.Errorf("%q is not accepted even by its own pattern", line)
		}
	}
}

func TestChecksAreCounted(t *testing.T) {
	for stdout, want := range map[string]int{
		"ok a\n[OK] b\nPASS: c\nX TEST: PASS":                              3,
		"ok a\nX TEST: PASS - 41 checks":                                   41,
		"=== 2429 assertions, 0 failed ===\nRESULT: PASS":                  2429,
		"Passed: 12  Failed: 0":                                            12,
		"Contracts: 3  Checks: 12  Failed contracts: 0":                    12,
		"FOO VALIDATION PASS (12/12)":                                      12,
		"[FooTests] PASS (12 tests)":                                       12,
		"ALL 12 TESTS PASSED":                                              12,
		"a: 3 checks, 0 failures\nb: 5 checks, 0 failures":                 8,
		"a: 3 checks, 0 failures\nb: 3 checks, 0 failures":                 6,
		"a: 3 checks, 0 failed\nb: 5 checks, 0 failed\n8 passed, 0 failed": 8,
		"3 passed, 0 failed\n3 passed, 0 failed":                           3,
		"ok a\nfoo bar tests: 0 failure(s)":                                1,
	} {
		if got := judge(Rules{}, stdout, "", Exited(0)); got.Checks() != want || !got.Passed() {
			t.Errorf("%q: %d checks, want %d; findings %v", stdout, got.Checks(), want, got.Findings())
		}
	}
}

func TestSignatureSurvivesNumbersAndFreeText(t *testing.T) {
	verdict := func(line string) string { return judge(Rules{}, line, "", Exited(0)).Verdict() }
	for _, pair := range [][2]string{
		{"LADDER: 18 checks, 0 failures", "LADDER: 20 checks, 0 failures"},
		{"X TEST: PASS - seed 4", "X TEST: PASS — other words"},
		{"SUITE RESULT: PASSED (1.5s)", "SUITE RESULT: PASSED (312ms)"},
		{"LADDER: 1 check, 0 failures", "LADDER: 2 checks, 0 failures"},
	} {
		if verdict(pair[0]) != verdict(pair[1]) {
			t.Errorf("%q and %q differ: %q, %q", pair[0], pair[1], verdict(pair[0]), verdict(pair[1]))
		}
	}
	if own := judge(Rules{Verdict: regexp.MustCompile("^PASS: ")}, "PASS: won a dragon", "", Exited(0)).Verdict(); own != "PASS:" {
		t.Errorf("an own pattern pins %q, not the part that matched", own)
	}
	if verdict("STAGE3_TEST_PASS") == verdict("STAGE4_TEST_PASS") {
		t.Error("two suites share a signature")
	}
}

func TestLoosePatternsAreRefused(t *testing.T) {
	for _, pattern := range []string{"", ".*", ".", "^", `\w+`, `.+`, "PASS|", `[A-Z]+`, `\d`, "("} {
		if _, err := CompileVerdict(pattern); err == nil {
			t.Errorf("%q is accepted", pattern)
		}
	}
	if _, err := CompileVerdict("^Verifica .*: OK$"); err != nil {
		t.Error(err)
	}
}

func TestOfferedPatternAcceptsTheLastLineButNotAFailure(t *testing.T) {
	hint := judge(Rules{}, "12 verifications, 0 l'erreurs\n", "", Exited(0)).Findings()[0].Hint
	_, pattern, _ := strings.Cut(strings.TrimSuffix(hint, "'"), "verdict = '")
	own, err := CompileVerdict(pattern)
	if err != nil || strings.Contains(pattern, "'") || !own.MatchString("13 verifications, 0 l'erreurs") || own.MatchString("12 verifications, 2 l'erreurs") {
		t.Errorf("pattern %q, error %v", pattern, err)
	}
}

func TestOneScenarioSuitesAreOfferedOnePatternForAll(t *testing.T) {
	hint := func(stdout string) string { return judge(Rules{}, stdout, "", Exited(0)).Findings()[0].Hint }
	if got := hint("PASS: won a dragon\n"); !strings.HasSuffix(got, "verdict = '^PASS: '") {
		t.Errorf("got %q", got)
	}
	if got := hint("Tutto OK\nok one\nended\n"); !strings.HasSuffix(got, "ended$'") {
		t.Errorf("offers a line that a check follows, or a check: %q", got)
	}
	if got := hint("PASS: first\nPASS: second\n"); strings.Contains(got, "'^PASS: '") {
		t.Errorf("offers a pattern that the first check would satisfy: %q", got)
	}
}

func TestTheOfferIsForTheLineThatSpeaksOfPassing(t *testing.T) {
	hint := judge(Rules{}, "Tutto OK\nFinished in 0.11s\n", "", Exited(0)).Findings()[0].Hint
	if !strings.HasSuffix(hint, `verdict = '^\s*Tutto OK$'`) {
		t.Errorf("got %q", hint)
	}
}
