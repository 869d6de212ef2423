package godot

import (
	"cmp"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"gdgate/internal/sys/proc"
	"gdgate/internal/test/standin"
)

// machine has stand-ins for engines: those in bin are on PATH, and two releases are installed.
func machine(t *testing.T) (find func(Search) string) {
	dir := t.TempDir()
	for name, version := range map[string]string{
		"flag": "4.1.stable", "variable": "4.2.stable", "configured": "4.3.stable", "other": "Python 3.12", "sandboxed": "4.4.stable.flathub",
		"bin/godot": "3.6.stable", "gdgate/engines/4.9/Godot": "4.9.stable", "gdgate/engines/4.10/Godot": "4.10.stable",
	} {
		if runtime.GOOS == "darwin" && strings.HasPrefix(name, "gdgate/") {
			name = "Library/Caches/" + name
		}
		standin.Script(t, filepath.Join(dir, name), "echo '"+version+"'\n")
	}
	for name, value := range map[string]string{
		"GODOT": "", "GODOT_BIN": "", "FLATPAK_ID": "", "HOME": dir, "USERPROFILE": dir, "XDG_CACHE_HOME": dir, "LOCALAPPDATA": dir, "PATH": dir + "/bin",
	} {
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

func TestEveryEngineKeepsItsFilesInThePrivateFolder(t *testing.T) {
	dir := t.TempDir()
	// Up to 3.5.1 the XDG variables come first on every system.
	user := map[string][]string{"linux": {"XDG_DATA_HOME"}, "darwin": {"XDG_DATA_HOME", "HOME"}, "windows": {"XDG_DATA_HOME", "APPDATA"}}[runtime.GOOS]
	editor := append([]string{"XDG_CONFIG_HOME", "XDG_CACHE_HOME"}, map[string][]string{"windows": {"LOCALAPPDATA"}}[runtime.GOOS]...)
	check := func(private func(string) ([]string, error), names []string) {
		environ, err := private(dir)
		for _, name := range names {
			if err != nil || !slices.ContainsFunc(environ, func(entry string) bool { return strings.HasPrefix(entry, name+"="+dir) }) {
				t.Errorf("%s is not private in %q (%v)", name, environ, err)
			}
		}
	}
	check(PrivateUserDir, user)
	check(PrivateEditorDirs, slices.Concat(user, editor))
}

func TestASuitesOwnRendererReplacesTheDefault(t *testing.T) {
	engine := Engine{Major: 4}
	if !slices.Contains(engine.Windowed("game"), "opengl3") || slices.Contains(engine.Windowed("game", "--rendering-driver", "vulkan"), "opengl3") {
		t.Error("OpenGL must be the default, and no more")
	}
}
