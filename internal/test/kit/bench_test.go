//go:build unix

package kit

import (
	"runtime"
	"slices"
	"syscall"
	"testing"
)

// BenchmarkKitSearch reports the kit's time over that of a search with the rules written into
// its loop, for the whole analysis of the largest room and for its shortest solution alone.
func BenchmarkKitSearch(b *testing.B) {
	lab := copyOfLab(b)
	for b.Loop() {
		var runs map[string]struct {
			Seconds float64
			Found   []int
		}
		out := lab.probe("bench_search.gd", &runs, "res://data/rooms/5_store.room")
		for _, job := range []string{"analysis", "shortest"} {
			kit, inline := runs["kit_"+job], runs["inline_"+job]
			if len(kit.Found) == 0 || !slices.Equal(kit.Found, inline.Found) {
				b.Fatalf("%s: the kit found %v and the inline search %v", job, kit.Found, inline.Found)
			}
			b.ReportMetric(kit.Seconds/inline.Seconds, job+"-kit/inline")
		}
		b.ReportMetric(float64(runs["kit_analysis"].Found[0]), "arrangements")
		b.ReportMetric(peakMegabytes(out), "peak-MB")
	}
}

func peakMegabytes(out transcript) float64 {
	peak := float64(out.state.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS != "darwin" {
		peak *= 1024
	}
	return peak / 1e6
}
