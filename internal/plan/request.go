package plan

import (
	"time"

	"gdgate/internal/godot/debugger"
)

// Scope is how much of the gate runs.
type Scope string

// The scopes. The zero value is the whole gate.
const (
	WholeGate    Scope = ""
	CheckOnly    Scope = "check"
	ControlsOnly Scope = "controls"
)

// Request is what the command line adds to a plan. The zero value is a plain run.
type Request struct {
	Scope Scope
	Selection
	// Shard, Names and Changed each narrow the selected suites further, unless they are nil.
	Shard *Shard
	// Timings balance the shards.
	Timings Timings
	Names   []string
	Changed *Changes
	// Failed keeps only the suites that were red or unfinished when they were last to run.
	Failed bool

	Godot    string
	Timeout  time.Duration
	Strict   bool
	Jobs     int
	FailFast bool
	Live     bool
	Repeat   int
	Seed     *int64
	// Cached reuses each earlier result for which nothing has changed.
	Cached bool
	// Recorder, if set, is told of the lines that the suites run.
	Recorder *debugger.Recorder
}

// Changes is the files that were edited, added or removed, relative to the root.
type Changes struct {
	// Since is the revision that the user named, or "" for HEAD.
	Since string
	Files []string
	// Unknown says why the changes cannot be told, in which case everything runs.
	Unknown string
}
