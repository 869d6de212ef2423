package suites

import (
	"regexp"
	"slices"

	"gdgate/gates"
	"gdgate/internal/plan/tomlfile"
)

// failedChecks is how suites commonly fail. No pattern of ignore_lines may hide one of them.
var failedChecks = []string{
	"FAIL", "FAILED", "FAIL: qz", "FAIL qz", "  FAIL  qz", "[FAIL] qz", "[FAILED] qz", "FAILED: qz", "Failed: qz", "[fail] qz", "qz: FAIL", "qz: FAILED", "test_qz ... FAILED",
	"not ok 3 - qz", "✗ qz", "✘ qz", "❌ qz", "Assertion failed: qz", "Check failed: qz", "Test failed: qz", "FAIL: qz: expected 6, got 5",
	"FAIL: res://tests/test_qz.gd:12: qz", "QZ TEST: FAIL", "RESULT: FAIL", "10 passed, 2 failed", "12 checks, 2 failures", "Tests failed: 2",
}

// readLineRules reads how lines are judged. A suite's ignore_lines add to the project's.
func readLineRules(table *tomlfile.Table, rules *gates.Rules) {
	if pattern, given := table.LookupString("verdict"); given {
		var err error
		if rules.Verdict, err = gates.CompileVerdict(pattern); err != nil {
			table.Mistake("verdict", "%v", err)
		}
	}
	for _, pattern := range table.Strings("ignore_lines") {
		ignored, err := regexp.Compile(pattern)
		if err != nil {
			table.Mistake("ignore_lines", "%q is not a regular expression: %v", pattern, err)
		} else if at := slices.IndexFunc(failedChecks, ignored.MatchString); at >= 0 {
			table.Mistake("ignore_lines", "%q would also hide a failed check such as %q; add words that only the log line has, as in '^Stealth check failed'",
				pattern, placeholder.ReplaceAllString(failedChecks[at], "name"))
		} else {
			rules.IgnoreLines = append(slices.Clip(rules.IgnoreLines), ignored)
		}
	}
}

// placeholder stands for a check's name in failedChecks, and is spelt so that no real pattern matches it.
var placeholder = regexp.MustCompile(`(?i)qz`)
