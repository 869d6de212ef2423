package e2e

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"gdgate/internal/sys/confine"
	"gdgate/internal/test/env"
)

func TestScripts(t *testing.T) {
	t.Parallel()
	runScripts(t, env.Path("fixtures", "scripts"), replayingGodot(t), env.Godot3(t))
}

func TestScriptsWithNoEngine(t *testing.T) {
	t.Parallel()
	runScripts(t, env.Path("fixtures", "scripts", "no-engine"), "no-such-engine", "no-such-engine")
}

// runScripts gives the scripts in dir these commands, besides testscript's own:
//
//	exits CODE PROGRAM ARGS...   run a program, which must exit with exactly that code
//	godot4 [DIR]                 write a project.godot and a passing tests/test_ok.gd
//	replace FILE OLD NEW         edit a file
//	racing                       from here on, gdgate has the race detector if the tests do
//
// The condition [links] holds where symbolic links can be made, [confines] where writes can be confined, and [loopback]
// where a confined game has a network of its own.
func runScripts(t *testing.T, dir, godot, godot3 string) {
	racing := func(ts *testscript.TestScript, _ bool, _ []string) {
		path, err := buildRacing()
		ts.Check(err)
		ts.Setenv("PATH", filepath.Dir(path)+string(os.PathListSeparator)+ts.Getenv("PATH"))
	}
	testscript.Run(t, testscript.Params{
		Dir: dir, RequireExplicitExec: true, RequireUniqueNames: true,
		Setup: func(environ *testscript.Env) error {
			home := filepath.Join(environ.WorkDir, ".home")
			environ.Vars = append(environ.Vars,
				"GODOT="+godot, "GODOT3="+godot3, "HOME="+home, "LOCALAPPDATA="+home, "GORACE=atexit_sleep_ms=0", "FIXTURES="+env.Path("fixtures"),
				"PATH="+filepath.Dir(program)+string(os.PathListSeparator)+os.Getenv("PATH"), "PATH_WITHOUT_GDGATE="+pathWithoutGdgate(),
				"GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com", "GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.com")
			if godot == launcherPath() {
				environ.Setenv("GLIBC_TUNABLES", os.Getenv("GLIBC_TUNABLES"))
				env.ShareClasses(filepath.Join(home, ".cache"))
				recordControls(environ.WorkDir)
			}
			return os.MkdirAll(home, 0o755)
		},
		Condition: func(name string) (bool, error) {
			switch name {
			case "links":
				return env.CanSymlink(t), nil
			case "confines":
				return confine.Detect().Files, nil
			case "loopback":
				return confine.Detect().Loopback, nil
			}
			return false, errors.New("unknown condition")
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "godot4": godot4, "replace": replace, "racing": racing},
	})
}

// pathWithoutGdgate leaves out any that the developer has installed.
func pathWithoutGdgate() string {
	return strings.Join(slices.DeleteFunc(filepath.SplitList(os.Getenv("PATH")), func(dir string) bool {
		_, err := os.Stat(filepath.Join(dir, env.Executable("gdgate")))
		return err == nil
	}), string(os.PathListSeparator))
}

func exits(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: exits CODE PROGRAM ARGS...")
	}
	code, err := 0, ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

const (
	projectFile  = "config_version=5\n"
	passingSuite = "extends SceneTree\n\n\nfunc _initialize():\n\tprint(\"OK TEST: PASS\")\n\tquit()\n"
)

func godot4(ts *testscript.TestScript, _ bool, args []string) {
	dir := ts.MkAbs(filepath.Join(args...))
	ts.Check(os.MkdirAll(filepath.Join(dir, "tests"), 0o755))
	ts.Check(os.WriteFile(filepath.Join(dir, "project.godot"), []byte(projectFile), 0o644))
	ts.Check(os.WriteFile(filepath.Join(dir, "tests", "test_ok.gd"), []byte(passingSuite), 0o644))
}

func replace(ts *testscript.TestScript, _ bool, args []string) {
	if len(args) != 3 || !strings.Contains(ts.ReadFile(args[0]), args[1]) {
		ts.Fatalf("usage: replace FILE OLD NEW, where FILE contains OLD")
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.ReplaceAll(ts.ReadFile(args[0]), args[1], args[2])), 0o644))
}
