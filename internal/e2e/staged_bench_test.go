package e2e

import (
	"testing"
	"time"

	"gdgate/internal/git/gittest"
)

// BenchmarkUnchangedStagedRun compares the hook's answer for an unchanged index with running the whole gate on it.
func BenchmarkUnchangedStagedRun(b *testing.B) {
	gittest.Isolate()
	repo := gittest.New(b, map[string]string{"project.godot": projectFile, "tests/test_ok.gd": passingSuite})
	gdgate(b, repo.Dir, "--staged").wants(b, 0)
	start := time.Now()
	gdgate(b, repo.Dir, "--staged", "--no-cached").wants(b, 0)
	whole := time.Since(start)
	for b.Loop() {
		gdgate(b, repo.Dir, "--staged").wants(b, 0, "cached")
	}
	b.ReportMetric(float64(whole)*float64(b.N)/float64(b.Elapsed()), "x-faster-than-the-gate")
}
