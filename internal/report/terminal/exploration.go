package terminal

import (
	"fmt"
	"slices"
	"time"

	"gdgate/internal/report"
	"gdgate/internal/sys/text"
)

// Without -v, only so many scenes and functions are named.
const unreachedShown = 8

// ExplorationPrinter shows a search as it goes, and how far it got.
type ExplorationPrinter struct {
	*Printer
	told float64
}

// Advanced keeps a line of progress on a terminal, and writes one now and then on a pipe.
func (p *ExplorationPrinter) Advanced(now report.Progress) {
	if p.width != nil {
		p.Phase("exploring, " + now.String())
	} else if !p.Quiet && now.Seconds-p.told >= progressEvery.Seconds()/2 {
		p.told = now.Seconds
		p.Linef("exploring  %s", now)
	}
}

// Explored shows each failure with its route, and then what was never reached.
func (p *ExplorationPrinter) Explored(run *report.Run) {
	e := run.Exploration
	if p.Ended(); e == nil {
		return
	}
	if suite := run.Suites[0]; suite.Result == report.Fail {
		p.row(Bad, "FAIL", fmt.Sprintf("  %-38s seed %s", suite.Name, suite.Seed), suite.Seconds)
		for i := range suite.Findings {
			p.findings(suite.Findings[i:i+1], 1, Bad, "")
			if !p.Quiet {
				p.Line(Faint, indent+"again: "+suite.Findings[i].Again, "")
			}
		}
	}
	if p.Quiet {
		return
	}
	played := time.Duration(e.PlayedSeconds) * time.Second
	p.Linef("explored   %v of play in %s, through %s", played, text.Plural(e.Trips, "trip"), text.Plural(len(e.Scenes), "scene"))
	if e.Tests > 0 {
		p.Linef("           also from the end of %s", text.Plural(e.Tests, "end-to-end test"))
	}
	p.firstOf(e.UnreachedScenes, unreachedShown, "Scenes that were never reached:")
	if run.Coverage != nil {
		p.firstOf(largestUnrun(run.Coverage), unreachedShown, "The largest functions that never ran:")
	}
}

func largestUnrun(coverage *report.Coverage) (lines []string) {
	type unrun struct {
		text string
		size int
	}
	var functions []unrun
	for _, file := range coverage.Files {
		for _, f := range file.Functions {
			if size := f.LastLine - f.Line; !f.Ran {
				text := fmt.Sprintf("%s:%d: %s, %s", file.File, f.Line, f.Name, text.Plural(max(1, size), "line"))
				functions = append(functions, unrun{text, size})
			}
		}
	}
	slices.SortStableFunc(functions, func(a, b unrun) int { return b.size - a.size })
	for _, function := range functions {
		lines = append(lines, function.text)
	}
	return lines
}
