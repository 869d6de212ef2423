package gates

import (
	"cmp"
	"regexp"
	"strings"
	"unicode"
)

// meaning is what one line of output says about the suite.
type meaning int

const (
	plainLog meaning = iota
	passedCheck
	skip
	// tallied is a count of passes that says nothing of failures.
	tallied
	// gameTally is a count of no failures, but not among tests. It is a verdict only if it is pinned.
	gameTally
	passing
	failing
)

// Pieces shared by the shapes below.
const (
	// tag is what a logger puts in front: names in brackets, and the time.
	tag = `(?:\[[^\]]*\]\s*|` + clock + `)*`
	// testTag is a tag that no part of a game has, so that words in lower case count after it.
	testTag = `(?:\[(?:[^\pL\]]*|[^\]]*(?i:test|check|suite|spec)[^\]]*)\]\s*|` + clock + `)*`
	clock   = `(?:[\d-]+[ T])?\d+:\d[\d:.]*Z?\s+`
	ticks   = "✓✔✅"
	// checkMark starts the line of a passed check.
	checkMark = `(?:PASS(?:ED)?:|\[\s*(?i:ok|pass|passed)\s*\]|[` + ticks + `]\x{FE0F}?)`
	// closes is what may follow the word of a verdict: nothing, a dash and text, a bracket, key=value.
	closes = `(?:[.!;]*$|\s+(?:[-—–|]|//)\s|\s*[—–]|\s*\(|\s+\w+=)`
	units  = `(?:tests?|checks?|assertions?|asserts?|cases?|specs?|suites?)`
	// nameOfTest is a name such as test_sum, BoardTest.sum or Test 3.
	nameOfTest = `(?:(?:\S*[\W_])?(?i:test|spec|check)\S*|\S*(?:Test|Spec)\S*)(?: #?\d*[1-9]\d*)?`
)

type shape struct {
	means   meaning
	pattern lazyPattern
}

func is(means meaning, pattern string) shape {
	return shape{means, lazily(pattern)}
}

// openers decide by how a line starts, so that the name of a check can say anything.
var openers = []shape{
	is(plainLog, `^\[?SKIP\w*(?i: count| `+units+`)?\]?\s*[:=]?\s*0$`),                // SKIPPED: 0
	is(skip, `^\[?SKIP(?:PED|S)?\b|^\[?SKIP\w*?(?i:[_ ].*(?:test|check|suite|spec))`), // SKIP: no network
	is(failing, `^(?:OK|PASS) [A-Z0-9_ ]*TEST: FAIL`),                                 // the house form, under a name that starts like a check
	is(passing, `^(?:OK|PASS) [A-Z0-9_ ]*TEST: PASS(?:$|\s+[-—–]\s)`),
	is(passedCheck, `^`+tag+checkMark),                                                                                       // PASS: text
	is(passedCheck, `^`+testTag+`(?:[Pp]ass(?:ed)?: \D|test_\w+:? (?:ok|OK|passed)$)|\.\.\. ?(?:ok|OK|PASS(?:ED)?|passed)$`), // Passed: text, name ... ok
	is(passedCheck, `^`+tag+`(?:PASS|ok|OK):?\s+[^\s(]`),                                                                     // ok text
}

