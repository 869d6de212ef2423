package shard_test

import (
	"strings"
	"testing"

	"gdgate/internal/command/shard"
	"gdgate/internal/report"
)

// mutantShard is shard 1 or 2 of two mutants, each caught.
func mutantShard(index int) *report.Run {
	run := greenShard(index)
	run.Scope, run.Mutation = report.MutateScope, &report.Mutation{
		Planned: 2, Digest: "same", Shard: "I/N", Mutants: []report.Mutant{{Number: index, Fate: report.Caught}},
	}
	return run
}

func TestEachMutantIsMergedOnce(t *testing.T) {
	for name, c := range map[string]struct {
		spoil func(*report.Run)
		want  report.Result
		gap   string
	}{
		"nothing":        {func(*report.Run) {}, report.Green, ""},
		"a survivor":     {func(r *report.Run) { r.Mutation.Mutants[0].Fate = report.Survived }, report.Red, ""},
		"no baseline":    {func(r *report.Run) { r.Mutation = nil }, report.Red, "tried no mutant"},
		"other mutants":  {func(r *report.Run) { r.Mutation.Digest = "other" }, report.Red, "other mutants"},
		"other count":    {func(r *report.Run) { r.Mutation.Planned = 3 }, report.Red, "other mutants"},
		"one dropped":    {func(r *report.Run) { r.Mutation.Mutants = nil }, report.Red, "each of the 2 mutants once"},
		"the same twice": {func(r *report.Run) { r.Mutation.Mutants[0].Number = 1 }, report.Red, "each of the 2 mutants once"},
	} {
		second := mutantShard(2)
		c.spoil(second)
		run := merge(encode(t, mutantShard(1)), encode(t, second))
		if gaps := strings.Join(run.Gaps, "\n"); run.Result() != c.want || !strings.Contains(gaps, c.gap) || len(run.Gaps) != min(1, len(c.gap)) {
			t.Errorf("%s: got %s, with gaps %q", name, run.Result(), gaps)
		}
	}
}

func TestAGateAndAMutationAreNotMerged(t *testing.T) {
	gate, mutation := shard.Part{Run: greenShard(1)}, shard.Part{Run: mutantShard(2)}
	if shard.OfOneKind([]shard.Part{gate, mutation}) == nil || shard.OfOneKind([]shard.Part{gate, gate}) != nil || shard.OfOneKind([]shard.Part{mutation}) != nil {
		t.Error("only a mix is refused")
	}
}
