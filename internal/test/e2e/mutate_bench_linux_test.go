package e2e

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"gdgate/internal/report"
	"gdgate/internal/test/env"
)

// BenchmarkMutate compares mutate on the lab's quick suites with running their whole gate for each
// mutant. It judges every third mutant of the whole lab, but pays in full for the baseline, the
// controls and the survey. The gate is sampled on unmutated code, and unreached mutants are not counted.
func BenchmarkMutate(b *testing.B) {
	env.Godot(b)
	dir, quick := env.Lab(b), []string{"--skip-tag", "slow", "--skip-tag", "display"}
	gate := medianOfThree(func() cost { return timeGdgate(b, dir, quick...) })
	path := filepath.Join(b.TempDir(), "report.json")
	var all cost
	for b.Loop() {
		all = timeGdgate(b, dir, slices.Concat([]string{"mutate", "--shard", "1/3", "--min-score", "0", "--json", path}, quick)...)
	}
	data, _ := os.ReadFile(path)
	run, err := report.Parse(data)
	if err != nil {
		b.Fatal(err)
	}
	b.Log(run.Summary())
	mutants := float64(len(run.Mutation.Mutants) - len(run.Mutation.With(report.Unreached)))
	b.ReportMetric(gate.wall.Seconds(), "s/gate")
	b.ReportMetric(all.wall.Seconds()/mutants, "s/mutant")
	b.ReportMetric(mutants*ratio(gate.wall, all.wall), "x-faster-than-a-gate-each")
	b.ReportMetric(mutants*ratio(gate.own+gate.children, all.own+all.children), "x-less-cpu")
}
