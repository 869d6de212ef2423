package gates

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// Outcome is the judgement of one process. The zero value means "not run".
type Outcome struct {
	ran                bool
	findings, warnings []Finding
	checks             int
	verdict, skip      string
	tail               []string
}

// Passed reports whether the suite ran to its end, closed with a passing verdict and broke no rule.
func (o Outcome) Passed() bool { return o.ran && o.verdict != "" && len(o.findings) == 0 }

// Findings lists what makes the suite red, cause first.
func (o Outcome) Findings() []Finding { return slices.Clone(o.findings) }

// Warnings lists what is red only if the project's policy on warnings says so.
func (o Outcome) Warnings() []Finding { return slices.Clone(o.warnings) }

// Checks is the count that the verdict gave, or else the number of check lines.
func (o Outcome) Checks() int { return o.checks }

// Verdict is the closing verdict without its numbers and free text, or "" if there was none.
func (o Outcome) Verdict() string { return o.verdict }

// Skip is the first line with which the suite skipped something, or "".
func (o Outcome) Skip() string { return o.skip }

// Tail is the last lines of output.
func (o Outcome) Tail() []string { return slices.Clone(o.tail) }

// Judge closes the transcript, after both streams have been written to their end.
func (t *Transcript) Judge(end Ending) Outcome {
	t.mu.Lock()
	defer t.mu.Unlock()
	out, errs := t.stdout, t.stderr
	out.reader.Flush()
	errs.reader.Flush()
	if len(end.leftovers) > 0 {
		errs.warn(Finding{Reason: Leak, Message: "child processes were left behind, and ended by gdgate: " + strings.Join(end.leftovers, ", ")})
	}
	closer := out
	if out.verdict == "" && (errs.verdict != "" || len(out.tail) == 0) {
		closer = errs
	}
	o := Outcome{
		ran:      end.kind != notRun,
		findings: slices.Concat(errs.findings.list, out.findings.list),
		warnings: slices.Concat(errs.warnings.list, out.warnings.list),
		checks:   closer.count.checks(out.count.lines + errs.count.lines - closer.count.lines),
		skip:     cmp.Or(out.skip, errs.skip),
	}
	for _, line := range closer.tail {
		o.tail = append(o.tail, shown(line))
	}
	if closer.verdict != "" && closer.reopenedBy == "" {
		o.verdict = t.signatureOf(closer.verdict)
	}
	first := errs
	if len(errs.findings.list) == 0 {
		first = out
	}
	if first.unwound != "" && o.verdict != "" {
		o.findings[0].Hint = "The suite printed PASS, but the rest of " + first.unwound + "() never ran."
	}
	t.judgeEnding(&o, end, closer)
	return o
}

func (t *Transcript) judgeEnding(o *Outcome, end Ending, closer *stream) {
	crash := cmp.Or(t.stderr.crash, t.stdout.crash)
	switch {
	case end.kind == notRun:
	case crash != "":
		o.add(Crash, crash, "")
	case end.kind == killed:
		o.add(Crash, "the process was ended by a signal: "+end.signal, "")
	case end.kind == timedOut:
		hint := cmp.Or(t.stdout.where.String(), t.stderr.where.String()) + "It waits for something that never comes, or needs a longer timeout."
		if o.verdict != "" {
			hint = "It printed its verdict but never called quit()."
		}
		o.add(Timeout, fmt.Sprintf("still running after %v", end.limit), hint)
	case end.kind == stopped:
		t.judgeExpected(o, false)
		if len(o.findings) == 0 {
			o.add(ScriptError, "stopped after a script error", "")
		}
	default:
		// A failing suite is meant to exit non-zero and to print no passing verdict.
		if !o.has(FailVerdict) {
			t.judgeVerdict(o, closer)
			if end.code != 0 {
				o.add(ExitCode, fmt.Sprintf("exited with code %d", end.code), "")
			}
		}
		t.judgeExpected(o, !t.rules.Partial)
	}
}

