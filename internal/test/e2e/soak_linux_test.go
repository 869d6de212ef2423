//go:build soak

package e2e

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"gdgate/internal/test/env"
)

func TestSoakAGigabyteOfOutput(t *testing.T) {
	for name, source := range floods {
		peak := flood(t, source, 1<<30)
		t.Logf("%s: %d MB at most", name, peak>>20)
		if peak > 100<<20 {
			t.Errorf("%s: too much memory", name)
		}
	}
}

func TestSoakTheGauntletWithNothingReplayed(t *testing.T) {
	for _, folder := range plainFolders {
		runGauntlet(t, folder, env.Godot(t), nil)
	}
}

func TestSoakSignals(t *testing.T) {
	for phase := range phases {
		for mode, signal := range map[string]syscall.Signal{"run": syscall.SIGTERM, "--cached": syscall.SIGINT, "cover": syscall.SIGINT} {
			took := interrupt(t, phase, signal, mode)
			t.Logf("%s, %s, %v: %v", mode, phase, signal, took)
			if took > 3*time.Second {
				t.Error("the children had more than 3 s")
			}
		}
	}
}

// runTidily wants a run that leaves no process and no temporary folder. With so few descriptors
// to hand, leaking even one for each suite would fail.
func runTidily(t *testing.T, dir, home string, args ...string) ran {
	scratch := t.TempDir()
	cmd := command(t, time.Hour, dir, args...)
	cmd.Path, cmd.Args = "/bin/sh", append([]string{"sh", "-c", `ulimit -n 128 && exec "$@"`, "sh"}, cmd.Args...)
	cmd.Env = append(env.Environ(home), "TMPDIR="+scratch)
	done := finish(t, cmd)
	if left, _ := os.ReadDir(scratch); len(left) > 0 {
		t.Fatalf("left behind: %v", left)
	}
	environments, _ := filepath.Glob("/proc/[0-9]*/environ")
	for _, path := range environments {
		if data, _ := os.ReadFile(path); strings.Contains(string(data), scratch) {
			t.Fatalf("still running: %s", filepath.Dir(path))
		}
	}
	return done
}

func TestSoakAThousandSuites(t *testing.T) {
	dir := passingProject(t)
	for i := range 999 {
		env.Write(t, filepath.Join(dir, "tests", fmt.Sprintf("test_%d.gd", i)), passingSuite)
	}
	home := t.TempDir()
	runTidily(t, dir, home, "--strict", "--cached").wants(t, 0, "GREEN  1000 suites passed in")
	runTidily(t, dir, home, "--strict", "--cached").wants(t, 0, "; 1000 reused")
}

// everyKindOfSuite is a project with wiring to check, a smoke run, baselines, pins and a floor for coverage.
func everyKindOfSuite(t *testing.T) string {
	env.Godot(t)
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(env.Path("fixtures", "promises", "v2"))); err != nil {
		t.Fatal(err)
	}
	settings := filepath.Join(dir, "gdgate.toml")
	env.Write(t, settings, strings.ReplaceAll(readText(t, settings), "cache = false\n", ""))
	gdgate(t, dir, "kit", "install").wants(t, 0)
	return dir
}

// TestSoakTwoHundredRunsUnderLoad goes ten times through twenty runs, of which three must be red.
func TestSoakTwoHundredRunsUnderLoad(t *testing.T) {
	for range runtime.NumCPU() {
		hog := exec.CommandContext(t.Context(), "sh", "-c", "while :; do :; done")
		hog.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
		if err := hog.Start(); err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = hog.Wait() })
	}
	dir, home := everyKindOfSuite(t), t.TempDir()
	faults := map[int]struct{ file, sound, broken, says string }{
		4:  {"tests/test_plain.gd", "TEST: PASS", "TEST: FAIL", "fail-verdict"},
		9:  {"ui/menu.tscn", "Color(1, 0, 0", "Color(0, 1, 0", "picture-changed"},
		14: {"ui/menu.gd", "$Pinned", "$Lost", "wiring"},
	}
	for run := range 200 {
		mode := cmp.Or(map[int]string{0: "run", 19: "cover"}[run%20], "--cached")
		fault, planted := faults[run%20]
		path := filepath.Join(dir, cmp.Or(fault.file, []string{"tests/test_plain.gd", "gdgate.toml"}[run%2]))
		was := readText(t, path)
		if !planted {
			env.Write(t, path, was+"#\n")
			runTidily(t, dir, home, mode).wants(t, 0, "GREEN  4 suites passed")
			continue
		}
		env.Write(t, path, strings.Replace(was, fault.sound, fault.broken, 1))
		runTidily(t, dir, home, mode).wants(t, 1, fault.says)
		env.Write(t, path, was)
	}
}

