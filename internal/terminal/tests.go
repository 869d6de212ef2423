package terminal

import (
	"fmt"
	"strings"

	"gdgate/internal/plan"
	"gdgate/internal/report"
)

// tests lists a framework's tests by name under -v, or when a filter chose them. Otherwise the
// findings and warnings name each test that did not pass.
func (p *Printer) tests(suite report.Suite) {
	if !p.Verbose && len(suite.Only) == 0 {
		return
	}
	for _, test := range suite.Tests {
		style := map[report.Status]Style{report.Pass: Faint, report.Fail: Bad, report.Skip: Doubt}[test.Result]
		place := report.Finding{File: test.File, Line: test.Line}.Place()
		message, _, _ := strings.Cut(test.Message, "\n")
		p.Line(style, indent+fmt.Sprintf("%-7s", test.Result), strings.TrimRight(fmt.Sprintf(" %s  %s  %s", test.Name, place, message), " "))
	}
}

// countOf says what a suite that passed has checked.
func countOf(suite report.Suite) string {
	if len(suite.Tests) == 0 {
		return report.Plural(suite.Checks, "check")
	}
	text := report.Plural(suite.Checks, "test")
	if others := len(suite.Tests) - suite.Checks; others > 0 {
		text += fmt.Sprintf(", %d skipped", others)
	}
	return text
}

// filterFor is the filter that runs just the same again.
func filterFor(suite report.Suite) string {
	if len(suite.Only) == 0 {
		return ShellWord(suite.Name)
	}
	var filters []string
	for _, test := range suite.Only {
		filters = append(filters, ShellWord(suite.Name+plan.TestSeparator+test))
	}
	return strings.Join(filters, " ")
}
