package shard

import (
	"cmp"
	"fmt"
	"slices"

	"gdgate/internal/report"
)

// OfOneKind refuses a mix of a gate's shards and those of `gdgate mutate`.
func OfOneKind(parts []Part) error {
	gate := slices.IndexFunc(parts, func(p Part) bool { return p.Run.Scope != report.MutateScope })
	mutation := slices.IndexFunc(parts, func(p Part) bool { return p.Run.Scope == report.MutateScope })
	if gate < 0 || mutation < 0 {
		return nil
	}
	return fmt.Errorf("%s is of `gdgate mutate`, but %s is of `gdgate run`; merge each kind by itself", parts[mutation].File, parts[gate].File)
}

// mergeMutations joins the mutants of parts that all ran the same baseline.
func (m *merger) mergeMutations(parts []Part) {
	m.run.Scope, m.run.Suites = report.MutateScope, slices.Clone(m.first.Run.Suites)
	for i := range m.run.Suites {
		m.run.Suites[i].Log, m.run.Suites[i].Artifacts = "", nil
	}
	var merged *report.Mutation
	for _, part := range parts {
		mutation := part.Run.Mutation
		switch {
		case m.byIndex[part.shard().Index] != part: // it has been named as a misfit
		case mutation == nil:
			m.gap("%s tried no mutant, since its suites fail on the unchanged game. Read its job's output", part)
		case merged == nil:
			merged = new(*mutation)
			merged.Shard, merged.Mutants = "", slices.Clone(mutation.Mutants)
		case mutation.Digest != merged.Digest || mutation.Planned != merged.Planned:
			m.gap("%s tried other mutants than the shards before it. Give every shard the same paths and --since", part)
		default:
			merged.Mutants = append(merged.Mutants, mutation.Mutants...)
		}
	}
	if m.run.Mutation = merged; merged == nil {
		return
	}
	slices.SortFunc(merged.Mutants, func(a, b report.Mutant) int { return cmp.Compare(a.Number, b.Number) })
	whole := len(merged.Mutants) == merged.Planned
	for i, mutant := range merged.Mutants {
		whole = whole && mutant.Number == i+1
	}
	if !whole && len(m.run.Gaps) == 0 {
		m.gap("the reports do not hold each of the %d mutants once. Run the shards again", merged.Planned)
	}
}
