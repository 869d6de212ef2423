package gates

import (
	"io"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"gdgate/internal/output"
)

const (
	tailLines = 5
	maxShown  = 300
)

// Transcript reads the two streams of one suite as they are written, in bounded memory.
type Transcript struct {
	rules Rules

	mu             sync.Mutex
	stdout, stderr *stream
}

// stream holds what one pipe said. Order is known only within a pipe, so each is judged apart.
type stream struct {
	*Transcript
	reader *output.Stream

	findings, warnings folder
	expected           map[string]int
	scriptErrors       int
	lines              int
	checkLines         int
	// stated sums the counts of the verdicts; lastStated is the count of the latest one that gave any.
	stated, lastStated int
	hasStated          bool
	verdict            string
	reopenedBy         string
	skip               string
	crash              string
	tail               []string
}

// NewTranscript starts the transcript of one process.
func NewTranscript(rules Rules) *Transcript {
	t := &Transcript{rules: rules}
	t.stdout, t.stderr = t.newStream(), t.newStream()
	return t
}

func (t *Transcript) newStream() *stream {
	s := &stream{Transcript: t, expected: map[string]int{}}
	s.reader = output.NewStream(s.readLine, s.readError)
	return s
}

// Streams returns the writers for the process's output. They may be used at the same time.
func (t *Transcript) Streams() (stdout, stderr io.Writer) { return t.stdout, t.stderr }

// Progress counts the undeclared script errors so far, and the lines that are no part of an error.
func (t *Transcript) Progress() (scriptErrors, lines int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, s := range []*stream{t.stdout, t.stderr} {
		scriptErrors, lines = scriptErrors+s.scriptErrors, lines+s.lines
		if open, ok := s.reader.Open(); ok && open.Kind == output.ScriptError && !s.hasRoomFor(open) {
			scriptErrors++
		}
	}
	return scriptErrors, lines
}

// Failed reports whether the output so far makes the suite red, however it may end.
func (t *Transcript) Failed() bool {
	scriptErrors, _ := t.Progress()
	t.mu.Lock()
	defer t.mu.Unlock()
	return scriptErrors+len(t.stdout.findings.list)+len(t.stderr.findings.list) > 0
}

func (s *stream) Write(data []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.reader.Write(data)
}

func (s *stream) readLine(line string, start bool) {
	if !start || strings.TrimSpace(line) == "" {
		return
	}
	s.lines++
	line = strings.TrimRight(line, " \t")
	if !strings.HasPrefix(line, "Godot Engine v") {
		if len(s.tail) == tailLines {
			s.tail = append(s.tail[:0], s.tail[1:]...)
		}
		s.tail = append(s.tail, line)
	}
	if output.MeansCrash(line) {
		s.crash = shown(line)
	}
	switch classify(line, s.rules.Verdict) {
	case passedCheck:
		s.checkLines++
		if s.verdict != "" && s.reopenedBy == "" {
			s.reopenedBy = shown(line)
		}
	case skip:
		if s.skip == "" {
			s.skip = shown(line)
		}
	case passing:
		s.readVerdict(line)
	case failing:
		s.findings.add(failure(line, output.Frame{}))
	case plainLog:
	}
}

func (s *stream) readVerdict(line string) {
	previous := s.verdict
	s.verdict, s.reopenedBy = line, ""
	count, ok := statedChecks(line)
	if !ok {
		return
	}
	// A count that equals the sum so far is a grand total, unless it is worded as the section before it was.
	if count != s.stated || previous != line && wording(previous) == wording(line) {
		s.stated += count
	}
	s.lastStated, s.hasStated = count, true
}

// wording is a verdict without its name and numbers.
func wording(line string) string {
	return signature(line[strings.IndexByte(line, ':')+1:], nil)
}

var namedPlace = regexp.MustCompile(`(res://[^:]+):(\d+):? ?`)

// failure is the finding for a failing line, which may name its own place as the kit's lines do.
func failure(line string, place output.Frame) Finding {
	if parts := namedPlace.FindStringSubmatch(line); parts != nil {
		place.File = shown(parts[1])
		place.Line, _ = strconv.Atoi(parts[2])
		line = strings.Replace(line, parts[0], "", 1)
	}
	return Finding{Reason: FailVerdict, Message: shown(line), File: place.File, Line: place.Line}
}

func (s *stream) readError(report output.Error) {
	place := report.Where()
	finding := Finding{Reason: EngineError, Message: report.Message, File: place.File, Line: place.Line}
	switch {
	case report.Kind != output.Warning && s.countExpected(report):
	case report.Kind != output.ScriptError && report.Pushed() && classify(report.Message, nil) == failing:
		s.findings.add(failure(report.Message, place))
	case report.Kind == output.ScriptError:
		s.scriptErrors++
		finding.Reason = ScriptError
		if place.File == "" {
			finding.File, finding.Line = report.At.File, report.At.Line
		}
		if name := report.At.Function; name != "" && !strings.Contains(name, "::") {
			finding.Hint = "The rest of " + name + "() never ran."
		}
		s.findings.add(finding)
	case output.MeansLeak(report.Message):
		s.warn(Finding{Reason: Leak, Message: report.Message})
	case report.Kind == output.Warning:
	case output.MeansCodeDidNotRun(report.Message):
		finding.Hint = "The engine passed over this code, so its checks never ran."
		s.findings.add(finding)
	default:
		s.warn(finding)
	}
}

// countExpected counts an error against each declaration that it matches. A script error beyond
// the declared number is not excused, so that a flood of them still stops the suite.
func (s *stream) countExpected(report output.Error) bool {
	excused := s.hasRoomFor(report)
	for text := range s.rules.ExpectErrors {
		if strings.Contains(report.Message, text) {
			s.expected[text]++
			if !excused && report.Kind == output.ScriptError {
				s.scriptErrors++
			}
			excused = true
		}
	}
	return excused
}

func (s *stream) hasRoomFor(report output.Error) bool {
	for text, count := range s.rules.ExpectErrors {
		if strings.Contains(report.Message, text) && s.expected[text] < count {
			return true
		}
	}
	return false
}

func (s *stream) warn(warning Finding) {
	for _, text := range s.rules.AllowErrors {
		if strings.Contains(warning.Message, text) {
			return
		}
	}
	s.warnings.add(warning)
}

func shown(line string) string {
	return output.Shorten(strings.TrimSpace(line), maxShown)
}
