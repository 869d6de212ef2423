// Package env gives tests the real engines, the built program and small projects.
package env

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

// Godot returns the Godot 4 named by $GODOT. Without one the test fails; only -short skips it.
func Godot(t testing.TB) string { return engine(t, "GODOT") }

// Godot3 returns the Godot 3 named by $GODOT3.
func Godot3(t testing.TB) string { return engine(t, "GODOT3") }

func engine(t testing.TB, variable string) string {
	t.Helper()
	Slow(t, "it needs the engine")
	path, err := exec.LookPath(os.Getenv(variable))
	if err != nil {
		t.Fatalf("$%s names no engine; run the tests with scripts/test, or with -short", variable)
	}
	return path
}

// Tool returns the path of a program other than git and sh, which are all that -short may need.
func Tool(t testing.TB, name string) string {
	t.Helper()
	Slow(t, "it needs "+name)
	path, err := exec.LookPath(name)
	if err != nil {
		t.Fatalf("%v; run the tests with scripts/test, or with -short", err)
	}
	return path
}

// Slow keeps a test out of -short.
func Slow(t testing.TB, why string) {
	t.Helper()
	if testing.Short() {
		t.Skip(why)
	}
}

// repository is found from the package's folder, before any test leaves that. A build with -trimpath knows no source path.
var repository = func() string {
	dir, _ := os.Getwd()
	for dir != filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			break
		}
		dir = filepath.Dir(dir)
	}
	return dir
}()

// Path returns a path within the repository.
func Path(parts ...string) string { return filepath.Join(append([]string{repository}, parts...)...) }

// Environ is the environment of a user who is not in CI, and whose own folders lie under home.
func Environ(home string) []string {
	env := slices.DeleteFunc(os.Environ(), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return name == "CI" || name == "GODOT_BIN" || name == "JENKINS_URL" || strings.HasPrefix(name, "GITHUB_") ||
			strings.HasPrefix(name, "GIT_") || strings.HasPrefix(name, "GDGATE_") || strings.Contains(name, "COLOR")
	})
	for _, kind := range []string{"DATA", "CONFIG", "CACHE"} {
		env = append(env, "XDG_"+kind+"_HOME="+filepath.Join(home, kind))
	}
	ShareClasses(filepath.Join(home, "CACHE"))
	env = append(env, "APPDATA="+filepath.Join(home, "DATA"), "LOCALAPPDATA="+filepath.Join(home, "CACHE"))
	// The race detector otherwise sleeps for a second at every exit.
	return append(env, "GORACE=atexit_sleep_ms=0")
}

// ShareClasses lets a private cache folder have the tables of classes that other tests have read, which saves two engine starts.
// A recording for Windows must hold those starts.
func ShareClasses(cache string) {
	shared, err := os.UserCacheDir()
	if err != nil || runtime.GOOS != "linux" || os.Getenv("ENGINE_TAPES") != "" {
		return
	}
	shared = filepath.Join(shared, "gdgate", "classes")
	if os.MkdirAll(shared, 0o755) == nil && os.MkdirAll(filepath.Join(cache, "gdgate"), 0o755) == nil {
		_ = os.Symlink(shared, filepath.Join(cache, "gdgate", "classes")) // without it, the test reads its own
	}
}

// Project writes the files of a txtar archive into a new folder.
func Project(t testing.TB, archive string) string {
	t.Helper()
	dir := t.TempDir()
	for _, file := range txtar.Parse([]byte(archive)).Files {
		Write(t, filepath.Join(dir, file.Name), string(file.Data))
	}
	return dir
}

// Write writes one file and its folders. A file that starts with #! can be run.
func Write(t testing.TB, path, text string) {
	t.Helper()
	mode := os.FileMode(0o644)
	if strings.HasPrefix(text, "#!") {
		mode = 0o755
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), mode); err != nil {
		t.Fatal(err)
	}
}
