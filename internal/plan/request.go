package plan

import "time"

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
	// Narrow, if set, chooses among the selected suites, as a shard does. It may choose none.
	Narrow func([]Suite) []Suite
	// Home is the user's own root when the plan's is a private copy. Findings and logs go by it.
	Home string
	// Out, if set, takes the logs and artifacts, which must outlast a temporary copy.
	Out string
	// Surroundings identifies the files outside the root on which a cached green also depends.
	Surroundings string
	// AfterImport, if set, is given the absolute paths of what an import wrote, before any suite starts.
	AfterImport func(written []string)

	Godot    string
	Timeout  time.Duration
	Strict   bool
	Jobs     int
	FailFast bool
	Repeat   int
	Seed     *int64
	// Cached allows an earlier green to be repeated if nothing has changed.
	Cached bool
	// Changed, if set, keeps the suites that the changes can reach. It is given the user's own root.
	Changed func(root string) Changes
}

// Changes is the files that were edited, added or removed, relative to the root.
type Changes struct {
	Files []string
	// Unknown says why the changes cannot be told, in which case everything runs.
	Unknown string
}
