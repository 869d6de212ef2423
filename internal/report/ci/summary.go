package ci

import (
	"fmt"
	"html"
	"strings"

	"gdgate/internal/report"
	"gdgate/internal/sys/text"
)

// GitHub drops a summary above 1 MiB. These leave room for other commands of the step.
const (
	failuresBudget = 200 << 10
	tableBudget    = 200 << 10
)

// summaryOf is Markdown in which all that comes from the project stands escaped inside HTML blocks,
// where no Markdown is read.
func summaryOf(run *report.Run, cases []testCase) string {
	var failures, rows []string
	asPlanted := 0
	for _, c := range cases {
		if c.failed() {
			failures = append(failures, fmt.Sprintf("<h4>%s</h4>\n\n%s\n", code(c.Name), preformatted(c.details(8<<10))))
		}
		switch {
		case c.group == groupControls && !c.isBad():
			asPlanted++
		case c.group != groupGate:
			checks := ""
			if c.Checks > 0 {
				checks = fmt.Sprint(c.Checks)
			}
			rows = append(rows, fmt.Sprintf("<tr><td>%s</td><td>%s</td><td>%s</td><td>%.1f</td></tr>\n", c.Result, code(c.Name), checks, c.Seconds))
		}
	}
	return fmt.Sprintf("### gdgate: %s\n\n<p>%s<br>gdgate tested itself: %d of %d right.</p>\n\n%s\n"+
		"<table>\n<tr><th>Result</th><th>Name</th><th>Checks</th><th>Seconds</th></tr>\n%s</table>\n",
		run.Word(), code(run.Summary()), asPlanted, len(run.Controls),
		within(failuresBudget, failures, "<p>%d more failures are in the log.</p>\n"),
		within(tableBudget, rows, "<tr><td colspan=\"4\">and %d more</td></tr>\n"))
}

// within joins as many pieces as fit, and counts the rest.
func within(budget int, pieces []string, rest string) string {
	var text strings.Builder
	for i, piece := range pieces {
		if text.Len()+len(piece) > budget {
			fmt.Fprintf(&text, rest, len(pieces)-i)
			break
		}
		text.WriteString(piece)
	}
	return text.String()
}

func code(content string) string {
	return "<code>" + html.EscapeString(text.Printable(text.Shorten(content, 1000))) + "</code>"
}

func preformatted(printable string) string {
	return "<pre>" + strings.ReplaceAll(html.EscapeString(printable), "\n", "&#10;") + "</pre>\n"
}
