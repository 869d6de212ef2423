// Package gates judges the output of a suite and how its process ended.
// It is pure: no files, processes or clock.
package gates

// Reason is the fixed code of a finding.
type Reason string

// The reason codes. docs/reference/results.md explains each.
const (
	Typecheck     Reason = "typecheck"
	ScriptError   Reason = "script-error"
	EngineError   Reason = "engine-error"
	NoVerdict     Reason = "no-verdict"
	FailVerdict   Reason = "fail-verdict"
	NoChecks      Reason = "no-checks"
	ExitCode      Reason = "exit-code"
	Crash         Reason = "crash"
	Timeout       Reason = "timeout"
	Muted         Reason = "muted"
	MissingSuite  Reason = "missing-suite"
	FewerChecks   Reason = "fewer-checks"
	Skipped       Reason = "skipped"
	ExpectedError Reason = "expected-error"
	Architecture  Reason = "architecture"
	Leak          Reason = "leak"
	Wiring        Reason = "wiring"
	Coverage      Reason = "coverage"
	Unrun         Reason = "unrun"

	PictureChanged Reason = "picture-changed"
	NoBaseline     Reason = "no-baseline"
)

// Kind tells apart findings that share a reason.
type Kind string

// Grade says how certain a finding of a check is, and how much it matters.
type Grade string

// The grades. What a suite printed has none.
const (
	// Break fails or does nothing when its line runs, in a file that can be reached.
	Break Grade = "break"
	// Leftover is as certain, but the engine skips it in silence, or nothing names its file.
	Leftover Grade = "leftover"
	// Guess may be meant.
	Guess Grade = "guess"
)

// Topic is the kind of a leftover, by which leftovers are folded.
type Topic string

// The topics.
const (
	StaleConnection Topic = "connection"
	LostValue       Topic = "stored-value"
	StaleTrack      Topic = "track"
	StaleReference  Topic = "reference"
	UnusedFile      Topic = "unused-file"
)

// Finding is one thing that is wrong. File is as the engine names it, such as res://a.gd.
type Finding struct {
	Reason Reason
	// Kind is "" unless the reason says too little, as for a missing await.
	Kind  Kind
	Grade Grade
	// Topic is set only for a leftover.
	Topic   Topic
	Message string
	File    string
	Line    int
	// Hint says what the finding means or what to do next.
	Hint string
	// Setting is the line of gdgate.toml with which the suite would pass, if there is one.
	Setting string
	// Also has the further places that share this cause, one on each line, as in res://a.gd:12.
	Also string
	// Backtrace has the calls in the project that led to an error, the innermost first, in the engine's lines.
	Backtrace string
	// Repeats counts the further times that the very same thing happened.
	Repeats int
}

// maxPerReason bounds the distinct findings that are kept for each reason.
const maxPerReason = 100

// folder collects findings in bounded memory, folding repeats into the first of them.
type folder struct {
	list     []Finding
	index    map[Finding]int
	byReason map[Reason]int
}

func (f *folder) add(finding Finding) {
	if f.index == nil {
		f.index, f.byReason = map[Finding]int{}, map[Reason]int{}
	}
	// An error is the same whoever called, and keeps its first backtrace.
	key := finding
	key.Backtrace = ""
	if _, known := f.index[key]; !known && f.byReason[finding.Reason] >= maxPerReason {
		finding = Finding{Reason: finding.Reason, Message: "further findings of this kind, too many to list"}
		key = finding
	}
	if at, known := f.index[key]; known {
		f.list[at].Repeats++
		return
	}
	f.index[key] = len(f.list)
	f.byReason[finding.Reason]++
	f.list = append(f.list, finding)
}
