package terminal

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"gdgate/internal/report"
	"gdgate/internal/sys/text"
)

// progressEvery is how often a pipe is told how far the mutants have come.
const progressEvery = 30 * time.Second

// MutationPrinter shows the baseline as any run, and then the mutants' progress.
type MutationPrinter struct {
	*Printer
	told time.Time
}

// Advanced keeps a line of progress on a terminal, and writes one now and then on a pipe.
func (p *MutationPrinter) Advanced(done, total, survivors int, left time.Duration) {
	text := fmt.Sprintf("%d of %d judged, %d survived", done, total, survivors)
	if left > 0 {
		text += fmt.Sprintf(", about %v left", max(time.Second, left.Round(time.Second)))
	}
	if p.width != nil {
		p.Phase(text)
	} else if left > 0 && time.Since(p.told) > progressEvery {
		p.told = time.Now()
		p.Linef("mutants    %s", text)
	}
}

// Found shows each survivor, and for each script what no suite reaches.
func (p *Printer) Found(mutants ...report.Mutant) {
	type group struct{ file, note string }
	var groups []group
	lines := map[group][]string{}
	for _, mutant := range mutants {
		if g := (group{mutant.File, mutant.Note}); mutant.Fate == report.Survived {
			p.mutant(Bad, mutant)
		} else if lines[g] = append(lines[g], strconv.Itoa(mutant.Line)); len(lines[g]) == 1 {
			groups = append(groups, g)
		}
	}
	for _, g := range groups {
		faults, why := text.Plural(len(lines[g]), "fault"), "no suite loads it"
		if distinct := slices.Compact(lines[g]); g.note != "" && len(distinct) == 1 {
			why = "no suite runs line " + distinct[0]
		} else if g.note != "" && p.Verbose {
			why = "no suite runs lines " + strings.Join(distinct, ", ")
		} else if g.note != "" {
			why = "no suite runs lines " + report.Some(distinct)
		}
		p.Line(Bad, "UNREACHED", fmt.Sprintf("  %s: %s, so %s would go unnoticed", g.file, why, faults))
	}
}

// Mutation shows a whole run at once.
func (p *Printer) Mutation(mutation *report.Mutation) {
	p.Found(mutation.With(report.Survived, report.Unreached)...)
	p.MutationEnded(mutation)
}

// MutationEnded shows what Found has not; with -v, that is every other mutant.
func (p *Printer) MutationEnded(mutation *report.Mutation) {
	for _, mutant := range mutation.With(report.Caught, report.TimedOut, report.Unviable) {
		if p.Verbose {
			p.mutant(Faint, mutant)
		}
	}
	if len(mutation.With(report.Survived)) > 0 {
		p.Line(Faint, "Add a check that fails on each survivor. If a change makes no difference, end its line with # gdgate: no-mutate", "")
	}
	if mutation.Exempt > 0 {
		p.Note(text.Plural(mutation.Exempt, "mutant") + " exempted by comments")
	}
}

func (p *Printer) mutant(style Style, mutant report.Mutant) {
	lead, detail := string(mutant.Fate), mutant.Kind
	if mutant.Fate == report.Survived {
		lead = strings.ToUpper(lead)
	} else if mutant.By != "" {
		detail += ", by " + mutant.By
	}
	p.Line(style, lead, fmt.Sprintf("  %s: %s", mutant.Place(), detail))
	for _, line := range mutant.Diff() {
		p.Linef("%s%s", indent, strings.ReplaceAll(line, "\t", "    "))
	}
	for _, remark := range []string{mutant.Why, mutant.Note} {
		if remark != "" {
			p.Line(Doubt, indent+remark, "")
		}
	}
}
