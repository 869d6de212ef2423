package framework

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"gdgate/gates"
)

// summary is the framework's own last word.
type summary struct {
	line   string
	failed bool
	tests  int
}

// close keeps a failing summary, whatever is printed after it.
func (s *summary) close(line string, failed bool) {
	if !s.failed {
		s.line, s.failed = shown(line), failed
	}
}

// End is how a process ended. The zero value means that it was called off.
type End struct {
	Ending gates.Ending
	// Exited means that it ended by itself, with Code.
	Exited    bool
	Code      int
	Leftovers []string
	// Report is the JUnit report, if it wrote one.
	Report []byte
	// Over is false if it was called off.
	Over bool
}

// Judge returns a result for each file, after both streams have been written to their end.
// Unless the process was called off, at least one of them is judged.
func (r *Reader) Judge(end End) []FileResult {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.stdout.flush()
	r.stderr.flush()
	culprit := r.culprit()
	if end.Over && culprit == nil {
		return r.judgeWhole(end)
	}
	results := make([]FileResult, len(r.files))
	for i, file := range r.files {
		switch {
		case end.Over && file == culprit:
			r.share(file, true)
			results[i] = file.brokenOff(end)
		case file.done || end.Over && file.scriptErrors() > 0:
			// Without the summary and the report a file cannot pass, but what was found in it stands.
			if a := file.conclude(gates.Exited(0), file.done); len(a.Findings) > 0 {
				results[i] = a
			}
		}
	}
	return results
}

// culprit is the file in which the process ended, or which it was about to begin.
func (r *Reader) culprit() *fileRun {
	lastStarted := -1
	for i, file := range r.files {
		if file.started && !file.done {
			return file
		} else if file.started {
			lastStarted = i
		}
	}
	if r.summary.line != "" {
		return nil
	}
	for _, file := range r.files[lastStarted+1:] {
		if r.ready && len(file.Tests) > 0 || file.scriptErrors() > 0 {
			return file
		}
	}
	return nil
}

// share gives a file what was said outside all files: the faults, and to one file the warnings too.
func (r *Reader) share(file *fileRun, warnings bool) {
	for _, e := range r.outside.errors {
		if warnings || r.framework.isFault(e) {
			file.readError(e, false)
		}
	}
	file.crash = cmp.Or(file.crash, r.outside.crash)
	// A file that failed by itself keeps its own last lines.
	if !file.started || file.done && !file.failed() && file.scriptErrors() == 0 {
		file.tail = r.outside.tail
	}
}

// judgeWhole judges a process that ended in no file. What is wrong with it is wrong with each file.
func (r *Reader) judgeWhole(end End) []FileResult {
	report, reportErr := readReport(end.Report)
	closed := end.Exited && r.outside.crash == "" && r.summary.line != ""
	results := make([]FileResult, len(r.files))
	// A leak at exit is likeliest to come from a file that left orphans.
	suspect := max(0, slices.IndexFunc(r.files, func(file *fileRun) bool { return file.orphans > 0 }))
	for i, file := range r.files {
		r.share(file, i == suspect)
		ending := end.Ending
		var faults []gates.Finding
		if end.Exited {
			if ending = gates.Exited(0); i == suspect {
				ending = gates.Exited(0, end.Leftovers...)
			}
			faults = r.disagreements(file, end.Code, slices.ContainsFunc(report, r.failsSomeFile))
		}
		if closed && len(file.tests) > 0 {
			faults = append(faults, r.againstReport(file, report, reportErr)...)
		}
		results[i] = file.conclude(ending, closed || file.done, faults...)
		r.explainShared(results[i].Findings)
		r.explainShared(results[i].Warnings)
	}
	return results
}

// disagreements holds the summary and the exit code against the tests that were seen.
func (r *Reader) disagreements(file *fileRun, code int, reportFailed bool) (faults []gates.Finding) {
	add := func(reason gates.Reason, format string, args ...any) {
		faults = append(faults, gates.Finding{Reason: reason, Message: fmt.Sprintf(format, args...), Hint: r.sharedHint()})
	}
	name, anyFailed, passed := r.framework.Name, reportFailed || slices.ContainsFunc(r.files, (*fileRun).failed), 0
	for _, other := range r.files {
		passed += len(other.passed)
	}
	switch said := r.summary; {
	case r.outside.crash != "":
		return nil
	case said.line == "":
		add(gates.NoVerdict, "%s ended without its closing summary", name)
	case said.failed && !anyFailed:
		add(gates.FailVerdict, "no test failed, but %s closed with %q", name, said.line)
	case !said.failed && file.failed():
		add(gates.NoVerdict, "a test failed, but %s closed with %q", name, said.line)
	case said.tests < passed:
		add(gates.NoVerdict, "%d tests passed, but the summary of %s counts %d", passed, name, said.tests)
	}
	if failed, known := r.framework.exitFailed[code]; !known || failed && !anyFailed {
		add(gates.ExitCode, "%s exited with code %d", name, code)
	} else if !failed && file.failed() && r.summary.failed {
		add(gates.ExitCode, "a test failed, but %s exited with code %d", name, code)
	}
	return faults
}

// failsSomeFile reports whether a part of the report makes a file red, which then explains a failing summary.
func (r *Reader) failsSomeFile(part reportedSuite) bool {
	return part.failed() && slices.ContainsFunc(r.files, func(file *fileRun) bool {
		return len(file.tests) > 0 && r.framework.describes(part, file.Path, file.turn)
	})
}

// againstReport demands that the framework's own report tell the same of the file.
func (r *Reader) againstReport(file *fileRun, report []reportedSuite, err error) []gates.Finding {
	listed, failed, tests := false, false, 0
	for _, part := range report {
		if r.framework.describes(part, file.Path, file.turn) {
			listed, failed, tests = true, failed || part.failed(), tests+part.Tests
		}
	}
	fault := gates.Finding{Reason: gates.NoVerdict, Message: "the JUnit report of " + r.framework.Name}
	switch {
	case err != nil:
		fault.Message += " cannot be read: " + err.Error()
	case !listed:
		fault.Message += " does not list this file"
	case failed && !file.failed():
		fault.Reason, fault.Message = gates.FailVerdict, fault.Message+" has a failure in this file"
	case !failed && file.failed():
		fault.Message += " lacks the failure in this file"
	case tests < len(file.passed):
		fault.Message += fmt.Sprintf(" has %d of the %d tests that passed", tests, len(file.passed))
	default:
		return nil
	}
	return []gates.Finding{fault}
}

func (r *Reader) sharedHint() string {
	if len(r.files) == 1 {
		return ""
	}
	return fmt.Sprintf("This is true of a process that ran %d files; run one alone to see whether it is the cause.", len(r.files))
}

// explainShared says of each finding that arose outside the files that this one may be innocent.
func (r *Reader) explainShared(findings []gates.Finding) {
	for i, finding := range findings {
		shared := finding.Reason == gates.Crash || finding.Reason == gates.Timeout
		for _, e := range r.outside.errors {
			shared = shared || e.Message == finding.Message
		}
		if shared && len(r.files) > 1 {
			findings[i].Message += " (outside the files of its process)"
			findings[i].Hint = strings.TrimSpace(finding.Hint + "\n" + r.sharedHint())
		}
	}
}
