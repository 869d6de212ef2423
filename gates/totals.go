package gates

import (
	"strings"
)

const crosses = "✗✘❌✖"

var (
	// total is a line that has nothing but numbers, signs and the words of a summary.
	total = lazily(`(?i)^(?:\dm?s\b|\PL|\b(?:` + units + `|pass(?:e[ds]|ing)?|fail(?:ed|s|ures?|ing)?|skip(?:ped|s)?|errors?|` +
		`total|count|results?|summary|out|of|in|run|ran|and|with|m?s)\b)+$`)
	// noFailures captures what must follow it, so that neither "FAIL: 0 passed" nor "0 Failed: 2" is one.
	noFailures = lazily(`(?i)(?:[` + crosses + `]\PL*?)?(?:\b0 (?:` + units + ` )?fail\w*(?:\(s\))?($|\s*[^\s\w:=]|\s+\pL)|` +
		`(?:` + units + ` )?\bfail\w*(?: count| ` + units + `)?\s*[:=]?\s*0($|\s*[^\s\w.]|\s+\pL+\s*[:=]))`)
	// countOnly is one row of a footer, such as "Tests passed: 12".
	countOnly = lazily(`(?i)^\W*(?:(?:` + units + ` )?pass(?:ed)?(?: count| ` + units + `)?\s*[:=]\s*\d+|\d+ passed)$`)
)

// readTotal judges a summary by its numbers, however it is decorated. Any other line is a plainLog.
func readTotal(line string) meaning {
	if !strings.ContainsAny(line, "0123456789") || !total().MatchString(line) {
		return plainLog
	}
	rest, counted := noFailures().ReplaceAllString(line, "$1$2"), readTally(line)
	switch {
	case counted == failing, strings.Contains(strings.ToLower(rest), "fail") && counted != passing, strings.ContainsAny(rest, crosses),
		counted == passing && failsOutright().MatchString(rest):
		return failing
	case counted == passing, rest != line:
		return passing
	case countOnly().MatchString(line):
		return tallied
	}
	return plainLog
}

var (
	failsOutright = lazily(`^\W*(?i:(?:` + units + `|results?):? )?(?i:fail(?:ed|ure)?)\s*[:(-]|(?i:fail)\w*\s*[:=]\s*[1-9]`)
	// gameWork counts what a game has done, as in "40 loaded" or "Imported 12 textures".
	gameWork = lazily(`(?i)\b(?:(?:re|pre|un|down|up)?loaded|saved|imported|exported|spawned|parsed|registered|cached|generated|created|built|` +
		`compiled|migrated|synced|restored|initiali[sz]ed|connected|sent|received|written|copied|applied|processed|found)\b`)
	testWork = lazily(`(?i)test|check|assert|pass|suite|spec|case|result|verif|valid|smoke`)
)

// isGameTally spots a count of failures that is not about tests, and so cannot close a suite.
func isGameTally(line string) bool {
	return gameWork().MatchString(line) && !testWork().MatchString(line)
}
