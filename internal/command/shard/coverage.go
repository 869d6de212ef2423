package shard

import (
	"slices"

	"gdgate/internal/report"
)

// mergeCoverage counts a line as run if any shard ran it.
func (m *merger) mergeCoverage(parts []Part) {
	if !slices.ContainsFunc(parts, func(part Part) bool { return part.Run.Coverage != nil }) {
		return
	}
	for _, part := range parts {
		switch coverage, merged := part.Run.Coverage, m.run.Coverage; {
		case m.byIndex[part.shard().Index] != part: // it has been named as a misfit
		case coverage == nil:
			m.gap("%s recorded no lines, since it ended before its suites. Read its job's output", part)
		case merged == nil:
			m.run.Coverage = &report.Coverage{Since: coverage.Since, Min: coverage.Min, Files: slices.Clone(coverage.Files)}
		case coverage.Since != merged.Since || !slices.EqualFunc(coverage.Files, merged.Files, countsTheSame):
			m.gap("%s counted other lines than the shards before it. Give every shard the same --since", part)
		default:
			for i, file := range coverage.Files {
				merged.Files[i] = joined(merged.Files[i], file)
			}
		}
	}
}

func countsTheSame(a, b report.CoveredFile) bool {
	return a.Resource == b.Resource && slices.Equal(a.Lines, b.Lines) && len(a.Functions) == len(b.Functions) && len(a.Branches) == len(b.Branches)
}

func joined(a, b report.CoveredFile) report.CoveredFile {
	a.Missed = slices.DeleteFunc(slices.Clone(a.Missed), func(line int) bool { return !b.Misses(line) })
	a.Functions, a.Branches = slices.Clone(a.Functions), slices.Clone(a.Branches)
	for i, function := range b.Functions {
		a.Functions[i].Ran = a.Functions[i].Ran || function.Ran
	}
	for i, branch := range b.Branches {
		a.Branches[i].Taken = a.Branches[i].Taken || branch.Taken
	}
	a.Suites = slices.Sorted(slices.Values(union(slices.Clone(a.Suites), b.Suites)))
	return a
}