func TestSoakRunsAtOnce(t *testing.T) {
	dir, home := everyKindOfSuite(t), t.TempDir()
	for round := range 2 {
		t.Run(fmt.Sprint(round), func(t *testing.T) {
			for i, mode := range []string{"--cached", "--cached", "cover", "approve"} {
				t.Run(fmt.Sprint(i), func(t *testing.T) {
					t.Parallel()
					runTidily(t, dir, home, mode).wants(t, 0, "\nGREEN")
				})
			}
		})
	}
}

func TestSoakRandomChanges(t *testing.T) {
	for seed := range uint64(3) {
		editAtRandom(t, 2+seed, 40)
	}
}

// TestSoakAFullDisk mounts a small file system in a namespace of its own.
func TestSoakAFullDisk(t *testing.T) {
	const script = `mount -t tmpfs -o size=256k none "$1" && cp -r "$2"/. "$1" && cd "$1" || exit 99
		"$3" pin >/dev/null || exit 98
		cp gdgate.lock "$2"/.lock
		cat /dev/zero >.filler 2>/dev/null
		TMPDIR=${TEMPORARY:-/tmp} "$3" $4; code=$?
		cmp gdgate.lock "$2"/.lock && diff -r tests "$2"/tests || exit 97
		exit $code`
	onFullDisk := func(args string, temporaryToo bool) ran {
		disk := t.TempDir()
		cmd := command(t, patience, "/")
		cmd.Path, _ = exec.LookPath("unshare")
		cmd.Args = []string{"unshare", "--map-root-user", "--mount", "sh", "-c", script, "sh", disk, passingProject(t, "-- game.gd --\nfunc play():\n\tpass\n"), program, args}
		if temporaryToo {
			cmd.Env = append(cmd.Env, "TEMPORARY="+disk)
		}
		return finish(t, cmd)
	}
	onFullDisk("run", false).wants(t, 0, "no space left")
	onFullDisk("--cached", false).wants(t, 0, "no space left")
	onFullDisk("cover --lcov out.info", false).wants(t, 2, "no space left")
	onFullDisk("pin", false).wants(t, 2, "cannot write gdgate.lock", "no space left")
	onFullDisk("--json out.json", false).wants(t, 2, "cannot write --json", "no space left")
	onFullDisk("run", true).wants(t, 2, "no space left")
}

// TestSoakBaselinesOnAFullDisk has a changed picture, which can neither pass nor replace half of its baseline.
func TestSoakBaselinesOnAFullDisk(t *testing.T) {
	const script = `mount -t tmpfs -o size=1m none "$1" && cp -r "$2"/. "$1" && cd "$1" || exit 99
		"$3" --cached >/dev/null || exit 98
		sed -i 's/Color(1, 0, 0/Color(0, 1, 0/' ui/menu.tscn
		cat /dev/zero >.filler 2>/dev/null
		"$3" --cached && exit 97
		"$3" approve || diff -r gdgate.baselines "$2"/gdgate.baselines || exit 96
		rm .filler
		"$3" approve && "$3" --cached`
	cmd := command(t, patience, "/")
	cmd.Path, _ = exec.LookPath("unshare")
	cmd.Args = []string{"unshare", "--map-root-user", "--mount", "sh", "-c", script, "sh", t.TempDir(), everyKindOfSuite(t), program}
	done := finish(t, cmd)
	done.wants(t, 0, "\nGREEN  4 suites passed")
	t.Log(done.output)
}
