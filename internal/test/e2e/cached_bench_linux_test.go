package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"gdgate/internal/test/env"
)

// takeTurns gives the median of each measure over some rounds, so that a busy spell hits them all.
func takeTurns(rounds int, measures ...func() cost) (medians []time.Duration) {
	times := make([][]time.Duration, len(measures))
	for range rounds {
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

func forget(dir string) { _ = os.Remove(filepath.Join(dir, ".gdgate", "reads")) }

func editReadme(b *testing.B, dir string) {
	env.Write(b, filepath.Join(dir, "README.md"), time.Now().String())
}

// BenchmarkCached sets --cached against the whole gate: with no record, after an edit to a script, and after one to the README.
func BenchmarkCached(b *testing.B) {
	env.Godot(b)
	dir, variables := benchProject(b, 1), env.Environ(b.TempDir())
	cached := func() cost { return timeWith(b, dir, variables, "--cached") }
	cached()
	times := takeTurns(5,
		func() cost { return gateAfterAnEdit(b, dir) },
		func() cost {
			editOneScript(b, dir)
			forget(dir)
			return cached()
		},
		func() cost {
			editOneScript(b, dir)
			return cached()
		},
		func() cost {
			editReadme(b, dir)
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
			forget(dir)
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

func cpuOfChildren() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_CHILDREN, &usage)
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// BenchmarkHistory replays the last 20 commits of the repository at $GDGATE_GAME in two clones, one of them
// with --cached. Both must end alike. A gdgate.toml there counts, committed or not.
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
	plain, cached := b.TempDir(), b.TempDir()
	for _, dir := range []string{plain, cached} {
		git(dir, "clone", "-q", game, ".")
		if settings, err := os.ReadFile(filepath.Join(game, "gdgate.toml")); err == nil {
			env.Write(b, filepath.Join(dir, "gdgate.toml"), string(settings))
		}
	}
	run := func(dir string, args ...string) (ended judged, reused int, took cost) {
		began, cpu := time.Now(), cpuOfChildren()
		ended, reused = judge(b, runnerIn(b, dir, variables), args...)
		return ended, reused, cost{wall: time.Since(began), children: cpuOfChildren() - cpu}
	}
	var ratios []float64
	var fullTime, cachedTime, fullCPU, cachedCPU time.Duration
	for n, commit := range strings.Fields(git(plain, "rev-list", "--topo-order", "--reverse", "-n21", "HEAD")) {
		git(plain, "checkout", "-qf", commit)
		git(cached, "checkout", "-qf", commit)
		want, _, full := run(plain)
		got, reused, took := run(cached, "--cached")
		fmt.Printf("%.8s: exit code %d, %d of %d suites reused, %.1f s of %.1f s\n", commit, got.Code, reused, len(got.Suites), took.wall.Seconds(), full.wall.Seconds())
		if difference := cmp.Diff(want, got); difference != "" {
			b.Errorf("%s, plain (-) and cached (+):\n%s", commit, difference)
		}
		if n > 0 { // the first only makes the record
			ratios, fullTime, cachedTime = append(ratios, ratio(took.wall, full.wall)), fullTime+full.wall, cachedTime+took.wall
			fullCPU, cachedCPU = fullCPU+full.children, cachedCPU+took.children
		}
	}
	b.ReportMetric(ratio(cachedTime, fullTime), "of-gate-in-all")
	b.ReportMetric(ratio(cachedCPU, fullCPU), "of-gate-cpu-in-all")
	b.ReportMetric(median(ratios), "of-gate-median")
}

// BenchmarkCachedGame measures recording and an edit to the README on a copy of the project at $GDGATE_GAME.
func BenchmarkCachedGame(b *testing.B) {
	env.Godot(b)
	game, dir, variables := os.Getenv("GDGATE_GAME"), b.TempDir(), env.Environ(b.TempDir())
	if game == "" {
		b.Skip("set GDGATE_GAME to a project")
	}
	finish(b, tool(b, game, "cp", "-a", ".", dir)).wants(b, 0)
	after := func(prepare func(), args ...string) func() cost {
		return func() cost {
			prepare()
			began := time.Now()
			judge(b, runnerIn(b, dir, variables), args...)
			return cost{wall: time.Since(began)}
		}
	}
	times := takeTurns(3, after(func() {}), after(func() { forget(dir) }, "--cached"), after(func() { editReadme(b, dir) }, "--cached"))
	b.ReportMetric(ratio(times[1], times[0]), "x-time-recording")
	b.ReportMetric(ratio(times[2], times[0]), "of-gate-readme")
}
