package gates

// deniedFailures are the phrases that have the word of a failure only to say that there was none, each with its harmless form.
var deniedFailures = []struct {
	phrase  lazyPattern
	instead string
}{
	// No tests failed, none of the 12 checks failed
	{lazily(`(?i)\b(?:no|zero|none of(?: the)?(?: \d+)?) ` + units + ` (?:ha(?:s|ve) )?failed\b`), ""},
	// TOTAL FAILED: 0 of 5
	{lazily(`(?i)\bfail(?:ed|ures)(?: ` + units + `)?\s*[:=]?\s*0 (?:out )?of \d+(?: ` + units + `)?(?:[.!]?$|\s*\()`), ""},
	// 5 PASS, 0 FAIL
	{lazily(`(?i)(\d pass(?:ed)?\W+0) fail(?:ed)?($|\s*[^\s\w:=]|\s+\pL)`), "$1 failed$2"},
	// PASS: 5, FAIL: 0
	{lazily(`(?i)\bpass(?:ed)?\s*[:=]\s*(\d+)\W+fail(?:ed)?\s*[:=]\s*0($|\s*[^\s\w.])`), "$1 passed, 0 failed$2"},
}

// withoutDeniedFailures leaves any other failure that the line reports.
func withoutDeniedFailures(line string) string {
	for _, denied := range deniedFailures {
		line = denied.phrase().ReplaceAllString(line, denied.instead)
	}
	return line
}
