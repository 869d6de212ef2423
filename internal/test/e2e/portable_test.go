package e2e

import (
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"gdgate/internal/test/env"
	"gdgate/internal/test/gittest"
	"gdgate/internal/test/standin"
)

// The tests whose names start with TestPortable need an engine, and no shell script round it. So they run on
// every system: on the real engine, or under Wine on a recording of it.

// portableGame lies in a folder with spaces and an accent, and has the line ends of Windows.
func portableGame(t *testing.T, archive string) (dir, engine string) {
	t.Parallel()
	engine, dir = standin.Engine(t), filepath.Join(t.TempDir(), "My Gâme (2)")
	for _, file := range txtar.Parse([]byte("-- project.godot --\n" + projectFile + archive)).Files {
		env.Write(t, filepath.Join(dir, file.Name), strings.ReplaceAll(string(file.Data), "\n", "\r\n"))
	}
	return dir, engine
}

func suiteThat(statement string) string {
	return strings.Replace(passingSuite, "\tprint", "\t"+statement+"\n\tprint", 1)
}

func TestPortableSuitesAreJudged(t *testing.T) {
	dir, engine := portableGame(t, "-- tests/deep down/test_ok.gd --\n"+passingSuite+
		"-- tests/test_unwinds.gd --\n"+suiteThat("unwind([])")+"\n\nfunc unwind(none):\n\tprint(none[1])\n"+
		"-- tests/test_leaks.gd --\n"+suiteThat(`OS.create_process("sleep", ["600"])`))
	// A child that holds the run up would make it a time-out.
	got := gdgate(t, dir, "--godot", engine, "--timeout", "1m", "--junit", filepath.Join("out", "junit.xml"))
	got.wants(t, 1,
		"pass  tests/deep down/test_ok.gd", "tests/test_unwinds.gd:11: script-error", "11 |     print(none[1])\n",
		"log: .gdgate/logs/test_unwinds.log", "pass  tests/test_leaks.gd", "RED  1 of 3 suites failed")
	if runtime.GOOS != "darwin" { // which hides the mark in the environment of its own programs
		got.wants(t, 1, "warning: leak: child processes")
	}
	if report := readText(t, filepath.Join(dir, "out", "junit.xml")); strings.Contains(report, `tests\`) || strings.Contains(report, "&#xD;") {
		t.Errorf("the report has backslashes or carriage returns:\n%s", report)
	}
}

func TestPortableAlertsWaitForNobody(t *testing.T) {
	dir, engine := portableGame(t, "-- tests/test_alerts.gd --\n"+suiteThat(`OS.alert("saved")`))
	// There the engine may wait until the time-out, which must then name the call.
	if runtime.GOOS == "darwin" {
		if got := gdgate(t, dir, "--godot", engine, "--timeout", "15s"); got.code != 0 {
			got.wants(t, 1, "may be OS.alert at tests/test_alerts.gd:")
		}
		return
	}
	gdgate(t, t.TempDir(), "-C", dir, "--godot", engine, "--timeout", "1m", filepath.Join(dir, "tests", "test_alerts.gd")).wants(t, 0, "GREEN  1 suite")
}

func TestPortableImportAndTypeCheck(t *testing.T) {
	// Only the engine can list the uid of a film, so that takes an import.
	dir, engine := portableGame(t, "-- film.ogv.uid --\nuid://film\n-- rules/board.gd --\nclass_name Board\nextends RefCounted\n"+
		"-- ui/hud.gd --\nextends Node\n\nvar lives: int = Board.new()\n")
	gdgate(t, filepath.Join(dir, "rules"), "check", "--godot", engine).wants(t, 1, "../ui/hud.gd:3:", ": compile-error: ", "Board", "with 1 finding")
}

func TestPortableHookJudgesWhatIsStaged(t *testing.T) {
	dir, engine := portableGame(t, "-- tests/test_ok.gd --\n"+passingSuite)
	gitIn(t, dir, "init").wants(t, 0)
	gitIn(t, dir, "add", ".").wants(t, 0)
	gdgate(t, dir, "hook", "install", "--godot", engine).wants(t, 0, "installed")
	env.Write(t, filepath.Join(dir, "tests", "test_fails.gd"), strings.Replace(passingSuite, "PASS", "FAIL", 1))
	gitIn(t, dir, "commit", "-m", "sound").wants(t, 0, "GREEN  1 suite")
	gitIn(t, dir, "add", ".").wants(t, 0)
	gitIn(t, dir, "commit", "-m", "broken").wants(t, 1, "FAIL  tests/test_fails.gd")
}

func gitIn(t *testing.T, dir string, args ...string) ran {
	cmd := exec.Command("git", args...)
	cmd.Dir, cmd.Env = dir, append(env.Environ(t.TempDir()), gittest.Env()...)
	return finish(t, cmd)
}
