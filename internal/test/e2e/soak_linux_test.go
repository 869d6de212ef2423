//go:build soak

package e2e

import (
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
		for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM} {
			took := interrupt(t, phase, signal)
			t.Logf("%s, %v: %v", phase, signal, took)
			if took > 3*time.Second {
				t.Error("the children had more than 3 s")
			}
		}
	}
}

// runTidily wants a green that leaves no process and no temporary folder. With so few descriptors
// to hand, leaking even one for each suite would fail.
func runTidily(t *testing.T, dir, says string) {
	scratch := t.TempDir()
	cmd := command(t, time.Hour, dir, "--strict")
	cmd.Path, cmd.Args = "/bin/sh", append([]string{"sh", "-c", `ulimit -n 128 && exec "$@"`, "sh"}, cmd.Args...)
	cmd.Env = append(cmd.Env, "TMPDIR="+scratch)
	finish(t, cmd).wants(t, 0, says)
	if left, _ := os.ReadDir(scratch); len(left) > 0 {
		t.Fatalf("left behind: %v", left)
	}
	environments, _ := filepath.Glob("/proc/[0-9]*/environ")
	for _, path := range environments {
		if data, _ := os.ReadFile(path); strings.Contains(string(data), scratch) {
			t.Fatalf("still running: %s", filepath.Dir(path))
		}
	}
}

func TestSoakAThousandSuites(t *testing.T) {
	dir := passingProject(t)
	for i := range 999 {
		env.Write(t, filepath.Join(dir, "tests", fmt.Sprintf("test_%d.gd", i)), passingSuite)
	}
	runTidily(t, dir, "GREEN  1000 suites passed")
}

func TestSoakTwoHundredRunsUnderLoad(t *testing.T) {
	for range runtime.NumCPU() {
		hog := exec.CommandContext(t.Context(), "sh", "-c", "while :; do :; done")
		hog.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
		if err := hog.Start(); err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = hog.Wait() })
	}
	dir := passingProject(t)
	for range 200 {
		runTidily(t, dir, "GREEN  1 suite passed")
	}
}

// TestSoakAFullDisk mounts a small file system in a namespace of its own.
func TestSoakAFullDisk(t *testing.T) {
	const script = `mount -t tmpfs -o size=256k none "$1" && cp -r "$2"/. "$1" && cd "$1" || exit 99
		"$3" pin >/dev/null || exit 98
		cat /dev/zero >.filler 2>/dev/null
		cp gdgate.lock "$2"/.lock
		TMPDIR=${TEMPORARY:-/tmp} "$3" $4; code=$?
		cmp gdgate.lock "$2"/.lock && diff -r tests "$2"/tests || exit 97
		exit $code`
	onFullDisk := func(args string, temporaryToo bool) ran {
		disk := t.TempDir()
		cmd := command(t, patience, "/")
		cmd.Path, _ = exec.LookPath("unshare")
		cmd.Args = []string{"unshare", "--map-root-user", "--mount", "sh", "-c", script, "sh", disk, passingProject(t), program, args}
		if temporaryToo {
			cmd.Env = append(cmd.Env, "TEMPORARY="+disk)
		}
		return finish(t, cmd)
	}
	onFullDisk("run", false).wants(t, 0, "no space left")
	onFullDisk("pin", false).wants(t, 2, "cannot write gdgate.lock", "no space left")
	onFullDisk("--json out.json", false).wants(t, 2, "cannot write --json", "no space left")
	onFullDisk("run", true).wants(t, 2, "no space left")
}
