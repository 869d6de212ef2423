package e2e

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"gdgate/internal/test/env"
)

// hangingLauncher stands still in the phase whose command line holds $HANG_IN. It leaves a child in a
// session of its own whose parent is gone.
const hangingLauncher = `#!/bin/sh
case "$*" in *"$HANG_IN"*)
	trap '' TERM INT
	(setsid sleep 600 &)
	exec sleep 600 ;;
esac
exec "$GODOT" "$@"
`

// phases maps each phase to a part of the engine's command line that only it has.
var phases = map[string]string{"engine search": "--version", "import": "--import", "controls": "bad_exit.gd", "type-check": "loader.gd", "suites": "test_ok.gd"}

// hung is a run that is standing still in one phase.
type hung struct {
	cmd          *exec.Cmd
	output       bytes.Buffer
	dir, scratch string
	// pids is a file in which children may write their ids. One that is confined cannot, and is known by having that path in $PIDS.
	pids string
	seen []string
}

func hangIn(t *testing.T, phase string, args ...string) *hung {
	outside := t.TempDir()
	h := &hung{dir: passingProject(t, "-- game.gd --\nfunc play():\n\tpass\n"), scratch: t.TempDir(), pids: filepath.Join(outside, "pids")}
	if phase == "import" {
		env.Write(t, filepath.Join(h.dir, "tone.svg"), "")
	}
	env.Write(t, filepath.Join(outside, "launcher"), hangingLauncher)
	h.cmd = replaying(t, h.dir, append(args, "--godot", filepath.Join(outside, "launcher"), "--json", filepath.Join(outside, "report.json"))...)
	h.cmd.Path = racingProgram(t)
	h.cmd.Env = append(h.cmd.Env, "HANG_IN="+phases[phase], "PIDS="+h.pids, "TMPDIR="+h.scratch)
	h.cmd.Stdout, h.cmd.Stderr = &h.output, &h.output
	if err := h.cmd.Start(); err != nil {
		t.Fatal(err)
	}
	await(t, patience, "the phase to begin", func() bool { return len(h.children()) >= 2 })
	return h
}

func (h *hung) children() []string {
	data, _ := os.ReadFile(h.pids)
	h.seen = append(h.seen, strings.Fields(string(data))...)
	processes, _ := filepath.Glob("/proc/[0-9]*")
	for _, process := range processes {
		if name, _ := os.ReadFile(process + "/comm"); string(name) != "sleep\n" {
			continue
		}
		if variables, _ := os.ReadFile(process + "/environ"); bytes.Contains(variables, []byte("PIDS="+h.pids+"\x00")) {
			h.seen = append(h.seen, filepath.Base(process))
		}
	}
	h.seen = slices.Compact(slices.Sorted(slices.Values(h.seen)))
	return h.seen
}

// isClean reports whether every child has ended and the temporary folder is gone.
func (h *hung) isClean() bool {
	for _, pid := range h.children() {
		if stat, err := os.ReadFile("/proc/" + pid + "/stat"); err == nil && !strings.Contains(string(stat), ") Z ") {
			return false
		}
	}
	left, _ := os.ReadDir(h.scratch)
	return len(left) == 0
}

func (h *hung) end(t *testing.T, signal syscall.Signal) ran {
	if err := h.cmd.Process.Signal(signal); err != nil {
		t.Fatal(err)
	}
	_ = h.cmd.Wait()
	return ran{h.cmd.ProcessState.ExitCode(), h.output.String()}
}

// interrupt returns how long gdgate took to end.
func interrupt(t *testing.T, phase string, signal syscall.Signal, args ...string) time.Duration {
	h := hangIn(t, phase, args...)
	began := time.Now()
	h.end(t, signal).wants(t, 128+int(signal), "\nINTERRUPTED")
	took := time.Since(began)
	if !h.isClean() {
		t.Errorf("children %v or a temporary folder outlive gdgate", h.children())
	}
	if report, _ := os.ReadFile(filepath.Join(filepath.Dir(h.pids), "report.json")); !bytes.Contains(report, []byte(`"result": "interrupted"`)) {
		t.Errorf("the report is %s", report)
	}
	return took
}

func TestASignalEndsEveryPhase(t *testing.T) {
	t.Parallel()
	for phase := range phases {
		t.Run(phase, func(t *testing.T) { interrupt(t, phase, syscall.SIGINT) })
	}
	t.Run("terminated", func(t *testing.T) { interrupt(t, "suites", syscall.SIGTERM) })
	t.Run("watched", func(t *testing.T) { interrupt(t, "suites", syscall.SIGINT, "--cached") })
}

func TestKillingGdgateLeavesNothingRunning(t *testing.T) {
	t.Parallel()
	h := hangIn(t, "suites")
	h.end(t, syscall.SIGKILL)
	await(t, time.Minute, "the children to end", h.isClean)
	gdgate(t, h.dir).wants(t, 0)
}

func TestATimeOutEndsTheTreeAndNothingElse(t *testing.T) {
	t.Parallel()
	env.Tool(t, "setsid")
	bystander := exec.CommandContext(t.Context(), "sleep", "600")
	bystander.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := bystander.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = bystander.Wait() })
	// This child also drops the mark in its environment.
	h := &hung{dir: env.Project(t, `-- gdgate.toml --
[[suite]]
command = "sh suite.sh"
-- suite.sh --
(env -i setsid sleep 600 & echo $! >pids)
echo $$ >>pids
exec sleep 600
`), scratch: t.TempDir()}
	h.pids = filepath.Join(h.dir, "pids")
	gdgate(t, h.dir, "--timeout", "2s").wants(t, 1, "timeout")
	if len(h.children()) != 2 || !h.isClean() {
		t.Errorf("children %v outlive gdgate", h.children())
	}
	if stat, _ := os.ReadFile("/proc/" + strconv.Itoa(bystander.Process.Pid) + "/stat"); bytes.Contains(stat, []byte(") Z ")) {
		t.Error("a process that was not gdgate's was ended")
	}
}
