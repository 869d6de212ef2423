// Package gates judges the output of a suite and how its process ended.
// It is pure: no files, processes or clock.
package gates

import "gdgate/internal/godot/errorlog"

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
	Misuse        Reason = "misuse"
	Export        Reason = "export"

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
	Kind Kind
	// Rule is the id of the rule that drew it. What a suite printed has none.
	Rule  Kind
	Grade Grade
	// Topic is set only for a leftover.
	Topic   Topic
	Message string
	File    string
	Line    int
	// Column and EndColumn are as in a Place.
	Column, EndColumn int
	// Hint says what the finding means or what to do next.
	Hint string
	// Setting is the line of gdgate.toml with which the suite would pass, if there is one.
	Setting string
	// Also has the further places that share this cause.
	Also []Place
	// Backtrace has the calls in the project that led to an error, the innermost first.
	Backtrace []errorlog.Frame
	// Repeats counts the further times that the very same thing happened.
	Repeats int
}

// Identity is what repeats of a finding share. An error is the same whoever called, so it has no backtrace.
type Identity struct {
	reason        Reason
	message, hint string
	place         Place
}

// Identity can be compared, and be the key of a map.
func (f Finding) Identity() Identity { return Identity{f.Reason, f.Message, f.Hint, f.Place()} }

// maxPerReason bounds the distinct findings that are kept for each reason.
const maxPerReason = 100

// folder collects findings in bounded memory, folding repeats into the first of them.
type folder struct {
	list     []Finding
	index    map[Identity]int
	byReason map[Reason]int
}

func (f *folder) add(finding Finding) {
	if f.index == nil {
		f.index, f.byReason = map[Identity]int{}, map[Reason]int{}
	}
	key := finding.Identity()
	if _, known := f.index[key]; !known && f.byReason[finding.Reason] >= maxPerReason {
		finding = Finding{Reason: finding.Reason, Message: "further findings of this kind, too many to list"}
		key = finding.Identity()
	}
	if at, known := f.index[key]; known {
		f.list[at].Repeats++
		return
	}
	f.index[key] = len(f.list)
	f.byReason[finding.Reason]++
	f.list = append(f.list, finding)
}
