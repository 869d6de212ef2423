package framework

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"gdgate/gates"
	"gdgate/internal/godot/errorlog"
)

const (
	maxFindings = 100
	// maxMessages bounds the failed assertions that are kept of one test.
	maxMessages = 10
)

// Status is how a test ended. The zero value means that it did not run.
type Status string

// The statuses.
const (
	Pass Status = "pass"
	Fail Status = "fail"
	Skip Status = "skip"
)

// Test is one test that a file has. File is as the engine names it.
type Test struct {
	Name    string
	Status  Status
	Message string
	File    string
	Line    int
	Seconds float64
	// Checks is counted only by the kit.
	Checks int
	// Steps is told only by a test that plays the game through the kit.
	Steps []Step
}

// Step is one action or expectation of such a test.
type Step struct {
	Name   string
	Status Status
	File   string
	Line   int
	// Seconds is in the game's time.
	Seconds float64
	// Picture is a file below the suite's artifacts folder, and Tree the scene tree at a failure. Either may be "".
	Picture, Tree string
}

// fileRun is what a process has said about one file.
type fileRun struct {
	Entry
	// transcript is told the errors and, at the end, a verdict. Other output never reaches it.
	transcript *gates.Transcript

	started, done bool
	// turn counts the files that began before this one.
	turn, orphans int
	began, last   float64
	running       *mark
	messages      []mark
	tests         []Test
	// ran has each function that has a result, and passed the full name of each test that the framework passed.
	ran    map[Function]bool
	passed map[string]bool
	// failures are the framework's; echoes are those of them in tests that a script error broke off.
	failures, echoes []gates.Finding
	warnings         []gates.Finding

	// minor is the engine's minor version.
	minor int
	// inHooks means that hooks of the running test have run since it had heldOfTest errors.
	inHooks    bool
	heldOfTest int
	// unheld means that an error of the running test has gone to the gates already.
	unheld bool

	held               []errorlog.Error
	unproved, expected map[string]int
	hookErrors         []gates.Finding
	hookScriptErrors   int
	crash              string
	tail               []string
}

func newFileRun(entry Entry, minor int) *fileRun {
	rules := entry.Rules
	if rules.Verdict, rules.IgnoreLines = nil, nil; len(entry.Only) > 0 {
		rules.PinnedChecks, rules.PinnedVerdict = 0, ""
	}
	return &fileRun{
		Entry: entry, minor: minor, transcript: gates.NewTranscript(rules),
		ran: map[Function]bool{}, passed: map[string]bool{}, unproved: map[string]int{}, expected: map[string]int{},
	}
}

func (f *fileRun) tell(text string) {
	_, stream := f.transcript.Streams()
	_, _ = io.WriteString(stream, text+"\n")
}

// failed reports whether the framework itself failed something in the file.
func (f *fileRun) failed() bool { return len(f.failures)+len(f.echoes) > 0 }

func (f *fileRun) readMark(m mark) {
	f.last = m.At
	f.followHooks(m)
	switch m.Is {
	case "file":
		f.started, f.done, f.began = true, false, m.At
	case "done":
		f.done = true
	case "test":
		// GUT begins a test anew for each of its parameters.
		if f.running == nil {
			f.running, f.unheld = &m, false
		}
	case "message":
		if len(f.messages) < maxMessages {
			f.messages = append(f.messages, m)
		}
	case "declared":
		f.excuse(m)
	case "result":
		f.readResult(m)
		f.running, f.messages = nil, nil
	}
}

func (f *fileRun) testFor(m mark) Test {
	function := f.function(m.Class, m.Function)
	test := Test{Name: Function{Class: m.Class, Name: cmp.Or(m.Label, m.Function)}.FullName(), File: f.Path, Line: function.Line}
	if function.Path != "" {
		test.File = "res://" + function.Path
	}
	return test
}

func (t Test) finding(reason gates.Reason, text string) gates.Finding {
	return gates.Finding{Reason: reason, Message: t.Name + text, File: t.File, Line: t.Line}
}

func (f *fileRun) readResult(m mark) {
	test := f.testFor(m)
	if test.Status = m.Status; m.Status != Pass && m.Status != Skip {
		test.Status = Fail
	}
	if f.running != nil {
		test.Seconds = max(0, m.At-f.running.At)
	}
	var texts []string
	for _, message := range f.messages {
		texts = append(texts, strings.TrimSpace(message.Text))
	}
	test.Message = strings.Join(texts, "\n")
	scriptError := f.release(test.Status == Pass)
	f.warnOf(test, m)
	switch test.Status {
	case Fail:
		test.Line = f.addFailures(test, scriptError != nil)
	case Pass:
		if !m.Hook {
			f.passed[test.Name] = true
		}
	case Skip:
	}
	if scriptError != nil {
		place := f.place(*scriptError)
		test.Status, test.Message, test.File, test.Line = Fail, scriptError.Message, cmp.Or(place.File, test.File), place.Line
	}
	if f.markRun(m); !m.Hook || test.Status == Fail {
		f.tests = append(f.tests, test)
	}
}

// addFailures makes a finding of each message of a failed test, and returns the line of the first.
func (f *fileRun) addFailures(test Test, brokenOff bool) int {
	list := &f.failures
	if brokenOff {
		list = &f.echoes
	}
	if len(f.messages) == 0 {
		f.messages = []mark{{Text: "failed"}}
	}
	for _, message := range f.messages {
		finding := test.finding(gates.FailVerdict, ": "+oneLine(message.Text))
		if message.Line > 0 {
			finding.Line = message.Line
		}
		if len(*list) < maxHeld {
			*list = append(*list, finding)
		}
	}
	return cmp.Or(max(0, f.messages[0].Line), test.Line)
}

func (f *fileRun) warnOf(test Test, m mark) {
	if test.Status == Pass && m.Asserts == 0 && !m.Hook {
		f.warnings = append(f.warnings, test.finding(gates.NoChecks, " makes no assertion"))
	}
	if f.orphans += m.Orphans; m.Orphans > 0 {
		f.warnings = append(f.warnings, test.finding(gates.Leak, fmt.Sprintf(" leaves orphan nodes: %d", m.Orphans)))
	}
	if test.Status == Skip && !f.Rules.MaySkip {
		f.warnings = append(f.warnings, test.finding(gates.Skipped, strings.TrimSuffix(" is skipped: "+oneLine(test.Message), ": ")))
	}
}

func oneLine(text string) string { return shown(strings.Join(strings.Fields(text), " ")) }

func (f *fileRun) count(status Status) int {
	count := 0
	for _, test := range f.tests {
		if test.Status == status {
			count++
		}
	}
	return count
}

// markRun counts a test for its own class. One that an inner class inherits counts for any of its name.
func (f *fileRun) markRun(m mark) {
	own := f.function(m.Class, m.Function)
	for _, test := range f.Tests {
		if test.Name == m.Function && (test.Class == own.Class || own.Class != m.Class) {
			f.ran[test] = true
		}
	}
}

// unseen returns the tests of the source that were asked for but have no result.
func (f *fileRun) unseen() []Function {
	return slices.DeleteFunc(slices.Clone(f.Tests), func(test Function) bool {
		return f.ran[test] || len(f.Only) > 0 && !test.IsCalled(f.Only...)
	})
}
