package gates

import (
	"regexp"
	"strings"
)

var (
	freeText = lazily(`\s+(?:[-—–|]|//)\s.*|\s*\(.*`)
	number   = lazily(`\b\d+(?:\.\d+)?[a-zµ]{0,2}\b`)
	plural   = lazily(`\b(check|test|assertion|case|failure|file|suite)s\b`)
	// value is what is left of a signed, grouped or hexadecimal number.
	value = lazily(`(=)(?:[^\s,;]*\d[^\s,;]*|[-+]N\b)|(^|\s)[-+]?N(?:,N)*\b`)
)

// signature is the part of a verdict that stays the same from run to run.
func signature(line string, own *regexp.Regexp) string {
	if own != nil {
		line = own.FindString(line)
	}
	line = undecorate(line)
	if short := freeText().ReplaceAllString(line, ""); speaksOfResults(short) {
		line = short
	}
	return steady(number().ReplaceAllString(plural().ReplaceAllString(line, "$1"), "N"))
}

// steady also takes a pinned signature, which an earlier release may have made with fewer rules.
func steady(signature string) string {
	return strings.Join(strings.Fields(value().ReplaceAllString(undecorate(signature), "${1}${2}N")), " ")
}
