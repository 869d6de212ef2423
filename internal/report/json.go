package report

import (
	"encoding/json"
	"fmt"
)

// Version is the format of the JSON report. Fields are only ever added.
const Version = 1

func (s Status) String() string {
	if s == NotRun {
		return "not-run"
	}
	return string(s)
}

// MarshalText spells out the zero value.
func (s Status) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads anything unknown as not run.
func (s *Status) UnmarshalText(text []byte) error {
	if *s = Status(text); *s != Pass && *s != Fail && *s != Skip {
		*s = NotRun
	}
	return nil
}

// document is the report on disk: the run, under what is computed from it.
type document struct {
	Version int    `json:"version"`
	Result  Result `json:"result"`
	Partial bool   `json:"partial"`
	Run
}

// JSON writes the report. The lists of the contract are never null.
func (r *Run) JSON() ([]byte, error) {
	doc := document{Version: Version, Result: r.Result(), Partial: r.Partial(), Run: *r}
	doc.Controls, doc.Suites = append([]Control{}, r.Controls...), append([]Suite{}, r.Suites...)
	doc.Typecheck.Findings = append([]Finding{}, r.Typecheck.Findings...)
	for i := range doc.Suites {
		doc.Suites[i].Findings = append([]Finding{}, doc.Suites[i].Findings...)
	}
	if r.Exploration != nil && len(r.Suites) > 0 {
		doc.Findings = r.Suites[0].Findings
	}
	data, err := json.MarshalIndent(doc, "", "  ")
	return append(data, '\n'), err
}

// Parse reads a JSON report, and refuses one whose result does not follow from its content.
func Parse(data []byte) (*Run, error) {
	var doc document
	if err := json.Unmarshal(data, &doc); err != nil {
		return nil, fmt.Errorf("is not a whole JSON report: %w", err)
	}
	switch {
	case doc.Version > Version:
		return nil, fmt.Errorf("has format version %d, from a newer gdgate; upgrade", doc.Version)
	case doc.Version < 1:
		return nil, fmt.Errorf("is not a gdgate report: it has no version")
	case doc.Result == Refused:
		return nil, fmt.Errorf("is the report of a run that was refused (%s)", doc.Cause)
	case doc.Result != doc.Run.Result():
		return nil, fmt.Errorf("says %q, but what it holds is %q", doc.Result, doc.Run.Result())
	}
	return &doc.Run, nil
}
