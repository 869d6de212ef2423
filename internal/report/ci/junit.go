package ci

import (
	"encoding/xml"
	"fmt"

	"gdgate/internal/report"
	"gdgate/internal/sys/text"
)

// GitLab drops a file above 30 MB, and escaping can make text five times as long.
const (
	junitTextBudget = 4 << 20
	junitCaseLimit  = 32 << 10
)

type junitRoot struct {
	XMLName xml.Name `xml:"testsuites"`
	Name    string   `xml:"name,attr"`
	junitCounts
	Time   string        `xml:"time,attr"`
	Suites []*junitSuite `xml:"testsuite"`
}

type junitCounts struct {
	Tests    int `xml:"tests,attr"`
	Failures int `xml:"failures,attr"`
	Errors   int `xml:"errors,attr"`
	Skipped  int `xml:"skipped,attr"`
}

type junitSuite struct {
	Name string `xml:"name,attr"`
	junitCounts
	Time      string      `xml:"time,attr"`
	Timestamp string      `xml:"timestamp,attr"`
	Cases     []junitCase `xml:"testcase"`
	seconds   float64
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	File    string        `xml:"file,attr,omitempty"`
	Time    string        `xml:"time,attr"`
	Failure *junitOutcome `xml:"failure"`
	Error   *junitOutcome `xml:"error"`
	Skipped *junitOutcome `xml:"skipped"`
	Stderr  string        `xml:"system-err,omitempty"`
}

type junitOutcome struct {
	Message string `xml:"message,attr"`
	Type    string `xml:"type,attr,omitempty"`
	Text    string `xml:",chardata"`
}

// JUnit writes a case for each control, the type-check and each planned suite. What did not run is an
// error, not a skip, since readers take a skip for harmless.
func JUnit(run *report.Run) ([]byte, error) {
	cases := append(casesOf(run), singleTestsOf(run)...)
	wordy := 1
	for _, c := range cases {
		if c.failed() || len(c.Warnings) > 0 || c.Skipped != "" {
			wordy++
		}
	}
	limit := min(junitCaseLimit, junitTextBudget/wordy/3) // for the message, the details and the warnings

	root := junitRoot{Name: "gdgate", Time: seconds(run.Seconds)}
	groups, taken := map[string]*junitSuite{}, map[[2]string]bool{}
	for _, c := range cases {
		group := groups[c.group]
		if group == nil {
			group = &junitSuite{Name: text.Printable(c.group), Timestamp: run.Started.UTC().Format("2006-01-02T15:04:05")}
			groups[c.group], root.Suites = group, append(root.Suites, group)
		}
		entry := junitCaseOf(c, limit)
		// GitLab keeps only one of the cases that share a name.
		for name, n := entry.Name, 2; taken[[2]string{c.group, entry.Name}]; n++ {
			entry.Name = fmt.Sprintf("%s (%d)", name, n)
		}
		taken[[2]string{c.group, entry.Name}] = true
		group.Cases, group.seconds = append(group.Cases, entry), group.seconds+c.Seconds
		group.Time = seconds(group.seconds)
		group.count(entry)
		root.count(entry)
	}
	data, err := xml.MarshalIndent(root, "", "  ")
	return fmt.Appendf(nil, "%s%s\n", xml.Header, data), err
}

func junitCaseOf(c testCase, limit int) junitCase {
	entry := junitCase{Name: text.Printable(c.Name), Class: "gdgate." + text.Printable(c.group), File: text.Printable(c.File), Time: seconds(c.Seconds)}
	message := func(text string) string { return printableLines([]string{text}, min(limit, 1000)) }
	switch {
	case c.failed():
		entry.Failure = &junitOutcome{Message: message(c.cause().String()), Type: message(string(c.cause().Reason)), Text: c.details(limit)}
	case c.Result == report.NotRun:
		entry.Error = &junitOutcome{Message: "did not run to an end", Type: c.Result.String()}
	case c.Result == report.Skip:
		entry.Skipped = &junitOutcome{Message: message(c.Skipped)}
	}
	var remarks []string
	if c.Skipped != "" && entry.Skipped == nil {
		remarks = append(remarks, "skipped: "+c.Skipped)
	}
	for _, warning := range c.Warnings {
		remarks = append(append(remarks, "warning: "+warning.String()), explanationOf(warning)...)
	}
	entry.Stderr = printableLines(remarks, limit)
	return entry
}

func (c *junitCounts) count(entry junitCase) {
	c.Tests++
	switch {
	case entry.Failure != nil:
		c.Failures++
	case entry.Error != nil:
		c.Errors++
	case entry.Skipped != nil:
		c.Skipped++
	}
}

func seconds(s float64) string { return fmt.Sprintf("%.3f", s) }