func (t *Transcript) judgeVerdict(o *Outcome, closer *stream) {
	pin := t.rules.PinnedVerdict
	switch {
	case o.skip != "" && !t.rules.MaySkip:
		o.add(Skipped, o.skip, "If that is intended, set may_skip = true for this suite in gdgate.toml.")
		o.findings[len(o.findings)-1].Setting = "may_skip = true"
	case o.skip != "":
	case closer.reopenedBy != "":
		o.add(NoVerdict, fmt.Sprintf("%q is not the suite's last result: the check %q follows it", shown(closer.verdict), closer.reopenedBy),
			"The suite stopped before its end. Print one verdict after the last check.")
	case o.verdict == "":
		o.findings = append(o.findings, noVerdict(verdictSetting(o.tail, o.checks)))
	case closer.count.hasStated && closer.count.lastStated == 0:
		o.add(NoChecks, "the verdict counts no checks: "+shown(closer.verdict), "")
	case t.rules.Partial:
	case pin != "" && !t.isPinned(closer.verdict):
		o.add(NoVerdict, fmt.Sprintf("closed with %q, but its pinned verdict is %q", o.verdict, pin), "If that is intended, run `gdgate pin`.")
	case o.checks < t.rules.PinnedChecks:
		o.add(FewerChecks, fmt.Sprintf("ran %d checks, but %d are pinned", o.checks, t.rules.PinnedChecks), "If that is intended, run `gdgate pin`.")
	}
}

// judgeExpected compares the declared errors with those seen. Only a whole run can have too few.
func (t *Transcript) judgeExpected(o *Outcome, whole bool) {
	for _, text := range slices.Sorted(maps.Keys(t.rules.ExpectErrors)) {
		want, got := t.rules.ExpectErrors[text], t.stdout.expected[text]+t.stderr.expected[text]
		if got > want || got < want && whole {
			o.add(ExpectedError, fmt.Sprintf("errors that match %q: %d declared, %d seen", text, want, got),
				"Fix the suite, or the count in expect_errors.")
		}
	}
}

var digits = lazily(`[1-9]\d*`)

func noVerdict(setting string) Finding {
	hint := "End the suite with a line such as `NAME TEST: PASS`."
	if setting != "" {
		hint += " If it says so in its own words, put this in gdgate.toml: " + setting
	}
	return Finding{Reason: NoVerdict, Message: "the suite ended without saying that it passed", Hint: hint, Setting: setting}
}

// verdictSetting would accept the last line, or the last that speaks of passing.
// A zero stays a zero: it may count failures.
func verdictSetting(tail []string, checks int) string {
	if len(tail) == 0 {
		return ""
	}
	const nearTheEnd = 5
	line := tail[len(tail)-1]
	for _, candidate := range tail[max(0, len(tail)-nearTheEnd):] {
		if means := classify(candidate, nil); speaksOfResults(candidate) && (means == plainLog || means == tallied) {
			line = candidate
		} else if speaksOfResults(candidate) {
			line = tail[len(tail)-1]
		}
	}
	pattern := `^\s*` + digits().ReplaceAllLiteralString(regexp.QuoteMeta(line), `\d+`) + `$`
	pattern = strings.ReplaceAll(pattern, "'", `\x27`)
	if checks == 1 && strings.HasPrefix(line, "PASS: ") {
		pattern = "^PASS: " // a suite of one scenario, whose text may differ from run to run
	}
	if _, err := CompileVerdict(pattern); err != nil {
		return ""
	}
	return "verdict = '" + pattern + "'"
}

func (o *Outcome) add(reason Reason, message, hint string) {
	o.findings = append(o.findings, Finding{Reason: reason, Message: message, Hint: hint})
}

func (o *Outcome) has(reason Reason) bool {
	return slices.ContainsFunc(o.findings, func(f Finding) bool { return f.Reason == reason })
}
