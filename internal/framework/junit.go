package framework

import (
	"bytes"
	"encoding/xml"
	"errors"
	"regexp"

	"gdgate/internal/sys/text"
)

// reportedSuite is one part of a framework's JUnit report.
type reportedSuite struct {
	Name     string `xml:"name,attr"`
	ID       string `xml:"id,attr"`
	Tests    int    `xml:"tests,attr"`
	Failures int    `xml:"failures,attr"`
	Errors   int    `xml:"errors,attr"`
}

func (s reportedSuite) failed() bool {
	return s.Failures > 0 || s.Errors > 0
}

// Neither framework escapes a message, so one that holds "]]>" or a control character would break
// the XML. GUT before 9.4 writes it without CDATA, where a "<" is enough.
var messageText = regexp.MustCompile(`(?s)<!\[CDATA\[.*?\]\]>\s*(</(?:failure|error|skipped)>)|` +
	`<(?:failure message="failed"|skipped message="pending")>.*?</(?:failure|skipped)>\s*(</testcase>)`)

func readReport(data []byte) ([]reportedSuite, error) {
	if len(data) == 0 {
		return nil, errors.New("it wrote none")
	}
	text := text.Printable(string(bytes.ToValidUTF8(messageText.ReplaceAll(data, []byte("$1$2")), nil)))
	decoder := xml.NewDecoder(bytes.NewBufferString(text))
	decoder.Strict = false // GUT leaves a & in a path as it is
	var document struct {
		XMLName xml.Name        `xml:"testsuites"`
		Suites  []reportedSuite `xml:"testsuite"`
	}
	err := decoder.Decode(&document)
	return document.Suites, err
}
