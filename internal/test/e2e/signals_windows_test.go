package e2e

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/windows"

	"gdgate/internal/test/env"
)

// With $HANG_AS, the tests are a suite that hangs with a child and writes down both process ids; or that child;
// or a user, who starts the command line and presses Ctrl-C once the suite hangs.
func init() {
	role := os.Getenv("HANG_AS")
	if role == "" {
		return
	}
	signal.Notify(make(chan os.Signal, 1), os.Interrupt)
	switch role {
	case "user":
		// A CI service may have turned Ctrl-C off for all its descendants.
		_, _, _ = windows.NewLazySystemDLL("kernel32.dll").NewProc("SetConsoleCtrlHandler").Call(0, 0)
		cmd := exec.Command(os.Args[1], os.Args[2:]...)
		cmd.Env, cmd.Stdout, cmd.Stderr = append(os.Environ(), "HANG_AS="), os.Stdout, os.Stderr
		go func() {
			for !suiteHangs(".") {
				time.Sleep(20 * time.Millisecond)
			}
			_ = windows.GenerateConsoleCtrlEvent(windows.CTRL_C_EVENT, 0)
		}()
		_ = cmd.Run()
		syscall.Exit(cmd.ProcessState.ExitCode())
	case "suite":
		child := exec.Command(os.Args[0])
		child.Env, child.SysProcAttr = append(os.Environ(), "HANG_AS=child"), &syscall.SysProcAttr{CreationFlags: windows.DETACHED_PROCESS}
		_ = child.Start()
		_ = os.WriteFile("pids", fmt.Appendln(nil, os.Getpid(), child.Process.Pid), 0o644)
	}
	time.Sleep(patience)
	syscall.Exit(0)
}

func suiteHangs(dir string) bool {
	pids, _ := os.ReadFile(filepath.Join(dir, "pids"))
	return bytes.HasSuffix(pids, []byte("\n"))
}

// hung is a run, in a console of its own, whose suite is standing still.
type hung struct {
	cmd          *exec.Cmd
	output       bytes.Buffer
	dir, scratch string
}

// hang is not for parallel tests, which might take each other's suites for their own.
func hang(t *testing.T, interrupted bool, args ...string) *hung {
	self, _ := os.Executable()
	h := &hung{dir: env.Project(t, fmt.Sprintf("-- gdgate.toml --\n[[suite]]\ncommand = [%q]\nenv = { HANG_AS = 'suite' }\n", self)), scratch: t.TempDir()}
	h.cmd = command(t, patience, h.dir, args...)
	if interrupted {
		h.cmd.Path, h.cmd.Args, h.cmd.Env = self, append([]string{self}, h.cmd.Args...), append(h.cmd.Env, "HANG_AS=user")
	}
	h.cmd.Env, h.cmd.Stdout, h.cmd.Stderr = append(h.cmd.Env, "TMP="+h.scratch), &h.output, &h.output
	h.cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NO_WINDOW}
	if err := h.cmd.Start(); err != nil {
		t.Fatal(err)
	}
	await(t, patience, "the suite to begin", func() bool { return suiteHangs(h.dir) })
	return h
}

func (h *hung) end() ran {
	_ = h.cmd.Wait()
	return ran{h.cmd.ProcessState.ExitCode(), h.output.String()}
}

// isClean reports whether every child has ended and the temporary folder is gone.
func (h *hung) isClean(t *testing.T) bool {
	left, _ := os.ReadDir(h.scratch)
	for word := range strings.FieldsSeq(readText(t, filepath.Join(h.dir, "pids"))) {
		if pid, _ := strconv.Atoi(word); isSuite(uint32(pid)) {
			return false
		}
	}
	return len(left) == 0
}

// isSuite goes by the program too, since Windows soon gives an id to another process.
func isSuite(pid uint32) bool {
	process, err := windows.OpenProcess(windows.SYNCHRONIZE|windows.PROCESS_QUERY_LIMITED_INFORMATION, false, pid)
	if err != nil {
		return false
	}
	defer func() { _ = windows.CloseHandle(process) }()
	name, size := make([]uint16, windows.MAX_LONG_PATH), uint32(windows.MAX_LONG_PATH)
	_ = windows.QueryFullProcessImageName(process, 0, &name[0], &size)
	state, _ := windows.WaitForSingleObject(process, 0)
	return state != windows.WAIT_OBJECT_0 && filepath.Base(windows.UTF16ToString(name)) == filepath.Base(os.Args[0])
}

func TestCtrlCEndsTheRun(t *testing.T) {
	h := hang(t, true)
	h.end().wants(t, 130, "\nINTERRUPTED")
	if !h.isClean(t) {
		t.Error("a child or the temporary folder outlives gdgate")
	}
}

func TestATimeOutEndsTheTree(t *testing.T) {
	h := hang(t, false, "--timeout", "5s")
	h.end().wants(t, 1, "timeout")
	if !h.isClean(t) {
		t.Error("a child or the temporary folder outlives gdgate")
	}
}

func TestKillingGdgateLeavesNothingRunning(t *testing.T) {
	h := hang(t, false)
	if h.isClean(t) {
		t.Error("a running suite is not seen")
	}
	if err := h.cmd.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	h.end()
	await(t, time.Minute, "the children and the temporary folder to go", func() bool { return h.isClean(t) })
	gdgate(t, h.dir, "controls").wants(t, 0, "gdgate tested itself")
}
