package gates

import (
	"fmt"
	"regexp"
	"time"
)

// Rules are what one suite is held to. The zero value is the default gate.
type Rules struct {
	// Verdict replaces the default passing shapes. Failing shapes always apply.
	Verdict *regexp.Regexp
	// IgnoreLines matches log lines that are no verdict, check or skip, whatever they read like. It never hides an error.
	IgnoreLines []*regexp.Regexp
	MaySkip     bool
	// OfGame means that only the game calls the engine, so that no call which the engine refuses can be meant.
	OfGame bool
	// AllowErrors drops the warnings that contain one of these texts.
	AllowErrors []string
	// ExpectErrors maps a text to the exact number of errors that must contain it.
	ExpectErrors map[string]int
	// PinnedVerdict and PinnedChecks are what an earlier Outcome gave.
	PinnedVerdict string
	PinnedChecks  int
	// Partial means that only some tests run. The pins do not apply, and ExpectErrors gives upper limits.
	Partial bool
}

// notVerdicts is output that says nothing about success. A verdict pattern must reject all of it.
var notVerdicts = []string{
	"", " ", "x", "0", "...", "Loading level 3", "========================================",
	"Godot Engine v4.6.3.stable - https://godotengine.org",
	"the quick brown fox jumps over the lazy dog", "THE QUICK BROWN FOX",
}

// CompileVerdict compiles a verdict pattern, and refuses one that ordinary output would satisfy.
func CompileVerdict(pattern string) (*regexp.Regexp, error) {
	verdict, err := regexp.Compile(pattern)
	if err != nil {
		return nil, fmt.Errorf("is not a regular expression: %w", err)
	}
	for _, line := range notVerdicts {
		if verdict.MatchString(line) {
			return nil, fmt.Errorf("accepts anything, even the line %q; make it match only the suite's passing line", line)
		}
	}
	return verdict, nil
}

type endKind int

const (
	notRun endKind = iota
	exited
	killed
	timedOut
	stopped
)

// Ending is how a process ended. The zero value means that it did not run to an end.
type Ending struct {
	kind      endKind
	code      int
	signal    string
	limit     time.Duration
	leftovers []string
}

// Exited is an ordinary end. Leftovers names the child processes that outlived it.
func Exited(code int, leftovers ...string) Ending {
	return Ending{kind: exited, code: code, leftovers: leftovers}
}

// Killed is an end by a signal that gdgate did not send.
func Killed(signal string) Ending { return Ending{kind: killed, signal: signal} }

// TimedOut is an end at the time limit.
func TimedOut(limit time.Duration) Ending { return Ending{kind: timedOut, limit: limit} }

// Stopped is an early end, for a suite that has failed already, as one that fell silent after a script error.
func Stopped() Ending { return Ending{kind: stopped} }
