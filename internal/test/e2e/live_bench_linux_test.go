package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gdgate/internal/test/env"
)

// BenchmarkLive sets --live against a plain run of suites that each print 500 checks.
func BenchmarkLive(b *testing.B) {
	env.Godot(b)
	dir := benchProject(b, 1)
	suites, _ := filepath.Glob(filepath.Join(dir, "tests", "*.gd"))
	for i, path := range suites {
		env.Write(b, path, fmt.Sprintf(benchSuite, i, "for check in 500:\n\t\tprint(\"ok the rule holds at step \", check)"))
	}
	timeGdgate(b, dir)
	var plain, live cost
	// Each goes first as often as the other, so that a change of load falls on both.
	for _, isLive := range slices.Repeat([]bool{false, true, true, false}, b.N) {
		sum, args := &plain, []string{}
		if isLive {
			sum, args = &live, []string{"--live"}
		}
		took := timeGdgate(b, dir, args...)
		if shown := strings.Count(took.output, "| ok the rule"); isLive && shown != 500*len(suites) {
			b.Fatalf("%d lines were shown", shown)
		}
		sum.wall, sum.own, sum.children = sum.wall+took.wall, sum.own+took.own, sum.children+took.children
	}
	b.ReportMetric(ratio(live.wall, plain.wall), "x-time")
	b.ReportMetric(ratio(live.own+live.children, plain.own+plain.children), "x-cpu")
	// The engines do the same work in both, so this is the cost without their noise.
	b.ReportMetric(100*ratio(live.own-plain.own, plain.own+plain.children), "%-cpu-added-by-gdgate")
}

// BenchmarkLiveFlood has a suite print 20 MB and then 200 MB, for a reader that starts late.
func BenchmarkLiveFlood(b *testing.B) {
	flood := func(megabytes int, flags string) cost {
		dir := env.Project(b, fmt.Sprintf("-- gdgate.toml --\ntimeout = \"1h\"\n[[suite]]\ncommand = \"sh flood.sh\"\n-- flood.sh --\nyes %s | head -n %d\necho FLOOD TEST: PASS\n",
			strings.Repeat("x", 99), megabytes*10_000))
		// The shell becomes gdgate, whose memory is what is sampled.
		cmd := command(b, patience*4, dir)
		cmd.Path, cmd.Args = "/bin/sh", []string{"sh", "-c", `mkfifo out; (sleep 2; wc -c >bytes) <out & exec "$0" ` + flags + ` >out`, program}
		took := costOf(b, cmd)
		var bytes int
		count, _ := os.ReadFile(filepath.Join(dir, "bytes"))
		if _, _ = fmt.Sscan(string(count), &bytes); flags != "" && bytes < megabytes*1_000_000 {
			b.Fatalf("only %d bytes were shown", bytes)
		}
		return took
	}
	small, large, plain := flood(20, "--live"), flood(200, "--live"), flood(200, "")
	b.ReportMetric(large.peakMB, "MB")
	b.ReportMetric(large.peakMB/small.peakMB, "x-memory-at-ten-times")
	b.ReportMetric(ratio(large.own, plain.own), "x-own-cpu")
}
