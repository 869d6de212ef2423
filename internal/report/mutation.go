package report

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"gdgate/internal/plan"
	"gdgate/internal/sys/text"
)

// MutateScope marks the report of `gdgate mutate`. Its controls, type-check and suites are those
// of the unmutated copy, and it never stands for a gate.
const MutateScope plan.Scope = "mutate"

// Fate is what became of a mutant.
type Fate string

// The fates. Any other value, such as the zero one, means that the mutant was not judged.
const (
	Caught    Fate = "caught"
	TimedOut  Fate = "timed-out"
	Survived  Fate = "survived"
	Unreached Fate = "unreached"
	Unviable  Fate = "unviable"
	Unjudged  Fate = "not-run"
)

// LineNeverRuns is the note of a mutant that is unreached although a suite may load its script.
const LineNeverRuns = "no suite runs this line"

// Mutation is the faults that were planted in the game's scripts, and what became of each.
type Mutation struct {
	// Since is the commit against which changed lines were chosen.
	Since string `json:"since,omitempty"`
	// MinScore is the percentage that must be noticed. Without one, all must be.
	MinScore *float64 `json:"min_score,omitempty"`
	// Planned counts the mutants of all shards, and Digest identifies them and the suites.
	Planned int    `json:"planned"`
	Digest  string `json:"digest"`
	// Shard is I/N for one part of a split run.
	Shard string `json:"shard,omitempty"`
	// Exempt counts the mutants that a comment kept from being planted.
	Exempt  int      `json:"exempt"`
	Mutants []Mutant `json:"mutants"`
}

// Mutant is one planted fault.
type Mutant struct {
	// Number is its place, from 1, among the mutants of all shards.
	Number int    `json:"number"`
	File   string `json:"file"`
	Line   int    `json:"line"`
	// Kind is comparison, boolean, arithmetic, constant, condition or statement.
	Kind string `json:"kind"`
	// Before and After are the whole lines that differ, without their common indentation.
	Before string `json:"before"`
	After  string `json:"after"`
	Fate   Fate   `json:"fate"`
	// By is the suite or control that noticed, and Why the first thing that it found.
	By  string `json:"by,omitempty"`
	Why string `json:"why,omitempty"`
	// Note qualifies the fate, as when only a pinned count would have noticed.
	Note    string  `json:"note,omitempty"`
	Seconds float64 `json:"seconds"`
}

// Place is "path:line".
func (m Mutant) Place() string { return fmt.Sprintf("%s:%d", m.File, m.Line) }

// Diff gives the lines before, each after "- ", and then those after, each after "+ ".
func (m Mutant) Diff() []string {
	return strings.Split("- "+strings.ReplaceAll(m.Before, "\n", "\n- ")+"\n+ "+strings.ReplaceAll(m.After, "\n", "\n+ "), "\n")
}

// With lists the mutants that met one of the fates.
func (m *Mutation) With(fates ...Fate) []Mutant {
	return slices.DeleteFunc(slices.Clone(m.Mutants), func(mutant Mutant) bool { return !slices.Contains(fates, mutant.Fate) })
}

// Score is the percentage of viable mutants that were caught or timed out. With none, there is no score.
func (m *Mutation) Score() (percent float64, known bool) {
	noticed, missed := len(m.With(Caught, TimedOut)), len(m.With(Survived, Unreached))
	if noticed+missed == 0 {
		return 0, false
	}
	return float64(100*noticed) / float64(noticed+missed), true
}

func (m *Mutation) unjudged() int {
	return len(m.Mutants) - len(m.With(Caught, TimedOut, Survived, Unreached, Unviable))
}

// holds leaves a score to the merge, since one shard's says little about the whole.
func (m *Mutation) holds() bool {
	if m == nil || m.unjudged() > 0 || m.Shard == "" && len(m.Mutants) != m.Planned {
		return false
	}
	switch score, known := m.Score(); {
	case !known:
		return m.Since != "" || m.Shard != ""
	case m.MinScore != nil:
		return score >= *m.MinScore || m.Shard != ""
	default:
		return len(m.With(Survived, Unreached)) == 0
	}
}

// Summary counts the fates and gives the score.
func (m *Mutation) Summary() string {
	if len(m.Mutants) == 0 {
		return "no mutants to try"
	}
	var parts []string
	for _, fate := range []Fate{Survived, Unreached, Caught, TimedOut, Unviable, Unjudged} {
		if count := len(m.With(fate)); count > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", count, strings.ReplaceAll(string(fate), "-", " ")))
		}
	}
	text := text.Plural(len(m.Mutants), "mutant") + ": " + strings.Join(parts, ", ")
	score, known := m.Score()
	if !known {
		return text + "; no score"
	}
	// Rounded down, so that a score is never shown as reaching a minimum that it misses.
	text += fmt.Sprintf("; score %g%%", math.Floor(score*10)/10)
	switch {
	case m.MinScore != nil && m.Shard != "":
		text += " (the merge judges it)"
	case m.MinScore != nil:
		text += fmt.Sprintf(" (%g%% needed)", *m.MinScore)
	}
	return text
}
