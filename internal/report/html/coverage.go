package html

import (
	"fmt"
	"slices"
	"strings"

	"gdgate/internal/report"
)

// sourceBytes bounds the annotated source. The files that miss most get it first.
const sourceBytes = 6 << 20

// coverage is the section of that name.
type coverage struct {
	report.Totals
	Files    []coveredFile
	FilesCut int
}

type coveredFile struct {
	report.Totals
	File   string
	Suites some[string]
	Source []sourceLine
}

// sourceLine has the class ran, missed or partly, or none if it does not count.
type sourceLine struct {
	Number            int
	Class, Text, Note string
}

func newCoverage(covered *report.Coverage) *coverage {
	if covered == nil {
		return nil
	}
	c := &coverage{Totals: report.TotalsOf(covered.Files...), FilesCut: max(0, len(covered.Files)-maxRows)}
	left, names := sourceBytes, budget(listBytes)
	for _, file := range covered.Worst()[:len(covered.Files)-c.FilesCut] {
		shown := coveredFile{Totals: report.TotalsOf(file), File: file.File, Suites: take(&names, file.Suites)}
		const markup = 60
		if cost := escapedSize(file.Source) + markup*strings.Count(file.Source, "\n"); cost <= left {
			shown.Source, left = annotate(file), left-cost
		}
		c.Files = append(c.Files, shown)
	}
	return c
}

func annotate(file report.CoveredFile) (lines []sourceLine) {
	untaken := map[int]int{}
	for _, branch := range file.Branches {
		if !branch.Taken {
			untaken[branch.Line]++
		}
	}
	for text := range strings.Lines(strings.TrimPrefix(file.Source, "\uFEFF")) {
		line := sourceLine{Number: len(lines) + 1, Text: strings.ReplaceAll(strings.TrimRight(text, "\r\n"), "\t", "    ")}
		switch _, counts := slices.BinarySearch(file.Lines, line.Number); {
		case !counts:
		case file.Misses(line.Number):
			line.Class, line.Note = "missed", "never ran"
		case untaken[line.Number] > 0:
			line.Class, line.Note = "partly", fmt.Sprintf("branches never taken: %d", untaken[line.Number])
		default:
			line.Class = "ran"
		}
		lines = append(lines, line)
	}
	return lines
}
