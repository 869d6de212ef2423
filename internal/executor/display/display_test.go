//go:build linux

package display

import (
	"net"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"gdgate/internal/sys/proc"
	"gdgate/internal/test/env"
)

func newDisplay(t *testing.T) *Display {
	t.Setenv("DISPLAY", "")
	t.Setenv("WAYLAND_DISPLAY", "")
	supervisor, err := proc.NewSupervisor()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(supervisor.Close)
	d := New(t.Context(), supervisor)
	t.Cleanup(d.Close)
	return d
}

func TestOneServerServesEverySuiteAndEndsWithTheRun(t *testing.T) {
	env.Tool(t, "Xvfb")
	d := newDisplay(t)
	envs := make([][]string, 4)
	var asking sync.WaitGroup
	for i := range envs {
		asking.Go(func() {
			var err error
			if envs[i], err = d.Environ(); err != nil {
				t.Error(err)
			}
		})
	}
	asking.Wait()
	if envs = slices.CompactFunc(envs, slices.Equal); len(envs) != 1 || t.Failed() {
		t.Fatalf("suites were given %q", envs)
	}
	path := socket(strings.TrimPrefix(envs[0][0], "DISPLAY=:"))
	client, err := net.Dial("unix", path)
	if err != nil {
		t.Fatalf("the server takes no clients: %v", err)
	}
	defer client.Close()

	d.Close()
	if _, err := client.Read(make([]byte, 1)); err == nil {
		t.Error("the server still answers")
	}
	if _, err := os.Lstat(path); err == nil {
		t.Errorf("%s is left behind", path)
	}
}

func TestNothingStartsUnlessItIsNeeded(t *testing.T) {
	d := newDisplay(t)
	t.Setenv("PATH", t.TempDir())
	if _, err := d.Environ(); err == nil || !strings.Contains(err.Error(), "install xvfb") {
		t.Errorf("with no Xvfb: %v", err)
	}
	t.Setenv("WAYLAND_DISPLAY", "given")
	if env, err := d.Environ(); env != nil || err != nil {
		t.Errorf("with a display: %q, %v", env, err)
	}
}
