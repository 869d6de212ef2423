package terminal

import (
	"fmt"
	"slices"
	"strings"

	"gdgate/internal/report"
	"gdgate/internal/sys/text"
)

// tests lists a framework's tests by name under -v, or when a filter chose them. Otherwise it
// lists only the failed tests that no finding names.
func (p *Printer) tests(suite report.Suite) {
	for _, test := range suite.Tests {
		named := func(f report.Finding) bool { return strings.Contains(f.Message+f.Hint, test.Name) }
		if !p.Verbose && len(suite.Only) == 0 && (test.Result != report.Fail || slices.ContainsFunc(suite.Findings, named)) {
			continue
		}
		style := map[report.Status]Style{report.Pass: Faint, report.Fail: Bad, report.Skip: Doubt}[test.Result]
		place := report.Finding{File: test.File, Line: test.Line}.Place()
		message := text.Shorten(strings.Join(strings.Fields(test.Message), " "), 200)
		if !p.Verbose && test.Result == report.Fail && slices.ContainsFunc(suite.Findings, func(f report.Finding) bool { return f.Message == test.Message || named(f) }) {
			place, message = "", "" // the finding below has both
		}
		p.Line(style, indent+fmt.Sprintf("%-7s", test.Result), strings.TrimRight(fmt.Sprintf(" %s  %s  %s", test.Name, place, message), " "))
	}
}

// countOf says what a suite that passed has checked.
func countOf(suite report.Suite) string {
	if len(suite.Tests) == 0 || suite.Tests[0].Checks > 0 {
		return text.Plural(suite.Checks, "check")
	}
	text := text.Plural(suite.Checks, "test")
	if others := len(suite.Tests) - suite.Checks; others > 0 {
		text += fmt.Sprintf(", %d skipped", others)
	}
	return text
}
