// Package stream writes a run as it goes, with one JSON object on each line.
package stream

import (
	"encoding/json"
	"slices"
	"sync"
	"time"

	"gdgate/internal/report"
)

// The levels of a finding. Only an error makes a run red.
const (
	levelError   = "error"
	levelWarning = "warning"
)

// Event is one line. Fields are only ever added.
type Event struct {
	Event string `json:"event"`
	// Seconds counts from the start of the run.
	Seconds float64 `json:"seconds"`

	Version int      `json:"version,omitempty"`
	Base    string   `json:"base,omitempty"`
	Changed []string `json:"changed,omitempty"`

	Suites []Planned `json:"suites,omitempty"`
	Text   string    `json:"text,omitempty"`

	Level   string          `json:"level,omitempty"`
	From    string          `json:"from,omitempty"`
	Finding *report.Finding `json:"finding,omitempty"`

	Suite    *report.Suite    `json:"suite,omitempty"`
	Progress *report.Progress `json:"progress,omitempty"`

	Result report.Result   `json:"result,omitempty"`
	Report json.RawMessage `json:"report,omitempty"`
}

// Planned is a suite that is to run.
type Planned struct {
	Name  string   `json:"name"`
	File  string   `json:"file,omitempty"`
	Tests []string `json:"tests,omitempty"`
}

// Stream is a report.Observer. A nil Stream takes Start, Began, Advanced and End, and writes nothing.
type Stream struct {
	write func(line []byte)
	base  string
	// Again gives the findings their commands.
	Again report.Again

	mu       sync.Mutex
	began    time.Time
	hasEnded bool
	// sent has each finding and suite of this run that has been written.
	sent map[string]bool
	// trusted means that every control so far has ended as planted.
	trusted bool
}

// New takes the folder to which paths are relative.
func New(base string, write func(line []byte)) *Stream { return &Stream{base: base, write: write} }

// Start opens a run. changed has the files whose saving caused it.
func (s *Stream) Start(changed []string) {
	if s == nil {
		return
	}
	s.mu.Lock()
	s.began, s.sent = time.Now(), map[string]bool{}
	s.trusted, s.hasEnded = false, false
	s.mu.Unlock()
	s.send("", Event{Event: "start", Version: report.Version, Base: s.base, Changed: changed})
}

// send writes an event unless one with its key has been written. The key "" is never a repeat. Between runs it writes only notes.
func (s *Stream) send(key string, event Event) {
	if s == nil {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	isLate := s.hasEnded && event.Event != "note"
	if isLate || s.sent[key] {
		return
	}
	s.sent[key] = key != ""
	s.hasEnded = s.hasEnded || event.Event == "end"
	event.Seconds = time.Since(s.began).Seconds()
	line, _ := json.Marshal(event) // it holds only what a report does
	s.write(append(line, '\n'))
}

// Plan lists the suites.
func (s *Stream) Plan(suites []Planned) { s.send("", Event{Event: "plan", Suites: suites}) }

// Began tells of a phase or a suite that has started.
func (s *Stream) Began(name string) { s.send("", Event{Event: "phase", Text: name}) }

// Note tells of something that is neither a pass nor a failure.
func (s *Stream) Note(text string) { s.send("", Event{Event: "note", Text: text}) }

// Advanced tells how far a search has got.
func (s *Stream) Advanced(now report.Progress) {
	s.send("", Event{Event: "progress", Text: now.String(), Progress: &now})
}

// Imported writes nothing: the report at the end has the import.
func (*Stream) Imported(report.Import) {}

// Printed writes nothing: a suite's log has its output.
func (*Stream) Printed(_, _ string) {}

// Early writes findings of the checks.
func (s *Stream) Early(red, shown []report.Finding) {
	s.findings(levelError, "", s.Again.InChecks(red))
	s.findings(levelWarning, "", s.Again.InChecks(shown))
}

func (s *Stream) findings(level, suite string, findings []report.Finding) {
	for _, finding := range findings {
		bare := finding
		bare.Again = "" // a fault that stops the run is also a finding of the type-check, with another command
		key, _ := json.Marshal([]any{level, suite, bare})
		s.send(string(key), Event{Event: "finding", Level: level, From: suite, Finding: &finding})
	}
}

// Checked writes the rest of what the checks found.
func (s *Stream) Checked(run *report.Run) {
	s.trusted = report.AllAsPlanted(run.Controls)
	s.projectFindings(run)
	s.send("", Event{Event: "checked"})
}

func (s *Stream) projectFindings(run *report.Run) {
	s.Early(run.Typecheck.Findings, run.Typecheck.Warnings)
	s.findings(levelError, "", s.Again.InProject(run.Findings))
}

// Proved takes the project's own controls.
func (s *Stream) Proved(controls []report.Control) {
	s.trusted = s.trusted && !slices.ContainsFunc(controls, func(c report.Control) bool { return !c.AsPlanted })
}

// SuiteEnded writes a suite's findings, and then its result. A pass is left out unless the controls have held.
func (s *Stream) SuiteEnded(suite report.Suite) {
	suite = s.Again.InSuite(suite)
	s.findings(levelError, suite.Name, suite.Findings)
	s.findings(levelWarning, suite.Name, suite.Warnings)
	if suite.Result == report.Fail || suite.Result != report.NotRun && s.trusted {
		suite.Findings = append([]report.Finding{}, suite.Findings...)
		s.send("suite "+suite.Name, Event{Event: "suite", Suite: &suite})
	}
}

// End writes what has not been written yet, and closes the run with its report.
func (s *Stream) End(run *report.Run) error {
	if s == nil {
		return nil
	}
	whole, err := run.JSON()
	if err != nil {
		return err
	}
	s.trusted = report.AllAsPlanted(run.Controls)
	s.projectFindings(run)
	for _, suite := range run.Suites {
		s.SuiteEnded(suite)
	}
	s.send("", Event{Event: "end", Result: run.Result(), Text: run.Word() + "  " + run.Summary(), Report: whole})
	return nil
}