// verdicts are tried in order, after the counts in tally.go. To add a shape, add a row here and
// a line to fixtures/verdict-lines.tsv.
var verdicts = []shape{
	is(plainLog, `(?i)^\W*fail\w*(?: `+units+`)?\s*[:=]\s*(?:none|false|\[\s*\])$`),                                                           // Failures: none
	is(failing, `^`+testTag+`(?i:fail(?:ed|ure)?(?: `+units+`)?(?:\s*:|\s+[-—–]\s)|\w*test\w*:? fail(?:ed)?`+closes+`)|\.\.\. ?fail(?:ed)?$`), // Failed: text
	is(failing, `^`+tag+`(?:FAIL(?:ED|URE)?\b|\[\s*(?i:fail(?:ed|ure)?)\s*\]|not ok\b|[`+crosses+`])`),                                        // FAIL: text
	is(passing, `^[^:]*TEST: PASS(?:$|\s+[-—–]\s)`),                                                                                           // the house form, whatever its text says
	is(failing, `(?::|=>|->|\.\.\.)\s*FAIL(?:ED)?\b`),                                                                                         // NAME: FAIL
	is(failing, `[\s_]FAIL(?:ED)?(?::|`+closes+`)`),                                                                                           // NAME_FAIL, NAME FAILED (2)
	is(failing, `(?i)\b`+units+`(?: \d+)?:? failed(?::|`+closes+`)`),                                                                          // Smoke tests failed
	is(failing, `^`+tag+nameOfTest+`[\s:|—–-]+FAIL(?:ED|URE)?\b`),                                                                             // test_name FAIL text
	is(failing, `^`+testTag+`test_\w+(?:\(\))?:? fail(?:ed|s)?\b`),                                                                            // test_name failed text
	is(failing, `\bFAIL(?:ED)?\W+(?i:expect|want|got\b|actual|assert)`),                                                                       // name FAIL expected 6
	is(failing, `\[\s*FAIL(?:ED)?\s*\]|\|\s*FAIL(?:ED)?\s*\|`),                                                                                // name [FAIL] text
	is(failing, `\b(?:NOT|NO) (?:ALL )?(?:TESTS )?PASS`),                                                                                      // NOT PASSED
	is(failing, `\b(?:FALLIT[IO]|FALHOU|FEHLGESCHLAGEN)\b|\b[1-9]\d* (?:échec|실패)`),                                                           // other languages
	is(failing, `失败断言\D{1,2}[1-9]|失败 [1-9]\d* / |"failures":\s*\[\s*["{]`),                                                                    // Chinese, JSON
	is(plainLog, `(?i)\b(?:not|no|some|if|when|until|expect(?:ed|ing)?)\b[^:]*\bpass`),                                                        // not all tests passed
	is(passing, `^[^:]*\S:\s+PASS(?:ED)?`+closes),                                                                                             // NAME: PASS
	is(passing, `^[A-Z][A-Z0-9_]*_PASS(?:ED)?`+closes),                                                                                        // NAME_PASS
	is(passing, `^[A-Z][A-Z0-9_ ]* PASSED`+closes),                                                                                            // NAME PASSED
	is(passing, `^[A-Z0-9_ ]*(?:TESTS?|SMOKE|SUITE) PASS`+closes),                                                                             // NAME TEST PASS
	is(passing, `^(?:\[[^\]]+\]|[A-Z][A-Z0-9_ ]*) PASS(?:ED)? \(\d`),                                                                          // [Name] PASS (12 tests)
	is(passing, `(?i)(?:^|[:\]]\s+)all (?:\d+ )?(?:\w+ )??(?:`+units+` )?pass(?:ed)?`+closes),                                                 // ALL 12 TESTS PASSED
	is(passing, `(?i)^[\w\[\] ]*\btests passed(?:: \d+ `+units+`)?`+closes),                                                                   // Smoke tests passed
	is(passing, `(?i)^[\w\[\] ]*\b(?:tests?|suite|specs?): \d+ `+units+` passed`+closes),                                                      // Name tests: 12 checks passed
	is(passing, `^[A-Z][A-Z0-9_ ]*[ _]TESTS?[ _]OK(?::|`+closes+`)`),                                                                          // NAME TEST OK: text
	is(passing, `(?i)^\w[^:]*: all ok$`),                                                                                                      // name: all ok
}

// classify reads one line. A project's own pattern replaces the passing shapes and nothing else.
func classify(line string, own *regexp.Regexp) meaning {
	means := plainLog
	if mayBeResult(line) {
		means = byDefault(undecorate(line))
	}
	if means == failing {
		means = byDefault(withoutDeniedFailures(undecorate(line)))
	}
	switch {
	case own == nil, means == failing, means == skip:
		return means
	case own.MatchString(line):
		return passing
	case means == passing, means == gameTally:
		return plainLog
	}
	return means
}

func byDefault(line string) meaning {
	if means := readTotal(line); means != plainLog {
		return means
	}
	if means, ok := firstMatch(openers, line); ok {
		if means == passedCheck && isFailedTotal(line) || means == passing && readTally(line) == failing {
			return failing
		}
		if text := undecorate(leadingMark().ReplaceAllString(line, "")); means == passedCheck && ofWholeSuite().MatchString(text) && byVerdicts(text) == passing {
			return passing
		}
		return means
	}
	return byVerdicts(line)
}

var (
	leadingMark = lazily(`^` + tag + checkMark)
	// ofWholeSuite tells a closing line with a tick in front from the name of one check.
	ofWholeSuite = lazily(`(?i:^all (?:\d+ )?(?:(?:\w+ )?` + units + ` )?pass|^(?:[^:]*: )?\d+ (?:` + units + `|passed)\b|^(?:\w+ )?results?:|\btests passed)|TEST: PASS`)
)

func byVerdicts(line string) meaning {
	counted := readTally(line)
	if counted == failing {
		return failing
	}
	if onlyCountsFailures().MatchString(line) {
		counted = cmp.Or(counted, readTotal(line[strings.LastIndex(strings.ToLower(line), "fail"):]))
	} else if means, ok := firstMatch(verdicts, line); ok {
		return means
	}
	if counted == passing && isGameTally(line) {
		return gameTally
	}
	return counted
}

func firstMatch(shapes []shape, line string) (meaning, bool) {
	for _, candidate := range shapes {
		if candidate.pattern().MatchString(line) {
			return candidate.means, true
		}
	}
	return plainLog, false
}

// undecorate removes the rules, arrows, frames and emoji that suites draw around a line, but no tick or cross in front.
func undecorate(line string) string {
	isDecoration := func(r rune) bool {
		return strings.ContainsRune(" \t=*#>~-•\uFE0F", r) || unicode.Is(unicode.So, r) && !strings.ContainsRune(crosses, r)
	}
	return strings.TrimRightFunc(strings.TrimLeftFunc(line, func(r rune) bool { return isDecoration(r) && !strings.ContainsRune(ticks, r) }), isDecoration)
}
