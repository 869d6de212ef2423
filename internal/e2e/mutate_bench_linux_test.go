package e2e

import (
	"testing"
	"time"

	"gdgate/internal/report"
)

// BenchmarkMutate compares mutate on the lab's quick suites with running their whole gate for each
// mutant. It judges every eighth mutant of the lab, but pays in full for the baseline, the controls
// and the survey. The gate is sampled on unmutated code, and unreached mutants are not counted.
func BenchmarkMutate(b *testing.B) {
	dir, quick := copyOfLab(b), []string{"--skip-tag", "slow", "--skip-tag", "display"}
	gdgate(b, dir, "check").wants(b, 0) // the import, which neither side then needs
	gate := medianOfThree(func() cost { return timeGdgate(b, dir, quick...) })
	mutants := 0
	for b.Loop() {
		run, got := reportOf(b, dir, append([]string{"mutate", "--shard", "1/8", "--min-score", "0"}, quick...)...)
		got.wants(b, 0)
		mutants += len(run.Mutation.Mutants) - len(run.Mutation.With(report.Unreached))
	}
	b.ReportMetric(float64(mutants)/float64(b.N), "mutants")
	b.ReportMetric(gate.wall.Seconds(), "s/gate")
	b.ReportMetric(b.Elapsed().Seconds()/float64(mutants), "s/mutant")
	b.ReportMetric(ratio(gate.wall*time.Duration(mutants), b.Elapsed()), "x-faster-than-a-gate-each")
}
