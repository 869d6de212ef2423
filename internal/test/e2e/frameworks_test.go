//go:build frameworks

package e2e

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"gdgate/internal/test/env"
)

// realFrameworks has, for each, what a test file is made of and the framework's own command line.
var realFrameworks = []struct {
	addon, base, assertion string
	own                    []string
}{
	{"gut", "GutTest", "assert_gt(total, 0)", []string{"-s", "res://addons/gut/gut_cmdln.gd", "-gdir=res://test", "-gexit"}},
	{"gdUnit4", "GdUnitTestSuite", "assert_int(total).is_greater(0)", []string{
		"-s", "res://addons/gdUnit4/bin/GdUnitCmdTool.gd", "--ignoreHeadlessMode", "-c", "-a", "res://test", "-rd", "user://reports",
	}},
}

func TestGauntletOfTheRealFrameworks(t *testing.T) {
	t.Parallel()
	for _, framework := range realFrameworks {
		t.Run(framework.addon, func(t *testing.T) {
			t.Parallel()
			install := env.Addon(t, framework.addon)
			runGauntlet(t, strings.ToLower(framework.addon), replayingGodot(t), func(t *testing.T, dir string) { install(t, dir) })
		})
	}
}

const (
	benchFiles = 40
	benchWork  = 30 * time.Second
	// busyFunction does a fixed amount of work, so waiting for a core cannot pass for doing it.
	busyFunction = "\n\nfunc work(rounds: int) -> int:\n\tvar total: int = 1\n\tfor i: int in rounds:\n\t\ttotal = (total * 31 + i) % 1000003 + 1\n\treturn total\n"
)

// BenchmarkFrameworks times the whole gate against the framework's own serial run, both on an
// imported project of 40 files that hold 30 s of CPU work.
func BenchmarkFrameworks(b *testing.B) {
	for _, framework := range realFrameworks {
		b.Run(framework.addon, func(b *testing.B) {
			dir := b.TempDir()
			env.Addon(b, framework.addon)(b, dir)
			env.Write(b, filepath.Join(dir, "project.godot"), projectFile)
			rounds := roundsFor(b, benchWork/benchFiles)
			for i := range benchFiles {
				source := fmt.Sprintf("extends %s\n\n\nfunc test_work() -> void:\n\tvar total: int = work(%d)\n\t%s\n", framework.base, rounds, framework.assertion)
				env.Write(b, filepath.Join(dir, "test", fmt.Sprintf("test_%02d.gd", i)), source+busyFunction)
			}
			gdgate(b, dir, "check").wants(b, 0)
			var own, gate time.Duration
			for b.Loop() {
				began := time.Now()
				finish(b, engineIn(b, dir, framework.own...)).wants(b, 0, "test_39.gd")
				own += time.Since(began)
				began = time.Now()
				gdgate(b, dir).wants(b, 0, fmt.Sprintf("%d suites passed", benchFiles))
				gate += time.Since(began)
			}
			b.ReportMetric(own.Seconds()/float64(b.N), "own-s")
			b.ReportMetric(gate.Seconds()/float64(b.N), "gate-s")
			b.ReportMetric(own.Seconds()/gate.Seconds(), "times-as-fast")
		})
	}
}

func engineIn(t testing.TB, dir string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), env.Godot(t), append([]string{"--headless", "--path", dir}, args...)...)
	cmd.Env = env.Environ(t.TempDir())
	return cmd
}

// roundsFor finds how many rounds of the busy function take this much CPU time here.
func roundsFor(b *testing.B, want time.Duration) int {
	const trial = 40_000_000
	cpu := func(rounds int) time.Duration {
		source := fmt.Sprintf("extends SceneTree\n\n\nfunc _initialize():\n\twork(%d)\n\tquit()\n", rounds)
		cmd := engineIn(b, env.Project(b, "-- project.godot --\n"+projectFile+"-- busy.gd --\n"+source+busyFunction), "-s", "res://busy.gd")
		finish(b, cmd).wants(b, 0)
		return cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
	}
	return int(trial * want.Seconds() / (cpu(trial) - cpu(0)).Seconds())
}
