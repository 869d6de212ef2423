package mutate

import (
	"strings"

	"gdgate/internal/godot/project"
	"gdgate/internal/sys/text"
)

// maxDiffLines and maxDiffWidth keep a diff small when the fault lies in a large table or call.
const (
	maxDiffLines = 6
	maxDiffWidth = 300
)

// mutant is one fault in one script.
type mutant struct {
	fault
	script *project.Script
	// number is its place, from 1, among the mutants of all shards.
	number int
	// needs is the line that a suite must run to notice it, or 0 if loading the script may be enough.
	needs int
}

func (m mutant) source() string { return m.script.Source[:m.start] + m.with + m.script.Source[m.end:] }

// diff gives the whole lines that the fault changes, before and after.
func (m mutant) diff() (before, after string) {
	source := m.script.Source
	lead := source[strings.LastIndexByte(source[:m.start], '\n')+1 : m.start]
	rest, _, _ := strings.Cut(source[m.end:], "\n")
	indent := lead[:len(lead)-len(strings.TrimLeft(lead, " \t"))]
	if over := len(lead) - maxDiffWidth/2; over > 0 {
		lead = "…" + strings.ToValidUTF8(lead[over:], "")
	}
	return excerpt(lead+source[m.start:m.end]+rest, indent), excerpt(lead+m.with+rest, indent)
}

func excerpt(content, indent string) string {
	lines := strings.Split(content, "\n")
	if len(lines) > maxDiffLines {
		lines = append(lines[:maxDiffLines-1], "…")
	}
	for i, line := range lines {
		lines[i] = text.Shorten(strings.TrimRight(strings.TrimPrefix(line, indent), "\r"), maxDiffWidth)
	}
	return strings.Join(lines, "\n")
}
