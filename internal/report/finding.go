package report

import (
	"cmp"
	"fmt"
	"strings"

	"gdgate/gates"
	"gdgate/internal/plan/pins"
)

// Finding is one thing that is wrong, placed for the user.
type Finding struct {
	Reason  gates.Reason `json:"reason"`
	Kind    gates.Kind   `json:"kind,omitempty"`
	Rule    gates.Kind   `json:"rule,omitempty"`
	Grade   gates.Grade  `json:"grade,omitempty"`
	Topic   gates.Topic  `json:"topic,omitempty"`
	Message string       `json:"message"`
	File    string       `json:"file,omitempty"`
	Line    int          `json:"line,omitempty"`
	// Column and EndColumn are as in a Place.
	Column    int `json:"column,omitempty"`
	EndColumn int `json:"end_column,omitempty"`
	// Node is the path, from the root, of the node that a line of a scene belongs to.
	Node string `json:"node,omitempty"`
	// Source is the text of that line.
	Source string `json:"source,omitempty"`
	// Backtrace has the calls in the project that led to it, the innermost first.
	Backtrace []Frame `json:"backtrace,omitempty"`
	// Also has the further places that share its cause.
	Also    []Place `json:"also,omitempty"`
	Hint    string  `json:"hint,omitempty"`
	Repeats int     `json:"repeats,omitempty"`
	// Again is the command that shows it again.
	Again string `json:"again,omitempty"`
	// Setting is the line of gdgate.toml with which the suite would pass. The hint has it too.
	Setting string `json:"-"`
}

// Place is a file, and a line and a column unless those are 0.
type Place = gates.Place

// Frame is one call of a backtrace.
type Frame struct {
	Place
	Function string `json:"function"`
}

// What can excuse a warning.
const (
	ByComment = "comment"
	ByPin     = "pin"
)

// Excuse is one place at which a warning does not count.
type Excuse struct {
	By      string      `json:"by"`
	Kind    gates.Kind  `json:"kind"`
	Rule    gates.Kind  `json:"rule,omitempty"`
	Grade   gates.Grade `json:"grade,omitempty"`
	Message string      `json:"message"`
	File    string      `json:"file"`
	Line    int         `json:"line,omitempty"`
	// Pin is its entry in gdgate.lock, if it has one.
	Pin pins.Finding `json:"-"`
}

// Place is its own place, as text.
func (f Finding) Place() string { return Place{File: f.File, Line: f.Line, Column: f.Column}.String() }

// Label is the id of its rule, or else its reason.
func (f Finding) Label() string { return cmp.Or(string(f.Rule), string(f.Reason)) }

// String is the finding on one line, place first.
func (f Finding) String() string {
	text := fmt.Sprintf("%s: %s", f.Label(), f.Message)
	if f.File != "" {
		text = f.Place() + ": " + text
	}
	if f.Repeats > 0 {
		text += fmt.Sprintf(" (%d times)", f.Repeats+1)
	}
	return text
}

// AlsoAt names at most so many of its further places and counts the rest, or is "".
func (f Finding) AlsoAt(most int) string {
	if len(f.Also) == 0 {
		return ""
	}
	var names []string
	for _, place := range f.Also[:min(most, len(f.Also))] {
		names = append(names, place.String())
	}
	if len(f.Also) > most {
		return fmt.Sprintf("also at %s and %d more", strings.Join(names, ", "), len(f.Also)-most)
	}
	return "also at " + strings.Join(names, ", ")
}
