package e2e

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"gdgate/internal/godot"
	"gdgate/internal/godot/importer"
	"gdgate/internal/godot/project"
	"gdgate/internal/sys/proc"
	"gdgate/internal/sys/state"
	"gdgate/internal/sys/tree"
	"gdgate/internal/test/env"
)

const benchClass = `class_name Rule%d
extends RefCounted


func step(value: int) -> int:
	return (value * 31 + %d) %% 1000003
`

// benchSuite works for about a tenth of a second, and may then wait on a timer.
const benchSuite = `extends SceneTree


func _initialize() -> void:
	var rule := Rule%d.new()
	var value := 1
	for turn in 300000:
		value = rule.step(value)
	%s
	print("RULE TEST: ", "PASS" if value >= 0 else "FAIL")
	quit()
`

// benchProject has 100 classes and 24 suites, of which four sleep, all times scale.
func benchProject(b *testing.B, scale int) string {
	dir := env.Project(b, "-- project.godot --\n"+projectFile)
	for i := range 100 * scale {
		env.Write(b, filepath.Join(dir, "rules", fmt.Sprintf("rule_%d.gd", i)), fmt.Sprintf(benchClass, i, i))
	}
	for i := range 24 * scale {
		wait := ""
		if i%6 == 5 {
			wait = "await create_timer(1.5).timeout"
		}
		env.Write(b, filepath.Join(dir, "tests", fmt.Sprintf("test_%03d.gd", i)), fmt.Sprintf(benchSuite, i, wait))
	}
	return dir
}

func editOneScript(b *testing.B, dir string) {
	env.Write(b, filepath.Join(dir, "rules", "rule_0.gd"), fmt.Sprintf(benchClass, 0, time.Now().Nanosecond()))
}

// cost is what one command took. Own and peak are of the process itself, without its children.
type cost struct {
	wall, own, children time.Duration
	peakMB              float64
	output              string
}

func costOf(b *testing.B, cmd *exec.Cmd) cost {
	var output strings.Builder
	cmd.Stdout, cmd.Stderr = &output, &output
	began := time.Now()
	if err := cmd.Start(); err != nil {
		b.Fatal(err)
	}
	var c cost
	// An ended process keeps its times until it is reaped, but not its memory, which is sampled.
	for proc, ended := fmt.Sprintf("/proc/%d/", cmd.Process.Pid), false; !ended; time.Sleep(5 * time.Millisecond) {
		status, _ := os.ReadFile(proc + "status")
		var kB float64
		if _, rest, found := strings.Cut(string(status), "VmHWM:"); found {
			_, _ = fmt.Sscan(rest, &kB)
		}
		c.peakMB = max(c.peakMB, kB/1024)
		if ended = strings.Contains(string(status), "State:\tZ"); ended {
			c.wall, c.own = time.Since(began), ownCPU(proc)
		}
	}
	if err := cmd.Wait(); err != nil {
		b.Fatalf("%v: %v\n%s", cmd.Args, err, output.String())
	}
	usage := cmd.ProcessState.SysUsage().(*syscall.Rusage)
	c.children, c.output = time.Duration(usage.Utime.Nano()+usage.Stime.Nano())-c.own, output.String()
	return c
}

func ownCPU(proc string) time.Duration {
	const tick = 10 * time.Millisecond
	stat, _ := os.ReadFile(proc + "stat")
	fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')'):]))
	var user, system int
	_, _ = fmt.Sscan(fields[12]+" "+fields[13], &user, &system)
	return time.Duration(user+system) * tick
}

func timeGdgate(b *testing.B, dir string, args ...string) cost {
	return costOf(b, command(b, time.Hour, dir, args...))
}

// timeWith is for runs that build on each other, since another HOME is a change.
func timeWith(b *testing.B, dir string, variables []string, args ...string) cost {
	cmd := command(b, time.Hour, dir, args...)
	cmd.Env = variables
	return costOf(b, cmd)
}

func timeShell(b *testing.B, dir, script string) cost {
	cmd := command(b, time.Hour, dir)
	cmd.Path, cmd.Args = "/bin/sh", []string{"sh", "-c", script}
	return costOf(b, cmd)
}

func medianOfThree(measure func() cost) cost {
	costs := []cost{measure(), measure(), measure()}
	slices.SortFunc(costs, func(a, b cost) int { return int(a.wall - b.wall) })
	return costs[1]
}

func ratio(a, b time.Duration) float64 { return a.Seconds() / b.Seconds() }

func gateAfterAnEdit(b *testing.B, dir string) cost {
	editOneScript(b, dir)
	return timeGdgate(b, dir)
}

