package shard

import (
	"cmp"
	"fmt"
	"slices"

	"gdgate/internal/report"
	"gdgate/internal/sys/text"
)

// Merge makes one run of at least one part. Whatever keeps the parts from adding up is among its Gaps,
// which make it red. If checkout is not nil, the parts must have judged those very sources.
func Merge(parts []Part, checkout *report.Sources) *report.Run {
	parts = slices.SortedStableFunc(slices.Values(parts), func(a, b Part) int { return cmp.Compare(a.shard().Index, b.shard().Index) })
	// A part that agrees with the checkout is the one to hold the others to.
	first := parts[max(0, slices.IndexFunc(parts, func(p Part) bool { return checkout != nil && difference(p.Run.Shard.Sources, *checkout) == "" }))]
	m := merger{
		first: first, byIndex: map[int]Part{}, suites: map[string][]report.Suite{},
		run: &report.Run{Engine: first.Run.Engine, Started: first.Run.Started, LeftOut: first.Run.Shard.Filtered},
	}
	if checkout != nil {
		if how := difference(first.Run.Shard.Sources, *checkout); how != "" {
			m.gap("%s tested other sources than those here: %s. Run the shards again, or merge in a checkout like theirs", first, how)
		}
	}
	for _, part := range parts {
		if misfit := m.misfit(part); misfit != "" {
			m.gap("%s %s", part, misfit)
		} else {
			m.add(part)
		}
	}
	m.requireEveryShard()
	if first.Run.Scope == report.MutateScope {
		m.mergeMutations(parts)
	} else {
		m.requireEverySuite()
		m.mergeCoverage(parts)
	}
	m.requireEveryGreen(parts)
	return m.run
}

type merger struct {
	first   Part
	run     *report.Run
	byIndex map[int]Part
	suites  map[string][]report.Suite
}

func (m *merger) gap(format string, args ...any) {
	m.run.Gaps = append(m.run.Gaps, fmt.Sprintf(format, args...))
}

// misfit says why a part does not belong with the others, or "".
func (m *merger) misfit(part Part) string {
	got, want := part.Run.Shard, m.first.Run.Shard
	twin, doubled := m.byIndex[got.Index]
	switch how := difference(got.Sources, want.Sources); {
	case got.Count != want.Count || part.Run.Scope != m.first.Run.Scope:
		return fmt.Sprintf("is of another split than %s. Remove the reports of earlier runs", m.first)
	case how != "":
		return fmt.Sprintf("tested other sources than %s: %s. Run every shard on one commit, and have git ignore what a job writes", m.first, how)
	case got.Engine != want.Engine:
		return fmt.Sprintf("ran with %s, but %s with %s. Give every shard the same engine", got.Engine, m.first, want.Engine)
	case got.Plan != want.Plan || !slices.Equal(got.Planned, want.Planned) || got.Filtered != want.Filtered:
		return fmt.Sprintf("had another plan than %s. Give every shard the same gdgate, filters and flags", m.first)
	case doubled:
		return fmt.Sprintf("is the same shard as %s. Name each shard's report once", twin.File)
	}
	return ""
}

// add leaves out the paths of logs and artifacts, which lie on another machine.
func (m *merger) add(part Part) {
	run := part.Run
	m.addTypecheck(run.Typecheck)
	m.byIndex[run.Shard.Index] = part
	m.run.Seconds = max(m.run.Seconds, run.Seconds)
	m.run.Findings, m.run.Notes = unionOfFindings(m.run.Findings, run.Findings), union(m.run.Notes, run.Notes)
	for _, control := range run.Controls {
		control.Name, control.Log = fmt.Sprintf("shard %s: %s", part.shard(), control.Name), ""
		m.run.Controls = append(m.run.Controls, control)
	}
	for _, suite := range run.Suites {
		suite.Log, suite.Artifacts = "", nil
		m.suites[suite.Name] = append(m.suites[suite.Name], suite)
	}
	if run.Interrupted {
		m.gap("%s was interrupted. Run it again", part)
	}
}

// addTypecheck keeps the worst result, and each finding once: every shard checks the whole project.
func (m *merger) addTypecheck(check report.Typecheck) {
	merged := &m.run.Typecheck
	findings, warnings := unionOfFindings(merged.Findings, check.Findings), unionOfFindings(merged.Warnings, check.Warnings)
	if len(m.byIndex) == 0 || merged.Result == report.Pass || check.Result == report.Fail {
		*merged = check
	}
	merged.Findings, merged.Warnings, merged.Log = findings, warnings, ""
}

func (m *merger) requireEveryShard() {
	var missing []string
	for wanted := (Shard{1, m.first.shard().Count}); wanted.valid(); wanted.Index++ {
		if _, found := m.byIndex[wanted.Index]; !found {
			missing = append(missing, wanted.String())
		}
	}
	if len(missing) > 0 {
		m.gap("there is no usable report of shard %s. Check that its job ran and kept its --json file", report.Some(missing))
	}
}

func (m *merger) requireEverySuite() {
	var never, twice []string
	for _, name := range m.first.Run.Shard.Planned {
		entries := m.suites[name]
		delete(m.suites, name)
		if len(entries) == 0 {
			never, entries = append(never, name), []report.Suite{{Name: name}}
		} else if len(entries) > 1 {
			twice = append(twice, name)
		}
		m.run.Suites = append(m.run.Suites, entries[max(0, slices.IndexFunc(entries, func(s report.Suite) bool { return s.Result == report.Fail }))])
	}
	const advice = "Give every shard the same --timings file, or none"
	if len(never) > 0 && len(m.run.Gaps) == 0 {
		m.gap("no shard ran %s. %s", report.Some(never), advice)
	}
	if len(twice) > 0 {
		m.gap("more than one shard ran %s. %s", report.Some(twice), advice)
	}
	if len(m.suites) > 0 {
		m.gap("the reports hold %s that the plan does not. Run the shards again", text.Plural(len(m.suites), "suite"))
	}
}

// requireEveryGreen is the backstop for any way to fail that the merged record does not carry over.
func (m *merger) requireEveryGreen(parts []Part) {
	for _, part := range parts {
		if result := part.Run.Result(); result != report.Green && m.run.Result() == report.Green {
			m.gap("%s is %s. Read its job's output", part, result)
		}
	}
}

func union[T any](have, more []T) []T {
	return unionBy(have, more, func(item T) T { return item })
}

// unionOfFindings takes no notice of their commands, which may name the engine of each machine.
func unionOfFindings(have, more []report.Finding) []report.Finding {
	return unionBy(have, more, func(finding report.Finding) report.Finding {
		finding.Again = ""
		return finding
	})
}

func unionBy[T any](have, more []T, essence func(T) T) []T {
	seen := make(map[string]bool, len(have))
	for _, item := range have {
		seen[fmt.Sprintf("%#v", essence(item))] = true
	}
	for _, item := range more {
		if key := fmt.Sprintf("%#v", essence(item)); !seen[key] {
			have, seen[key] = append(have, item), true
		}
	}
	return have
}
