package ci

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"gdgate/gates"
	"gdgate/internal/report"
	"gdgate/internal/rules"
)

type sarifLog struct {
	Schema  string     `json:"$schema"`
	Version string     `json:"version"`
	Runs    []sarifRun `json:"runs"`
}

type sarifRun struct {
	Tool struct {
		Driver struct {
			Name  string      `json:"name"`
			Rules []sarifRule `json:"rules,omitempty"`
		} `json:"driver"`
	} `json:"tool"`
	ColumnKind  string            `json:"columnKind"`
	Invocations []sarifInvocation `json:"invocations"`
	Results     []sarifResult     `json:"results"`
}

// sarifRule has only an id if it stands for a reason code.
type sarifRule struct {
	ID      string       `json:"id"`
	Title   sarifMessage `json:"shortDescription,omitzero"`
	Fault   sarifMessage `json:"fullDescription,omitzero"`
	Help    sarifMessage `json:"help,omitzero"`
	Default struct {
		Level string `json:"level"`
	} `json:"defaultConfiguration,omitzero"`
	Properties struct {
		Tags []string `json:"tags"`
	} `json:"properties,omitzero"`
}

type sarifMessage struct {
	Text     string `json:"text"`
	Markdown string `json:"markdown,omitempty"`
}

func describeRule(id string) sarifRule {
	described := sarifRule{ID: id}
	rule := rules.Find(gates.Kind(id))
	if rule == nil {
		return described
	}
	described.Title.Text = sarifEscapes.Replace(rule.Title)
	described.Fault.Text = sarifEscapes.Replace(rule.Fault)
	described.Help = sarifMessage{sarifEscapes.Replace(rule.Repair), rule.Entry()}
	described.Properties.Tags = []string{string(rule.Group)}
	described.Default.Level = "error"
	if rule.Grade == gates.Guess {
		described.Default.Level = "warning"
	}
	return described
}

type sarifInvocation struct {
	Successful    bool          `json:"executionSuccessful"`
	Notifications []sarifResult `json:"toolExecutionNotifications,omitempty"`
}

// sarifResult with only a level and a message is a notification.
type sarifResult struct {
	Rule      string          `json:"ruleId,omitempty"`
	Level     string          `json:"level"`
	Message   sarifMessage    `json:"message"`
	Locations []sarifLocation `json:"locations,omitempty"`
	Related   []sarifLocation `json:"relatedLocations,omitempty"`
}

type sarifLocation struct {
	// ID keeps two uses on one line apart, as the schema demands.
	ID       int `json:"id,omitempty"`
	Physical struct {
		Artifact struct {
			URI string `json:"uri"`
		} `json:"artifactLocation"`
		Region struct {
			StartLine   int `json:"startLine"`
			StartColumn int `json:"startColumn,omitempty"`
			EndColumn   int `json:"endColumn,omitempty"`
		} `json:"region"`
	} `json:"physicalLocation"`
}

// sarifEscapes keep a message from being read as a placeholder or a link.
var sarifEscapes = strings.NewReplacer("{", "{{", "}", "}}", "](", "] (")

// GitHub rejects the whole file if it has more than these.
const maxResults, maxRelated = 25_000, 1000

// SARIF writes each finding and warning as a result of SARIF 2.1.0. One that lies in no file is a
// notification, since code scanning refuses a result without a location.
func SARIF(run *report.Run) ([]byte, error) {
	out := sarifRun{ColumnKind: "unicodeCodePoints", Results: []sarifResult{}}
	invocation := sarifInvocation{Successful: run.Result() == report.Green || run.Result() == report.Red}
	for _, c := range casesOf(run) {
		for i, finding := range slices.Concat(c.Findings, c.Warnings) {
			level := "error"
			if i >= len(c.Findings) {
				level = "warning"
			}
			if finding.File == "" && c.File == "" {
				about := sarifEscapes.Replace(printableLines([]string{c.Name + ": " + string(finding.Reason) + ": "}, 1000))
				invocation.notify(level, about+sarifText(finding))
			} else {
				out.Results = append(out.Results, resultOf(finding, level, c.File))
			}
		}
	}
	if over := len(out.Results) - maxResults; over > 0 {
		slices.SortStableFunc(out.Results, func(a, b sarifResult) int { return cmp.Compare(a.Level, b.Level) }) // errors first
		out.Results = out.Results[:maxResults]
		invocation.notify("warning", fmt.Sprintf("%d more results are left out, as code scanning takes no more; --json has them all", over))
	}
	driver := &out.Tool.Driver
	driver.Name = "gdgate"
	for _, result := range out.Results {
		if !slices.ContainsFunc(driver.Rules, func(rule sarifRule) bool { return rule.ID == result.Rule }) {
			driver.Rules = append(driver.Rules, describeRule(result.Rule))
		}
	}
	out.Invocations = []sarifInvocation{invocation}
	data, err := json.MarshalIndent(sarifLog{"https://json.schemastore.org/sarif-2.1.0.json", "2.1.0", []sarifRun{out}}, "", "  ")
	return append(data, '\n'), err
}

// notify gives no error to a successful invocation: in SARIF that says that the tool failed, and that its results are incomplete.
func (i *sarifInvocation) notify(level, text string) {
	note := sarifResult{Level: level}
	if i.Successful {
		note.Level = "warning"
	}
	note.Message.Text = text
	i.Notifications = append(i.Notifications, note)
}

func sarifText(finding report.Finding) string {
	return sarifEscapes.Replace(printableLines(append([]string{finding.Message}, explanationOf(finding)...), 4000))
}

func resultOf(finding report.Finding, level, suiteFile string) sarifResult {
	result := sarifResult{Rule: cmp.Or(string(finding.Kind), finding.Label()), Level: level}
	result.Message.Text = sarifText(finding)
	own := report.Place{File: cmp.Or(finding.File, suiteFile), Line: finding.Line, Column: finding.Column, EndColumn: finding.EndColumn}
	result.Locations = []sarifLocation{locationOf(0, own)}
	for at, place := range finding.Also[:min(len(finding.Also), maxRelated)] {
		result.Related = append(result.Related, locationOf(at+1, place))
	}
	if over := len(finding.Also) - maxRelated; over > 0 {
		result.Message.Text += fmt.Sprintf("\n%d more places are left out.", over)
	}
	return result
}

func locationOf(id int, place report.Place) sarifLocation {
	location := sarifLocation{ID: id}
	location.Physical.Artifact.URI = (&url.URL{Path: place.File}).String()
	location.Physical.Region.StartLine = max(1, place.Line)
	location.Physical.Region.StartColumn, location.Physical.Region.EndColumn = place.Column, place.EndColumn
	return location
}
