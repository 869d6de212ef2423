package e2e

import (
	"bufio"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gdgate/internal/test/env"
)

func TestWatchRunsWhatASaveReaches(t *testing.T) {
	t.Parallel()
	dir := passingProject(t, `-- rules.gd --
const RESULT = "PASS"
-- other.gd --
extends Node
-- tests/test_rules.gd --
extends SceneTree
func _initialize():
	print("RULES TEST: ", preload("res://rules.gd").RESULT)
	quit()
`)
	cmd := replaying(t, dir, "watch")
	cmd.Path = racingProgram(t)
	stdout, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	lines := bufio.NewScanner(stdout)
	round := func() (got ran) {
		for lines.Scan() && !strings.HasPrefix(lines.Text(), "watching") {
			got.output += lines.Text() + "\n"
		}
		return got
	}
	round().wants(t, 0, "GREEN  2 suites passed")
	env.Write(t, filepath.Join(dir, "rules.gd"), `const RESULT = "FAIL"`)
	round().wants(t, 0, "changed    rules.gd", "RED  1 of 2 suites failed", "1 reused")
	env.Write(t, filepath.Join(dir, "other.gd"), "extends Node2D")
	round().wants(t, 0, "FAIL  tests/test_rules.gd")
	env.Write(t, filepath.Join(dir, "rules.gd"), `const RESULT = "PASS"`)
	round().wants(t, 0, "GREEN  2 suites passed", "1 reused")
	_ = cmd.Process.Signal(os.Interrupt)
	last := round()
	_ = cmd.Wait()
	ran{cmd.ProcessState.ExitCode(), last.output}.wants(t, 130, "INTERRUPTED")
}

func TestWatchSeesASaveDuringItsFirstRunInAProjectBesideTheConfiguration(t *testing.T) {
	t.Parallel()
	dir := passingProject(t, `-- rules.gd --
extends Node
-- ci/gdgate.toml --
project = ".."
[[suite]]
name = "saves"
command = "sh saves.sh"
-- ci/saves.sh --
grep -q Node2D ../rules.gd || echo extends Node2D >../rules.gd
echo "SAVES TEST: PASS"
`)
	cmd := replaying(t, filepath.Join(dir, "ci"), "watch")
	stdout, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	var got ran
	for lines := bufio.NewScanner(stdout); lines.Scan(); {
		if got.output += lines.Text() + "\n"; strings.HasPrefix(lines.Text(), "GREEN") {
			_ = cmd.Process.Signal(os.Interrupt)
		}
	}
	_ = cmd.Wait()
	got.wants(t, 0, "REFUSED  ../rules.gd changed during the run", "changed    ../rules.gd", "GREEN  2 suites passed")
}
