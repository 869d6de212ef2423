package ci

import (
	"cmp"
	"encoding/json"
	"net/url"
	"slices"
	"strings"

	"gdgate/internal/report"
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
	Invocations []sarifInvocation `json:"invocations"`
	Results     []sarifResult     `json:"results"`
}

type sarifRule struct {
	ID string `json:"id"`
}

type sarifInvocation struct {
	Successful    bool          `json:"executionSuccessful"`
	Notifications []sarifResult `json:"toolExecutionNotifications,omitempty"`
}

// sarifResult with only a level and a message is a notification.
type sarifResult struct {
	Rule    string `json:"ruleId,omitempty"`
	Level   string `json:"level"`
	Message struct {
		Text string `json:"text"`
	} `json:"message"`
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
			StartLine int `json:"startLine"`
		} `json:"region"`
	} `json:"physicalLocation"`
}

// sarifEscapes keep a message from being read as a placeholder or a link.
var sarifEscapes = strings.NewReplacer("{", "{{", "}", "}}", "](", "] (")

// SARIF writes each finding and warning as a result of SARIF 2.1.0. One that lies in no file is a
// notification, since code scanning refuses a result without a location.
func SARIF(run *report.Run) ([]byte, error) {
	out := sarifRun{Results: []sarifResult{}}
	invocation := sarifInvocation{Successful: run.Result() == report.Green || run.Result() == report.Red}
	driver := &out.Tool.Driver
	driver.Name = "gdgate"
	for _, c := range casesOf(run) {
		for i, finding := range slices.Concat(c.Findings, c.Warnings) {
			result := sarifResult{Level: "error"}
			if i >= len(c.Findings) {
				result.Level = "warning"
			}
			text := sarifEscapes.Replace(printableLines(append([]string{finding.Message}, explanationOf(finding)...), 4000))
			if finding.File == "" && c.File == "" {
				result.Message.Text = sarifEscapes.Replace(printableLines([]string{c.Name + ": " + string(finding.Reason) + ": "}, 1000)) + text
				invocation.Notifications = append(invocation.Notifications, result)
				continue
			}
			result.Rule, result.Message.Text = cmp.Or(string(finding.Kind), string(finding.Reason)), text
			result.Locations = []sarifLocation{locationOf(0, report.Place{File: cmp.Or(finding.File, c.File), Line: finding.Line})}
			for at, place := range finding.Also {
				result.Related = append(result.Related, locationOf(at+1, place))
			}
			if rule := (sarifRule{result.Rule}); !slices.Contains(driver.Rules, rule) {
				driver.Rules = append(driver.Rules, rule)
			}
			out.Results = append(out.Results, result)
		}
	}
	out.Invocations = []sarifInvocation{invocation}
	data, err := json.MarshalIndent(sarifLog{"https://json.schemastore.org/sarif-2.1.0.json", "2.1.0", []sarifRun{out}}, "", "  ")
	return append(data, '\n'), err
}

func locationOf(id int, place report.Place) sarifLocation {
	location := sarifLocation{ID: id}
	location.Physical.Artifact.URI = (&url.URL{Path: place.File}).String()
	location.Physical.Region.StartLine = max(1, place.Line)
	return location
}
