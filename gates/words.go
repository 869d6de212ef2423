package gates

import "strings"

// speaksOfResults is true of any line that has a result's word anywhere in it.
func speaksOfResults(line string) bool {
	lower := strings.ToLower(line)
	if strings.Contains(lower, "pass") || strings.Contains(lower, "fail") || hasRareWord(lower) {
		return true
	}
	for rest := lower; strings.Contains(rest, "ok"); {
		var word string
		if word, rest = nextWord(rest, false); word == "ok" {
			return true
		}
	}
	return false
}

func hasRareWord(lower string) bool {
	for _, word := range [...]string{"skip", "fallit", "falhou", "fehlg", "échec", "失败", "실패", "✓", "✔", "✅", "✗", "✘", "❌", "✖"} {
		if strings.Contains(lower, word) {
			return true
		}
	}
	return false
}

// mayBeResult keeps the patterns, which take microseconds each, away from the bulk of a log.
// In lower case, "pass" and "fail" count only where a shape can have them, and so not in
// "render pass 3" or "the request failed".
func mayBeResult(line string) bool {
	if !speaksOfResults(line) {
		return false
	}
	lower := strings.ToLower(line)
	if strings.Contains(line, "PASS") || strings.Contains(line, "FAIL") || hasRareWord(lower) {
		return true
	}
	var hasWord, hasContext bool
	var word, before string
	for rest := lower; rest != ""; before = word {
		word, rest = nextWord(rest, true)
		switch word {
		case "ok", "failures":
			return true
		case "pass", "passed", "passes", "fail", "fails", "failed", "failure", "failing":
			labels := rest != "" && strings.IndexByte(":=]", rest[0]) >= 0 || strings.HasPrefix(rest, " -") || strings.HasPrefix(rest, " :")
			if hasWord = true; labels || before == "" || before[0] <= '9' && word != "pass" || rest == "" {
				return true
			}
		case "all", "test", "tests", "check", "checks", "assert", "asserts", "assertion", "assertions", "case", "cases", "spec", "specs", "suite", "suites":
			hasContext = true
		}
	}
	return hasWord && hasContext
}

// nextWord cuts the first run of lower-case letters, or of digits if they count, from a text.
func nextWord(text string, digits bool) (word, rest string) {
	isLetter := func(c byte) bool { return c >= 'a' && c <= 'z' }
	isDigit := func(c byte) bool { return digits && c >= '0' && c <= '9' }
	start := 0
	for start < len(text) && !isLetter(text[start]) && !isDigit(text[start]) {
		start++
	}
	end := start
	for end < len(text) && (isLetter(text[start]) && isLetter(text[end]) || isDigit(text[start]) && isDigit(text[end])) {
		end++
	}
	return text[start:end], text[end:]
}
