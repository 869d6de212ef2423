//go:build unix

package godot

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gdgate/internal/sys/proc"
	"gdgate/internal/test/env"
)

// machine has stand-ins for engines: those in bin are on PATH, and two releases are installed.
func machine(t *testing.T) (find func(Search) string) {
	dir := t.TempDir()
	for name, version := range map[string]string{
		"flag": "4.1.stable", "variable": "4.2.stable", "configured": "4.3.stable", "other": "Python 3.12", "sandboxed": "4.4.stable.flathub",
		"bin/godot": "3.6.stable", "gdgate/engines/4.9/Godot": "4.9.stable", "gdgate/engines/4.10/Godot": "4.10.stable",
	} {
		for _, cache := range []string{"", "Library/Caches"} {
			env.Write(t, filepath.Join(dir, cache, name), "#!/bin/sh\necho '"+version+"'\n")
		}
	}
	for name, value := range map[string]string{"GODOT": "", "GODOT_BIN": "", "FLATPAK_ID": "", "HOME": dir, "XDG_CACHE_HOME": dir, "PATH": dir + "/bin"} {
		t.Setenv(name, value)
	}
	supervisor, err := proc.NewSupervisor()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(supervisor.Close)
	return func(search Search) string {
		search.From = dir
		engine, err := Find(t.Context(), supervisor, search)
		return cmp.Or(engine.Version, fmt.Sprint(err))
	}
}

func TestTheFirstNamedEngineIsUsedOrRefused(t *testing.T) {
	find := machine(t)
	for _, c := range []struct {
		search         Search
		variable, want string
	}{
		{Search{Flag: "flag", Configured: "configured"}, "variable", "4.1.stable"},
		{Search{Configured: "configured"}, "variable", "4.2.stable"},
		{Search{Configured: "~/configured"}, "", "4.3.stable"},
		{Search{}, "", "3.6.stable"},
		{Search{Major: 4}, "", "4.10.stable"},
		{Search{Flag: "gone"}, "variable", "is not there"},
		{Search{Flag: "flag", Major: 3}, "", "is for Godot 3"},
		{Search{Flag: "other"}, "", "--version"},
		{Search{Flag: "sandboxed"}, "", "Flatpak"},
	} {
		t.Setenv("GODOT", c.variable)
		if got := find(c.search); !strings.Contains(got, c.want) {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func TestASuiteSeesNeitherTheCommitNorTheDisplay(t *testing.T) {
	t.Setenv("GIT_DIR", "x")
	t.Setenv("DISPLAY", "x")
	for major, seesDisplay := range map[int]bool{3: true, 4: false} {
		environ := Engine{Major: major}.HeadlessEnviron()
		if slices.Contains(environ, "GIT_DIR=x") || slices.Contains(environ, "DISPLAY=x") != seesDisplay {
			t.Errorf("Godot %d: wrong about GIT_DIR or DISPLAY", major)
		}
	}
}

func TestASuitesOwnRendererReplacesTheDefault(t *testing.T) {
	engine := Engine{Major: 4}
	if !slices.Contains(engine.Windowed("game"), "opengl3") || slices.Contains(engine.Windowed("game", "--rendering-driver", "vulkan"), "opengl3") {
		t.Error("OpenGL must be the default, and no more")
	}
}