// BenchmarkGate sets the whole gate against a hand-written wrapper and against no gate at all.
func BenchmarkGate(b *testing.B) {
	env.Godot(b)
	dir := benchProject(b, 1)
	timeGdgate(b, dir)
	gate := medianOfThree(func() cost { return gateAfterAnEdit(b, dir) })
	ungated := medianOfThree(func() cost {
		return timeShell(b, dir, `ls tests/test_*.gd | xargs -P"$(nproc)" -n1 "$GODOT" --headless --path . --script`)
	})
	timeShell(b, dir, "git init -q && echo .godot >.gitignore && git add -A")
	unchanged, variables := map[string]cost{}, env.Environ(b.TempDir())
	for _, flag := range []string{"--cached", "--staged"} {
		again := func() cost { return timeWith(b, dir, variables, flag) }
		again()
		unchanged[flag] = medianOfThree(again)
	}
	wrapper := timeShell(b, dir, "bash '"+env.Path("fixtures", "shell-wrapper")+"'")

	b.ReportMetric(gate.wall.Seconds(), "s-gate")
	b.ReportMetric(ratio(wrapper.wall, gate.wall), "x-faster-than-wrapper")
	b.ReportMetric(ratio(gate.wall, ungated.wall), "of-ungated-time")
	b.ReportMetric(100*ratio(gate.own, gate.children), "%-of-engine-cpu")
	b.ReportMetric(gate.peakMB, "MB")
	b.ReportMetric(ratio(gate.wall, unchanged["--cached"].wall), "x-faster-cached")
	b.ReportMetric(ratio(gate.wall, unchanged["--staged"].wall), "x-faster-staged")
}

// BenchmarkTenTimesTheProject has ten times the scripts and suites, and 20,000 assets.
func BenchmarkTenTimesTheProject(b *testing.B) {
	env.Godot(b)
	small, large := benchProject(b, 1), benchProject(b, 10)
	var picture strings.Builder
	if err := png.Encode(&picture, image.NewGray(image.Rect(0, 0, 1, 1))); err != nil {
		b.Fatal(err)
	}
	for i := range 20_000 {
		env.Write(b, filepath.Join(large, "art", fmt.Sprint(i/200), fmt.Sprintf("tile_%d.png", i)), picture.String())
		// The engine's import slows down with the square of the number of new assets.
		if i%2500 == 2499 {
			timeShell(b, large, `exec "$GODOT" --headless --import`)
		}
	}
	timeGdgate(b, large, "check")
	b.Run("gate", func(b *testing.B) { compareGates(b, small, large) })
	b.Run("confinement", func(b *testing.B) { compareConfinement(b, large, 1) })
	b.Run("confinement-of-check", func(b *testing.B) { compareConfinement(b, large, 3, "check") })
	b.Run("import", func(b *testing.B) {
		timeGdgate(b, large, "check")
		env.Write(b, filepath.Join(large, ".boot.gd"), passingSuite)
		boot := medianOfThree(func() cost { return timeShell(b, large, `exec "$GODOT" --headless --script .boot.gd`) })
		deciding := medianOfThree(func() cost { return decideOnImport(b, large) })
		b.ReportMetric(boot.wall.Seconds(), "s-boot")
		b.ReportMetric(ratio(deciding.wall, boot.wall), "boots-to-skip-import")
	})
}

func compareGates(b *testing.B, small, large string) {
	timeGdgate(b, small)
	timeGdgate(b, large)
	before, after := gateAfterAnEdit(b, small), gateAfterAnEdit(b, large)
	if strings.Contains(after.output, "import ") {
		b.Fatalf("an import was not avoided:\n%s", after.output)
	}
	b.ReportMetric(ratio(after.wall, before.wall), "x-time")
	b.ReportMetric(after.peakMB/before.peakMB, "x-memory")
	b.ReportMetric(after.peakMB, "MB")
}

// decideOnImport reads the project, and finds that it needs no import, as a run does.
func decideOnImport(b *testing.B, dir string) cost {
	supervisor, err := proc.NewSupervisor()
	if err != nil {
		b.Fatal(err)
	}
	defer supervisor.Close()
	engine, engineErr := godot.Find(b.Context(), supervisor, godot.Search{})
	folder, stateErr := state.Open(b.Context(), dir, func(string) {})
	if err := errors.Join(engineErr, stateErr); err != nil {
		b.Fatal(err)
	}
	defer folder.Close()
	began := time.Now()
	game, err := project.Load(dir)
	if err != nil {
		b.Fatal(err)
	}
	why, err := importer.Importer{Engine: engine, State: folder, Hasher: tree.NewHasher(folder.Path("sums"))}.Refresh(game)
	if why != "" || err != nil {
		b.Fatal(why, err)
	}
	return cost{wall: time.Since(began)}
}
