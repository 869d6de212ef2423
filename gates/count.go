package gates

import (
	"strings"
)

var namesUnits = lazily(`(?i)\b` + units + `\b`)

// count adds up the checks of one stream, which may be given as lines, as the totals of sections, or both.
type count struct {
	// lines is the check lines that no section's total has accounted for; recent is those since the last total.
	lines, recent int
	// stated sums the totals; lastStated is the latest.
	stated, lastStated int
	hasStated          bool
	// closedByTotal means that no check follows the last total, and that it stands in the closing lines.
	closedByTotal bool
	lastTotal     string
	// doubted is a total that equalled the sum before it, but has a name of its own. It is a section's if more follows.
	doubted int
}

func (c *count) addCheck() {
	c.goOn()
	c.lines++
	c.recent++
	c.closedByTotal = false
}

// goOn notes that the last total did not close the suite. A pin guards the closing line by its words, but a section only by its count.
func (c *count) goOn() {
	c.stated += c.doubted
	c.doubted = 0
}

var namesTheWhole = lazily(`(?i)\b(?:total|overall|summary|all)\b`)

func mayBeSection(line string) bool {
	return !total().MatchString(line) && !namesTheWhole().MatchString(line)
}

func (c *count) addTotal(line string, checks int) {
	if checks == c.stated && !mayBeSection(line) {
		c.doubted = 0
	}
	c.goOn()
	// A count that equals the sum so far is a grand total, unless it is worded as the section before it was.
	if checks != c.stated || c.lastTotal != line && wording(c.lastTotal) == wording(line) {
		c.stated += checks
	} else if c.lastTotal != line && mayBeSection(line) {
		c.doubted = checks
	}
	// A total that is neither their number nor says that it counts checks may be the game's, so the lines still count.
	if checks == c.recent || checks > c.recent && (namesUnits().MatchString(line) || total().MatchString(line)) {
		c.lines -= c.recent
	} else if checks == c.lines {
		c.lines = 0
	}
	c.recent, c.lastStated, c.hasStated, c.closedByTotal, c.lastTotal = 0, checks, true, true, line
}

// checks takes the word of a closing verdict that gives a number.
func (c *count) checks(otherLines int) int {
	if c.closedByTotal {
		return c.stated
	}
	if c.hasStated {
		return c.stated + c.lines
	}
	return c.lines + otherLines
}

// wording is a verdict without its name and numbers.
func wording(line string) string {
	return signature(line[strings.IndexByte(line, ':')+1:], nil)
}
