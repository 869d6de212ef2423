package terminal

import (
	"fmt"
	"strings"

	"gdgate/internal/report"
	"gdgate/internal/sys/text"
)

// Without -v, only so many files and functions are named.
const worstFiles, unrunFunctions = 10, 20

// Coverage shows the totals, and then what never ran: each changed line, or else the worst files and the functions.
func (p *Printer) Coverage(run *report.Run) {
	coverage := run.Coverage
	if coverage == nil {
		return
	}
	t := report.TotalsOf(coverage.Files...)
	text := fmt.Sprintf("%s: %d of %s, %d of %s, %d of %d branches", t.Lines.Rounded(), t.Lines.Ran, text.Plural(t.Lines.Of, "line"),
		t.Functions.Ran, text.Plural(t.Functions.Of, "function"), t.Branches.Ran, t.Branches.Of)
	if t.UnknownBranches > 0 {
		text += fmt.Sprintf(" (%d more cannot be seen)", t.UnknownBranches)
	}
	if t.Lines.Of == 0 {
		text = coverage.Summary()
	}
	p.Linef("coverage   %s", text)
	switch {
	case run.Sharded:
		p.Note("these are the lines of one shard; `gdgate merge` adds them up, and holds them to any minimum")
	case coverage.Since != "":
		p.missedLines(coverage)
	default:
		p.worstFiles(coverage)
		p.unrunFunctions(coverage)
	}
}

func (p *Printer) missedLines(coverage *report.Coverage) {
	for _, file := range coverage.Files {
		source := strings.Split(file.Source, "\n")
		for _, line := range file.Missed {
			text := fmt.Sprintf("  %s:%d", file.File, line)
			if file.Source != "" && line >= 1 && line <= len(source) {
				text += fmt.Sprintf(": %.120s", strings.TrimSpace(source[line-1]))
			}
			p.Line(Doubt, "missed", text)
		}
	}
}

func (p *Printer) worstFiles(coverage *report.Coverage) {
	var lines []string
	for _, file := range coverage.Worst() {
		if len(file.Missed) > 0 {
			lines = append(lines, fmt.Sprintf("%6s  %s: %s missed", report.TotalsOf(file).Lines.Rounded(), file.File, text.Plural(len(file.Missed), "line")))
		}
	}
	p.firstOf(lines, worstFiles, "Files with the most lines that never ran:")
}

func (p *Printer) unrunFunctions(coverage *report.Coverage) {
	var lines []string
	for _, file := range coverage.Worst() {
		for _, function := range file.Functions {
			if !function.Ran {
				lines = append(lines, fmt.Sprintf("%s:%d: %s", file.File, function.Line, function.Name))
			}
		}
	}
	p.firstOf(lines, unrunFunctions, "Functions that never ran:")
}

func (p *Printer) firstOf(lines []string, most int, heading string) {
	for i, line := range lines {
		if i == 0 {
			p.Line(Faint, heading, "")
		} else if i == most && !p.Verbose {
			p.Line(Faint, fmt.Sprintf("%sand %d more; -v lists them", indent, len(lines)-i), "")
			return
		}
		p.Linef("%s%s", indent, line)
	}
}
