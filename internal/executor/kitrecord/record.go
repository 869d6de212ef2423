// Package kitrecord reads what the kit writes down about each test of a suite, and names the tests in its findings.
package kitrecord

import (
	"encoding/json"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"gdgate/internal/framework"
)

// Flag starts the engine argument that tells the kit where to write.
const Flag = "--gdgate-record="

const (
	// maxBytes bounds the record of a test that fails in an endless loop.
	maxBytes = 32 << 20
	// maxFailures bounds those that are kept of one test.
	maxFailures = 100
	// maxMessages bounds those that make up a test's message.
	maxMessages = 10
)

// entry is one line, as the kit's internal/record.gd writes it.
type entry struct {
	Began, Ended string
	Hook         *string
	Failed       *string
	Place, Error string
	Verdict      string
	Details      []string
	Checks       int
	Microseconds int64
	Raised       string
	// Step begins a step, and Stepped says whether it passed.
	Step, Picture, Tree string
	Stepped             *bool
	Seconds             float64
}

type failure struct {
	// owner is the test and any hook of it, or "" between tests.
	owner, text, file string
	line              int
	details           []string
	// scriptError is the engine's message, if the failure is one.
	scriptError string
	// turn is its place among the failures and the engine's errors.
	turn int
}

// Record is what became of the tests of one process.
type Record struct {
	declared map[string]framework.Function
	order    []framework.Function
	tests    []framework.Test
	failures []failure
	raised   []failure
	// verdict is the closing line of a suite that failed.
	verdict string
	// running is the test that began and has not ended, with its hook and its number of failures.
	running *framework.Test
	hook    string
	failed  int
}

// Read takes in a record up to its end, or to where a killed process cut it short.
func Read(from io.Reader, declared []framework.Function) *Record {
	r := &Record{declared: map[string]framework.Function{}, order: declared}
	for _, function := range declared {
		r.declared[function.Name] = function
	}
	decoder := json.NewDecoder(io.LimitReader(from, maxBytes))
	for {
		var e entry
		if decoder.Decode(&e) != nil {
			return r
		}
		r.take(e)
	}
}

func (r *Record) take(e entry) {
	switch {
	case e.Began != "":
		test := r.testFor(e.Began)
		r.running, r.hook, r.failed = &test, "", 0
	case e.Verdict != "":
		r.verdict = e.Verdict
	case e.Hook != nil:
		r.hook = *e.Hook
	case e.Raised != "":
		r.raised = append(r.raised, failure{owner: r.whatRuns(), text: e.Raised, turn: len(r.failures) + len(r.raised)})
	case e.Step != "" && r.running != nil:
		r.beginStep(e)
	case e.Stepped != nil && r.running != nil:
		r.endStep(e)
	case e.Failed != nil:
		r.fail(e)
	case e.Ended != "" && r.running != nil:
		test := *r.running
		test.Checks, test.Seconds = e.Checks, float64(e.Microseconds)/1e6
		if test.Status == "" {
			test.Status = framework.Pass
		}
		// before_all and after_all are listed only when they fail.
		if test.Status == framework.Fail || strings.HasPrefix(test.Name, "test_") {
			r.tests = append(r.tests, test)
		}
		r.running = nil
	}
}

func (r *Record) testFor(name string) framework.Test {
	test := framework.Test{Name: name}
	if function, known := r.declared[name]; known {
		test.File, test.Line = "res://"+function.Path, function.Line
	}
	return test
}

func (r *Record) fail(e entry) {
	if r.failed++; r.failed > maxFailures {
		return
	}
	f := failure{owner: r.whatRuns(), text: *e.Failed, details: e.Details, scriptError: e.Error, turn: len(r.failures) + len(r.raised)}
	f.file, f.line = splitPlace(e.Place)
	r.failures = append(r.failures, f)
	if r.running == nil || r.failed > maxMessages {
		return
	}
	if r.failed == 1 {
		r.running.Status, r.running.File, r.running.Line = framework.Fail, f.file, f.line
	}
	r.running.Message = strings.TrimPrefix(strings.Join(append([]string{r.running.Message, f.text}, f.details...), "\n"), "\n")
}

func splitPlace(place string) (file string, line int) {
	at := strings.LastIndexByte(place, ':')
	if at < 0 {
		return "", 0
	}
	line, _ = strconv.Atoi(place[at+1:])
	return place[:at], line
}

func (r *Record) whatRuns() string {
	switch {
	case r.running == nil:
		return ""
	case r.hook != "":
		return r.hook + " of " + r.running.Name
	}
	return r.running.Name
}

// Tests lists those that ended, the one in which the process did, and then the chosen ones that never began.
func (r *Record) Tests(only []string, wall time.Duration) []framework.Test {
	tests := slices.Clone(r.tests)
	if r.running != nil {
		last := *r.running
		last.Status, last.Message = framework.Fail, strings.TrimPrefix(last.Message+"\nthe process ended during this test", "\n")
		last.Seconds = wall.Seconds()
		for _, test := range tests {
			last.Seconds = max(0, last.Seconds-test.Seconds)
		}
		tests = append(tests, last)
	}
	began := map[string]bool{}
	for _, test := range tests {
		began[test.Name] = true
	}
	for _, function := range r.order {
		if !began[function.Name] && (len(only) == 0 || function.IsCalled(only...)) {
			tests = append(tests, r.testFor(function.Name))
		}
	}
	return tests
}
