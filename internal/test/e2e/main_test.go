// Package e2e tests the built program as a user runs it, on the real engines.
package e2e

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	_ "gdgate/internal/cli" // so that a change to the program makes cached results stale
	"gdgate/internal/test/env"
)

// program is the path of the built gdgate. The race detector makes each start of it several times
// as costly, so only racingProgram has that.
var program string

// racingProgram is for tests in which much goes on at once. It has the race detector if the tests do.
func racingProgram(t testing.TB) string {
	t.Helper()
	path, err := buildRacing()
	if err != nil {
		t.Fatal(err)
	}
	return path
}

var buildRacing = sync.OnceValues(func() (string, error) {
	if !env.Racing() {
		return program, nil
	}
	path, output, err := env.Build(filepath.Join(filepath.Dir(program), "racing"), "-race")
	if err != nil {
		return "", fmt.Errorf("cannot build gdgate: %w\n%s", err, output)
	}
	return path, nil
})

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "gdgate-e2e-")
	var output []byte
	if err == nil {
		program, output, err = env.Build(dir)
	}
	if err != nil {
		fmt.Printf("cannot build gdgate: %v\n%s", err, output)
		os.Exit(1)
	}
	code := m.Run()
	_ = os.RemoveAll(dir)
	os.Exit(code)
}

// ran is a finished call of gdgate.
type ran struct {
	code   int
	output string
}

// command prepares a call in dir, which is ended if it takes longer than limit.
func command(t testing.TB, limit time.Duration, dir string, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(t.Context(), limit)
	t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	cmd.Dir, cmd.Env, cmd.WaitDelay = dir, env.Environ(t.TempDir()), 5*time.Second
	return cmd
}

func finish(t testing.TB, cmd *exec.Cmd) ran {
	t.Helper()
	var output bytes.Buffer
	cmd.Stdout, cmd.Stderr = &output, &output
	if err := cmd.Run(); cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return ran{cmd.ProcessState.ExitCode(), output.String()}
}

func gdgate(t testing.TB, dir string, args ...string) ran {
	t.Helper()
	return finish(t, command(t, patience, dir, args...))
}

// wants fails the test unless the call had this exit code and said each of the texts.
func (r ran) wants(t testing.TB, code int, texts ...string) {
	t.Helper()
	if r.code != code {
		t.Fatalf("exit code %d, want %d\n%s", r.code, code, r.output)
	}
	for _, text := range texts {
		if !strings.Contains(r.output, text) {
			t.Fatalf("output lacks %q\n%s", text, r.output)
		}
	}
}

// patience is for calls whose time is not what is being tested.
const patience = 5 * time.Minute

func await(t testing.TB, limit time.Duration, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(limit); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("waited %v for %s", limit, what)
		}
	}
}

// passingProject is a Godot 4 project with one passing suite, and the files of the archives.
func passingProject(t testing.TB, archives ...string) string {
	env.Godot(t)
	return env.Project(t, "-- project.godot --\n"+projectFile+"-- tests/test_ok.gd --\n"+passingSuite+strings.Join(archives, ""))
}
