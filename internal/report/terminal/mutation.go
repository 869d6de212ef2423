package terminal

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"gdgate/internal/report"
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

// Mutation shows each survivor and each script that no suite loads; with -v, every mutant.
func (p *Printer) Mutation(mutation *report.Mutation) {
	for _, mutant := range mutation.Mutants {
		switch {
		case mutant.Fate == report.Survived:
			p.mutant(Bad, mutant)
		case p.Verbose && mutant.Fate != report.Unreached && mutant.Fate != report.Unjudged:
			p.mutant(Faint, mutant)
		}
	}
	unreached, count := mutation.With(report.Unreached), map[string]int{}
	for _, mutant := range unreached {
		count[mutant.File]++
	}
	for _, first := range slices.CompactFunc(unreached, func(a, b report.Mutant) bool { return a.File == b.File }) {
		p.Line(Bad, "UNREACHED", fmt.Sprintf("  %s: no suite loads it, so %s would go unnoticed", first.File, report.Plural(count[first.File], "fault")))
	}
	if len(mutation.With(report.Survived)) > 0 {
		p.Line(Faint, "Add a check that fails on each survivor. If a change makes no difference, end its line with # gdgate: no-mutate", "")
	}
	if mutation.Exempt > 0 {
		p.Note(report.Plural(mutation.Exempt, "mutant") + " exempted by comments")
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
