package gates

import (
	"cmp"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"gdgate/internal/godot/errorlog"
	"gdgate/internal/sys/text"
)

const (
	tailLines = 10
	// kitFolder holds callers that say nothing about an error.
	kitFolder = "addons/gdgate/"
	maxShown  = 300
)

// Transcript reads the two streams of one suite as they are written, in bounded memory.
type Transcript struct {
	rules Rules
	isLog func(line string, failure bool) bool
	// isForeign, if set, tells an error that is not the suite's.
	isForeign func(errorlog.Error) bool

	mu             sync.Mutex
	stdout, stderr *stream
}

// stream holds what one pipe said. Order is known only within a pipe, so each is judged apart.
type stream struct {
	*Transcript
	reader *errorlog.Stream

	findings, warnings folder
	expected           map[string]int
	scriptErrors       int
	lines              int
	count              count
	verdict            string
	reopenedBy         string
	// mayBeCheck means that the verdict turns out to be one more check if another result follows it.
	mayBeCheck bool
	skip       string
	crash      string
	// unwound is the function that the first finding cut short, if it did.
	unwound string
	tail    []string
	where   whereabouts
}

// NewTranscript starts the transcript of one process.
func NewTranscript(rules Rules) *Transcript {
	t := &Transcript{rules: rules}
	t.stdout, t.stderr = t.newStream(), t.newStream()
	return t
}

func (t *Transcript) newStream() *stream {
	s := &stream{Transcript: t, expected: map[string]int{}}
	s.reader = errorlog.NewStream(s.readLine, s.readError)
	return s
}

// Discount has the transcript ask, of each line that reads as a result, whether it is only a log line.
// It is never asked about an error of the engine. Call it before anything is written.
func (t *Transcript) Discount(isLog func(line string, failure bool) bool) { t.isLog = isLog }

// PassOver has the transcript drop each error that is not the suite's. Call it before anything is written.
func (t *Transcript) PassOver(isForeign func(errorlog.Error) bool) { t.isForeign = isForeign }

// meaningOf is what a line says under the suite's rules.
func (t *Transcript) meaningOf(line string) meaning {
	means := classify(line, t.rules.Verdict)
	switch {
	case means == plainLog:
	case slices.ContainsFunc(t.rules.IgnoreLines, func(ignored *regexp.Regexp) bool {
		return ignored.MatchString(strings.TrimSpace(line)) || ignored.MatchString(line)
	}):
	case t.isLog != nil && t.isLog(line, means == failing):
	case means == gameTally && t.isPinned(line):
		return passing
	default:
		return means
	}
	return plainLog
}

func (t *Transcript) isPinned(verdict string) bool {
	return t.rules.PinnedVerdict != "" && t.signatureOf(verdict) == steady(t.rules.PinnedVerdict)
}

func (t *Transcript) signatureOf(verdict string) string {
	return cmp.Or(shown(signature(verdict, t.rules.Verdict)), "N")
}

// Streams returns the writers for the process's output. They may be used at the same time.
func (t *Transcript) Streams() (stdout, stderr io.Writer) { return t.stdout, t.stderr }

