// Package standin makes programs for tests that start on every system, where a shell script would not.
// Each is a copy of the running tests, which a file beside it tells what to be.
package standin

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"syscall"
	"testing"

	"gdgate/internal/test/env"
)

// part is one of roles, and what that needs to know.
type part struct {
	Role string
	Args []string
}

var roles = map[string]func(args []string) (exitCode int){"alias": alias, "console": console, "record": record, "replay": replay, "sleep": sleep}

const partSuffix = ".part"

func init() {
	self, _ := os.Executable()
	var p part
	if data, _ := os.ReadFile(self + partSuffix); json.Unmarshal(data, &p) == nil {
		syscall.Exit(roles[p.Role](p.Args))
	}
}

// cast writes the program at path, with the ending that the system needs, and returns its whole path.
func cast(t testing.TB, path, role string, args ...string) string {
	t.Helper()
	path = env.Executable(path)
	data, _ := json.Marshal(part{role, args})
	env.Write(t, path+partSuffix, string(data))
	// Windows would not delete a hard link to a program that is running.
	self, _ := os.Executable()
	program, err := os.ReadFile(self)
	if err == nil {
		// A child that another test forks meanwhile would hold the file open, and so keep it from starting.
		syscall.ForkLock.RLock()
		err = os.WriteFile(path, program, 0o755)
		syscall.ForkLock.RUnlock()
	}
	if err != nil {
		t.Fatal(err)
	}
	return path
}

// Script writes a program that runs a shell script, and returns its path.
func Script(t testing.TB, path, source string) string {
	t.Helper()
	if runtime.GOOS != "windows" {
		env.Write(t, path, "#!/bin/sh\n"+source)
		return path
	}
	sh, err := exec.LookPath("sh")
	if err != nil {
		t.Fatal(err)
	}
	env.Write(t, path+".sh", source)
	return cast(t, path, "alias", sh, path+".sh")
}

func alias(words []string) int {
	cmd := exec.Command(words[0], slices.Concat(words[1:], os.Args[1:])...)
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	return run(cmd)
}

func run(cmd *exec.Cmd) int {
	if err := cmd.Run(); cmd.ProcessState == nil {
		must(err)
	}
	return cmd.ProcessState.ExitCode()
}

// must ends a stand-in in a way that no test takes for the real program's.
func must(err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, "SCRIPT ERROR: stand-in:", err)
		syscall.Exit(99)
	}
}
