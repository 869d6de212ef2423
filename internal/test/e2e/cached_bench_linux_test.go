package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"gdgate/internal/test/env"
)

// takeTurns gives the median of each measure over five rounds, so that a busy spell hits them all.
func takeTurns(measures ...func() cost) (medians []time.Duration) {
	times := make([][]time.Duration, len(measures))
	for range 5 {
		for i, measure := range measures {
			times[i] = append(times[i], measure().wall)
		}
	}
	for _, taken := range times {
		medians = append(medians, median(taken))
	}
	return medians
}

func median[T time.Duration | float64](values []T) T {
	if len(values) == 0 {
		return 0
	}
	return slices.Sorted(slices.Values(values))[len(values)/2]
}

// BenchmarkCached sets --cached against the whole gate: with no record, after an edit to a script, and after one to the README.
func BenchmarkCached(b *testing.B) {
	env.Godot(b)
	dir, variables := benchProject(b, 1), env.Environ(b.TempDir())
	cached := func() cost { return timeWith(b, dir, variables, "--cached") }
	cached()
	times := takeTurns(
		func() cost { return gateAfterAnEdit(b, dir) },
		func() cost {
			editOneScript(b, dir)
			_ = os.Remove(filepath.Join(dir, ".gdgate", "reads"))
			return cached()
		},
		func() cost {
			editOneScript(b, dir)
			return cached()
		},
		func() cost {
			env.Write(b, filepath.Join(dir, "README.md"), time.Now().String())
			return cached()
		},
	)
	b.ReportMetric(times[2].Seconds(), "s-one-edit")
	b.ReportMetric(ratio(times[1], times[0]), "x-time-recording")
	b.ReportMetric(ratio(times[2], times[0]), "of-gate-one-edit")
	b.ReportMetric(ratio(times[3], times[0]), "of-gate-readme")
}

// BenchmarkChanged has scripts that each load the one before, and a suite for every tenth. With no record,
// it finds the suites that the last script can affect, and gdgate's own CPU time is what counts.
func BenchmarkChanged(b *testing.B) {
	env.Godot(b)
	own := func(scripts int) time.Duration {
		dir := passingProject(b, "-- rules/rule_0.gd --\n-- .gitignore --\n.godot\n")
		for i := 1; i <= scripts; i++ {
			env.Write(b, filepath.Join(dir, "rules", fmt.Sprintf("rule_%d.gd", i)), fmt.Sprintf("func next():\n\treturn load(\"res://rules/rule_%d.gd\")\n", i-1))
			if i%10 == 0 {
				env.Write(b, filepath.Join(dir, "tests", fmt.Sprintf("test_%d.gd", i)), fmt.Sprintf("%sconst Rule = preload(\"res://rules/rule_%d.gd\")\n", passingSuite, i))
			}
		}
		timeGdgate(b, dir, "check")
		timeShell(b, dir, "git init -q && git add -A && git commit -qm first && echo >>rules/rule_"+fmt.Sprint(scripts)+".gd")
		var times []time.Duration
		for range 5 {
			_ = os.Remove(filepath.Join(dir, ".gdgate", "reads"))
			took := timeGdgate(b, dir, "--changed")
			ran{output: took.output}.wants(b, 0, "GREEN PARTIAL  1 suite passed")
			times = append(times, took.own)
		}
		return median(times)
	}
	small, large := own(200), own(2000)
	b.ReportMetric(large.Seconds(), "s-own-cpu")
	b.ReportMetric(ratio(large, small), "x-own-cpu")
}

// BenchmarkHistory replays the last 20 commits of the repository at $GDGATE_GAME in three clones: with --cached, with
// --cached and no record, and plain. All must end alike. It reports ratios of the summed times, and of the middle commit.
func BenchmarkHistory(b *testing.B) {
	env.Godot(b)
	game, variables := os.Getenv("GDGATE_GAME"), env.Environ(b.TempDir())
	if game == "" {
		b.Skip("set GDGATE_GAME to a git repository")
	}
	git := func(dir string, args ...string) string {
		done := finish(b, tool(b, dir, "git", args...))
		done.wants(b, 0)
		return done.output
	}
	clones := [3]string{b.TempDir(), b.TempDir(), b.TempDir()}
	for _, dir := range clones {
		git(dir, "clone", "-q", game, ".")
	}
	commits := strings.Fields(git(clones[0], "rev-list", "--first-parent", "--reverse", "-n21", "HEAD"))
	var total [3]time.Duration
	var ratios []float64
	for n, commit := range commits {
		var ended [3]judged
		var took [3]time.Duration
		var reused int
		for i, args := range [3][]string{{}, {"--cached"}, {"--cached"}} {
			git(clones[i], "checkout", "-qf", commit)
			if i == 1 {
				_ = os.Remove(filepath.Join(clones[i], ".gdgate", "reads"))
			}
			began := time.Now()
			ended[i], reused = judge(b, runnerIn(b, clones[i], variables), args...)
			took[i] = time.Since(began)
		}
		fmt.Printf("%.8s: exit code %d, %d of %d suites reused, %.1f s of %.1f s\n", commit, ended[0].Code, reused, len(ended[0].Suites), took[2].Seconds(), took[0].Seconds())
		if !reflect.DeepEqual(ended[0], ended[1]) || !reflect.DeepEqual(ended[0], ended[2]) {
			b.Errorf("%s\nplain:     %+v\nrecording: %+v\ncached:    %+v", commit, ended[0], ended[1], ended[2])
		}
		if n == 0 {
			continue // it only makes the record
		}
		for i := range took {
			total[i] += took[i]
		}
		ratios = append(ratios, ratio(took[2], took[0]))
	}
	b.ReportMetric(ratio(total[1], total[0]), "x-time-recording")
	b.ReportMetric(ratio(total[2], total[0]), "of-gate-in-all")
	b.ReportMetric(median(ratios), "of-gate-median")
}
