package report

import (
	"fmt"
	"math"
	"slices"

	"gdgate/internal/sys/text"
)

// Coverage is which lines of the game's scripts the suites ran.
type Coverage struct {
	// Since is the commit against which changed lines were chosen. Only those are listed.
	Since string `json:"since,omitempty"`
	// Min is the percentage of lines that must run.
	Min   float64       `json:"min"`
	Files []CoveredFile `json:"files"`
}

// CoveredFile is a script, or a scene or resource with built-in scripts.
type CoveredFile struct {
	File string `json:"file"`
	// Resource is its res:// path.
	Resource string `json:"resource"`
	// Lines has those that count, and Missed those of them that never ran, both in order.
	Lines     []int             `json:"lines"`
	Missed    []int             `json:"missed"`
	Functions []CoveredFunction `json:"functions,omitempty"`
	Branches  []Branch          `json:"branches,omitempty"`
	// UnknownBranches counts the ways on from an if or a match that have no line of their own.
	UnknownBranches int `json:"unknown_branches,omitempty"`
	// Suites names those that ran some line of it.
	Suites []string `json:"suites,omitempty"`
	// Source is "" for a report that was read from a file.
	Source string `json:"-"`
}

// CoveredFunction is a named function or an accessor.
type CoveredFunction struct {
	Name     string `json:"name"`
	Line     int    `json:"line"`
	LastLine int    `json:"last_line"`
	Ran      bool   `json:"ran"`
}

// Branch is one way on from the if or the match at Line. Ways count from 0, in the order of the source.
type Branch struct {
	Line  int  `json:"line"`
	Way   int  `json:"way"`
	Taken bool `json:"taken"`
}

// Share is how many of some things ran.
type Share struct{ Ran, Of int }

// Percent is 100 for nothing at all.
func (s Share) Percent() float64 {
	if s.Of == 0 {
		return 100
	}
	return float64(100*s.Ran) / float64(s.Of)
}

// Rounded rounds down, so that a share is never shown as reaching a minimum that it misses.
func (s Share) Rounded() string {
	if s.Of == 0 {
		return "100.0%"
	}
	return fmt.Sprintf("%.1f%%", math.Floor(float64(1000*s.Ran)/float64(s.Of))/10)
}

func (s *Share) count(ran bool) {
	if s.Of++; ran {
		s.Ran++
	}
}

// Totals is the shares of some files.
type Totals struct {
	Lines, Functions, Branches Share
	UnknownBranches            int
}

// TotalsOf adds files up.
func TotalsOf(files ...CoveredFile) (t Totals) {
	for _, file := range files {
		t.Lines.Of += len(file.Lines)
		t.Lines.Ran += len(file.Lines) - len(file.Missed)
		t.UnknownBranches += file.UnknownBranches
		for _, function := range file.Functions {
			t.Functions.count(function.Ran)
		}
		for _, branch := range file.Branches {
			t.Branches.count(branch.Taken)
		}
	}
	return t
}

// Misses reports whether a line counts and never ran.
func (f CoveredFile) Misses(line int) bool {
	_, missed := slices.BinarySearch(f.Missed, line)
	return missed
}

// Worst lists the files by how many lines they miss, the most first.
func (c *Coverage) Worst() []CoveredFile {
	return slices.SortedStableFunc(slices.Values(c.Files), func(a, b CoveredFile) int { return len(b.Missed) - len(a.Missed) })
}

// Summary gives the share of lines, and the minimum if there is one.
func (c *Coverage) Summary() string {
	lines, noun := TotalsOf(c.Files...).Lines, "line"
	if c.Since != "" {
		noun = "changed line"
	}
	if lines.Of == 0 {
		return "no " + noun + " counts for coverage"
	}
	text := fmt.Sprintf("%s of %s ran", lines.Rounded(), text.Plural(lines.Of, noun))
	if c.Min > 0 {
		text += fmt.Sprintf(" (%g%% needed)", c.Min)
	}
	return text
}

// BelowMinimum leaves a shard to the merge, since its lines say little about the whole.
func (r *Run) BelowMinimum() bool {
	return r.Coverage != nil && !r.Sharded && TotalsOf(r.Coverage.Files...).Lines.Percent() < r.Coverage.Min
}
