package gates

import (
	"regexp"
	"slices"
	"strings"
)

// meaning is what one line of output says about the suite.
type meaning int

const (
	plainLog meaning = iota
	passedCheck
	skip
	passing
	failing
)

// Pieces shared by the shapes below.
const (
	tag = `(?:\[[^\]]*\]\s*)?`
	// closes is what may follow the word of a verdict: nothing, a dash and text, a bracket, key=value.
	closes = `(?:[.!;]*$|\s+(?:[-—–|]|//)\s|\s*[—–]|\s*\(|\s+\w+=)`
	units  = `(?:tests?|checks?|assertions?|asserts?|cases?|specs?|suites?)`
)

type shape struct {
	means   meaning
	pattern *regexp.Regexp
}

func is(means meaning, pattern string) shape {
	return shape{means, regexp.MustCompile(pattern)}
}

// openers decide by how a line starts, so that the name of a check can say anything.
var openers = []shape{
	is(plainLog, `^SKIP\w*\s*[:=]\s*0$`),              // SKIPPED: 0
	is(skip, `^\[?SKIP`),                              // SKIP: no network
	is(failing, `^(?:OK|PASS) [A-Z0-9_ ]*TEST: FAIL`), // the house form, under a name that starts like a check
	is(passing, `^(?:OK|PASS) [A-Z0-9_ ]*TEST: PASS(?:$|\s+[-—–]\s)`),
	is(passedCheck, `^`+tag+`(?:PASS(?:ED)?:|\[\s*(?:OK|ok|PASS|PASSED)\s*\]|[✓✔✅])`), // PASS: text
	is(passedCheck, `^`+tag+`(?:PASS|ok|OK):?\s+[^\s(]`),                              // ok text
}

// verdicts are tried in order, after the counts in tally.go. To add a shape, add a row here and
// a line to fixtures/verdict-lines.tsv.
var verdicts = []shape{
	is(failing, `^`+tag+`(?:FAIL(?:ED|URE)?\b|\[\s*FAIL(?:ED)?\s*\]|not ok\b|[✗✘❌])`),         // FAIL: text
	is(passing, `^[^:]*TEST: PASS(?:$|\s+[-—–]\s)`),                                           // the house form, whatever its text says
	is(failing, `(?::|=>|->|\.\.\.)\s*FAIL(?:ED)?\b`),                                         // NAME: FAIL
	is(failing, `[\s_]FAIL(?:ED)?(?::|`+closes+`)`),                                           // NAME_FAIL, NAME FAILED (2)
	is(failing, `(?i)\b`+units+`(?: \d+)?:? failed(?::|`+closes+`)`),                          // Smoke tests failed
	is(failing, `\b(?:NOT|NO) (?:ALL )?(?:TESTS )?PASS`),                                      // NOT PASSED
	is(failing, `\b(?:FALLIT[IO]|FALHOU|FEHLGESCHLAGEN)\b|\b[1-9]\d* (?:échec|실패)`),           // other languages
	is(failing, `失败断言\D{1,2}[1-9]|失败 [1-9]\d* / |"failures":\s*\[\s*["{]`),                    // Chinese, JSON
	is(plainLog, `(?i)\b(?:not|no|some|if|when|until|expect(?:ed|ing)?)\b[^:]*\bpass`),        // not all tests passed
	is(passing, `^[^:]*\S:\s+PASS(?:ED)?`+closes),                                             // NAME: PASS
	is(passing, `^[A-Z][A-Z0-9_]*_PASS(?:ED)?`+closes),                                        // NAME_PASS
	is(passing, `^[A-Z][A-Z0-9_ ]* PASSED`+closes),                                            // NAME PASSED
	is(passing, `^[A-Z0-9_ ]*(?:TESTS?|SMOKE|SUITE) PASS`+closes),                             // NAME TEST PASS
	is(passing, `^(?:\[[^\]]+\]|[A-Z][A-Z0-9_ ]*) PASS(?:ED)? \(\d`),                          // [Name] PASS (12 tests)
	is(passing, `(?i)(?:^|[:\]]\s+)all (?:\d+ )?(?:\w+ )??(?:`+units+` )?pass(?:ed)?`+closes), // ALL 12 TESTS PASSED
	is(passing, `(?i)^[\w\[\] ]*\btests passed(?:: \d+ `+units+`)?`+closes),                   // Smoke tests passed
	is(passing, `^[A-Z][A-Z0-9_ ]*[ _]TESTS?[ _]OK(?::|`+closes+`)`),                          // NAME TEST OK: text
	is(passing, `(?i)^\w[^:]*: all ok$`),                                                      // name: all ok
}

// classify reads one line. A project's own pattern replaces the passing shapes and nothing else.
func classify(line string, own *regexp.Regexp) meaning {
	means := plainLog
	if worthReading(line) {
		means = byDefault(undecorate(line))
	}
	switch {
	case own == nil, means == failing, means == skip:
		return means
	case own.MatchString(line):
		return passing
	case means == passing:
		return plainLog
	}
	return means
}

func byDefault(line string) meaning {
	if means, ok := firstMatch(openers, line); ok {
		if means == passedCheck && isFailedTotal(line) || means == passing && readTally(line) == failing {
			return failing
		}
		return means
	}
	counted := readTally(line)
	if counted == failing {
		return failing
	}
	if onlyCountsFailures.MatchString(line) {
		return counted
	}
	if means, ok := firstMatch(verdicts, line); ok {
		return means
	}
	return counted
}

func firstMatch(shapes []shape, line string) (meaning, bool) {
	for _, candidate := range shapes {
		if candidate.pattern.MatchString(line) {
			return candidate.means, true
		}
	}
	return plainLog, false
}

// undecorate removes the rules and arrows that suites draw around a closing line.
func undecorate(line string) string {
	return strings.Trim(line, " \t=*#>─━═~-")
}

// worthReading keeps the patterns away from the bulk of a noisy log.
func worthReading(line string) bool {
	lower := strings.ToLower(line)
	for _, word := range [...]string{"pass", "fail", "skip", "fallit", "falhou", "fehlg", "échec", "失败", "실패", "✓", "✔", "✅", "✗", "✘", "❌"} {
		if strings.Contains(lower, word) {
			return true
		}
	}
	// Not as in "look" or "token".
	return strings.Contains(lower, "ok") && slices.Contains(strings.FieldsFunc(lower, func(r rune) bool { return r < 'a' || r > 'z' }), "ok")
}

var (
	freeText = regexp.MustCompile(`\s+(?:[-—–|]|//)\s.*|\s*\(.*`)
	number   = regexp.MustCompile(`\b\d+(?:\.\d+)?[a-zµ]{0,2}\b`)
	plural   = regexp.MustCompile(`\b(check|test|assertion|case|failure|file|suite)s\b`)
)

// signature is the part of a verdict that stays the same from run to run.
func signature(line string, own *regexp.Regexp) string {
	if own != nil {
		line = own.FindString(line)
	}
	line = undecorate(line)
	if short := freeText.ReplaceAllString(line, ""); worthReading(short) {
		line = short
	}
	return strings.Join(strings.Fields(number.ReplaceAllString(plural.ReplaceAllString(line, "$1"), "N")), " ")
}
