package gates

import (
	"strconv"
	"strings"
)

// A count of failures must look like part of a total, since logs also say "attempt 2 failed"
// and "save failed: 7". Each pattern captures the count.
var (
	// afterPasses comes first: in "Passed: 12 Failed: 0" the 12 does not count failures.
	afterPasses   = lazily(`(?i)\bpass(?:ed|es)?\s*[:=]?\s*\d+\W+(?:` + units + ` )?fail(?:ed|s|ures)?\s*[:=]?\s*(\d+)`)
	failureCounts = []lazyPattern{
		// FAILURES: 2, name_fails=2, failed=2
		lazily(`(?i)(?:^|[^a-z])(?:(?:failures|fails)\s*[:=]|fail(?:ed)?=)\s*(\d+)`),
		// Failed: 2, and Checks: 12  Failed contracts: 2
		lazily(`(?i)(?:^|\b(?:` + units + `|total|passed)\s*[:=]\s*\d+\W+)fail(?:ed)?(?: [a-z]+)?\s*:\s*(\d+)(?:$|\W)`),
		// 12 checks, 2 failures
		lazily(`(?i)(?:^|[:,;/(|\]—–-]\s*|\b(?:` + units + `|pass(?:ed)?|with|results?)\s+)(\d+) (?:of \d+ )?(?:` + units + ` )?` +
			`(?:failures?|failed|failing|fails?)(?:\(s\))?(?:$|\s*[^\w\s]|\s+(?:\d|(?:after|in|of|out|and|` + units + `)\b))`),
	}
	errorCount = lazily(`(?i)[,;/|]\s*([1-9]\d*) errors?\b|\berrors\s*[:=]\s*([1-9]\d*)`)
	// share is "10/12 passed", "PASS (10/12)" or "12 steps, 10 passed".
	share = lazily(`(?i)\b(\d+)\s*(?:/|of)\s*(\d+) (?:` + units + ` )?passed\b|\bPASS(?:ED)?:? \((\d+)/(\d+)\)|` +
		`^(\d+) (?:scenarios?|steps?|examples?|total|run|` + units + `), (\d+) passed$|^(?:` + units + `:\s*)?(\d+) passed, (\d+) total$|^\W*(?:` + units + ` )?passed: (\d+) ?/ ?(\d+)$`)
	// onlyCountsFailures is a total whose FAILED is a label and no verdict.
	onlyCountsFailures = lazily(`^[^F]*(?:\b0 FAIL(?:ED)?|\bFAIL(?:ED)?\s*[:=]?\s*0)\W*$|^[\w ]*\b(?i:` + units + ` failed): 0$`)

	checkCounts = []lazyPattern{
		lazily(`(?i)\b(?:checks|assertions|asserts)\s*[:=]\s*(\d+)`),
		lazily(`(?i)(?:^|[^\w.=])(\d+) (?:checks?|assertions?|asserts?)\b`),
		lazily(`(?i)\bpass(?:ed)?:? \((\d+)/\d+\)`),
		lazily(`(?i)(?:^|[^\w.=])(\d+) (?:` + units + ` )?pass(?:ed|ing)?\b`),
		lazily(`(?i)\b(?:pass(?:ed)?|tests)\s*[:=]\s*(\d+)(?:$|\s*[^\w\s]|\s+\w+\s*[:=])`),
		lazily(`(?i)(?:^|[^\w.=])(\d+) (?:tests?|cases?|specs?)\b`),
	}
	startsWithTotal = lazily(`(?i)^\S+\s+\d+(?:\s*/\s*\d+)?(?: ` + units + `| passed|\W+fail)`)
)

// readTally judges a line by the numbers in it: passing, failing, or plainLog if it has none.
func readTally(line string) meaning {
	counted := plainLog
	if parts := share().FindStringSubmatch(line); parts != nil {
		if parts[1]+parts[3]+parts[5]+parts[7]+parts[9] != parts[2]+parts[4]+parts[6]+parts[8]+parts[10] {
			return failing
		}
		counted = passing
	}
	for _, pattern := range failurePatternsFor(line) {
		for _, parts := range pattern().FindAllStringSubmatch(line, -1) {
			if count, err := strconv.Atoi(parts[1]); err != nil || count > 0 {
				return failing
			}
			counted = passing
		}
	}
	if counted == passing && errorCount().MatchString(line) {
		return failing
	}
	return counted
}

func failurePatternsFor(line string) []lazyPattern {
	switch {
	case !strings.Contains(strings.ToLower(line), "fail"): // they are slow, and each needs the word
		return nil
	case afterPasses().MatchString(line):
		return []lazyPattern{afterPasses, failureCounts[0]}
	}
	return failureCounts
}

// isFailedTotal spots a total that starts like a passed check, such as "PASS: 10  FAIL: 2".
func isFailedTotal(line string) bool {
	return startsWithTotal().MatchString(line) && readTally(line) == failing
}

// statedChecks returns how many checks a verdict says were made.
func statedChecks(line string) (int, bool) {
	line = strings.TrimSpace(noFailures().ReplaceAllString(line, "$1$2"))
	for _, pattern := range checkCounts {
		if parts := pattern().FindStringSubmatch(line); parts != nil {
			count, err := strconv.Atoi(parts[1])
			return count, err == nil
		}
	}
	return 0, false
}