// Progress counts the undeclared script errors so far, and the lines that are no part of an error.
func (t *Transcript) Progress() (scriptErrors, lines int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, s := range []*stream{t.stdout, t.stderr} {
		scriptErrors, lines = scriptErrors+s.scriptErrors, lines+s.lines
		if open, ok := s.reader.Open(); ok && open.Kind == errorlog.ScriptError && !s.hasRoomFor(open) {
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
	if !isBanner(line) {
		if len(s.tail) == tailLines {
			s.tail = append(s.tail[:0], s.tail[1:]...)
		}
		s.tail = append(s.tail, line)
	}
	if errorlog.MeansCrash(line) {
		s.crash = shown(line)
	}
	means := s.meaningOf(line)
	s.where.follow(line, means)
	switch means {
	case passedCheck:
		s.settleVerdict()
		s.count.addCheck()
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
		s.findings.add(failure(line, errorlog.Frame{}))
	case tallied:
		if checks, ok := statedChecks(line); ok {
			s.count.addTotal(line, checks)
		}
	case plainLog, gameTally:
	}
}

// oneCheck is a passing line that suites print for each test as well as at their end.
var oneCheck = lazily(`^\s*` + tag + checkMark + `|^[^:]*[a-z][^:]*:\s+PASS`)

// readVerdict keeps the pinned verdict over a further one, so long as no check comes between.
func (s *stream) readVerdict(line string) {
	s.settleVerdict()
	if s.verdict == "" || s.reopenedBy != "" || !s.isPinned(s.verdict) {
		s.verdict, s.reopenedBy = line, ""
	}
	checks, stated := statedChecks(line)
	if s.mayBeCheck = !stated && oneCheck().MatchString(line); stated {
		s.count.addTotal(line, checks)
	} else if readTotal(undecorate(line)) == plainLog {
		s.count.goOn()
		s.count.closedByTotal = s.count.closedByTotal && s.count.lines == 0
	}
}

func (s *stream) settleVerdict() {
	if s.mayBeCheck {
		s.mayBeCheck = false
		s.count.addCheck()
	}
}

var namedPlace = lazily(`(res://[^:]+):(\d+):? ?`)

// failure is the finding for a failing line, which may name its own place as the kit's lines do.
func failure(line string, place errorlog.Frame) Finding {
	if parts := namedPlace().FindStringSubmatch(line); parts != nil {
		place.File = shown(parts[1])
		place.Line, _ = strconv.Atoi(parts[2])
		line = strings.Replace(line, parts[0], "", 1)
	}
	return Finding{Reason: FailVerdict, Message: shown(line), File: place.File, Line: place.Line}
}

func (s *stream) readError(report errorlog.Error) {
	place := report.Where()
	finding := Finding{Reason: EngineError, Message: report.Message, File: place.File, Line: place.Line}
	finding.Backtrace = report.Callers(kitFolder)
	switch {
	case s.isForeign != nil && s.isForeign(report):
	case report.Kind != errorlog.Warning && s.countExpected(report):
	case report.Kind != errorlog.ScriptError && report.Pushed() && s.meaningOf(report.Message) == failing:
		s.findings.add(failure(report.Message, place))
	case report.Kind == errorlog.ScriptError:
		s.scriptErrors++
		finding.Reason = ScriptError
		if place.File == "" {
			finding.File, finding.Line = report.At.File, report.At.Line
		}
		if name := report.At.Function; name != "" && !strings.Contains(name, "::") {
			finding.Hint = "The rest of " + name + "() never ran."
			if len(s.findings.list) == 0 {
				s.unwound = name
			}
		}
		s.findings.add(finding)
	case errorlog.MeansLeak(report.Message):
		s.warn(Finding{Reason: Leak, Message: report.Message})
	case s.rules.OfGame && report.IsRefusal() && !report.CodeDidNotRun():
		finding.Grade = Break
		s.warn(finding)
	case report.Kind == errorlog.Warning, report.IsOfTheMachine():
	case report.CodeDidNotRun():
		finding.Hint = "The engine skipped this code, so it never ran."
		s.findings.add(finding)
	default:
		s.warn(finding)
	}
}

// countExpected counts an error against each declaration that it matches. A script error beyond
// the declared number is not excused, so that a flood of them still stops the suite.
func (s *stream) countExpected(report errorlog.Error) bool {
	excused := s.hasRoomFor(report)
	for text := range s.rules.ExpectErrors {
		if strings.Contains(report.Message, text) {
			s.expected[text]++
			if !excused && report.Kind == errorlog.ScriptError {
				s.scriptErrors++
			}
			excused = true
		}
	}
	return excused
}

func (s *stream) hasRoomFor(report errorlog.Error) bool {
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
	return text.Shorten(strings.TrimSpace(line), maxShown)
}
