package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"gdgate/internal/test/env"
	"gdgate/internal/test/standin"
)

func firstExample(t *testing.T, page, language string) string {
	examples := env.Examples(env.Manual(t)[page], language)
	if len(examples) != 1 {
		t.Fatalf("%s has %d examples in %s, and this test knows one", page, len(examples), language)
	}
	return examples[0]
}

// coinGame is what the manual's kit suite plays.
const coinGame = `-- project.godot --
config_version=5
[autoload]
Score="*res://score.gd"
[input]
jump={"deadzone": 0.5, "events": []}
-- score.gd --
extends Node
var coins = 7
-- levels/first.gd --
extends Node
func _physics_process(_delta):
	if Input.is_action_just_pressed("jump"):
		Score.coins += 1
		$Hud/Coins.text = str(Score.coins)
-- levels/first.tscn --
[gd_scene format=3]
[ext_resource type="Script" path="res://levels/first.gd" id="1"]
[node name="First" type="Node"]
script = ExtResource("1")
[node name="Hud" type="CanvasLayer" parent="."]
[node name="Coins" type="Label" parent="Hud"]
`

func TestTheKitSuiteInTheManual(t *testing.T) {
	t.Parallel()
	env.Godot(t)
	dir := env.Project(t, coinGame+"-- tests/test_level.gd --\n"+env.Examples(env.Manual(t)["docs/writing-suites.md"], "gdscript")[0])
	gdgate(t, dir, "kit", "install").wants(t, 0, "installed")
	gdgate(t, dir, "--strict", "tests/test_level.gd::test_a_jump_takes_the_coin").wants(t, 0, "2 checks")
}

func TestTheSuiteInTheManual(t *testing.T) {
	t.Parallel()
	suite := env.Examples(env.Manual(t)["docs/writing-suites.md"], "gdscript")[1]
	dir := passingProject(t, "-- tests/test_sums.gd --\n"+suite, "-- tests/test_wrong.gd --\n"+strings.Replace(suite, "== 4", "== 5", 1))
	replayed(t, dir, "--strict").wants(t, 1, "pass  tests/test_sums.gd", "fail-verdict: FAIL: two and two")
}

func TestTheConfigurationInTheManual(t *testing.T) {
	t.Parallel()
	dir := env.Project(t, "-- gdgate.toml --\n"+firstExample(t, "docs/reference/configuration.md", "toml")+
		"-- gdgate.lock --\n"+firstExample(t, "docs/reference/configuration.md", "lock")+"-- game/project.godot --\n"+
		"-- game/tools/sim_a.gd --\n"+passingSuite+"-- game/tests/test_board.gd --\n"+passingSuite)
	gdgate(t, dir, "list").wants(t, 0, "tools/sim_a.gd", "pinned at 41 checks", "cards", "must end as fail-verdict")
}

// The examples of the page must load, and GoDotTest's must tell its closing lines apart.
func TestTheFrameworkExamples(t *testing.T) {
	t.Parallel()
	blocks := regexp.MustCompile("(?s)```toml\n(.*?)```").FindAllStringSubmatch(readText(t, env.Path("docs", "reference", "frameworks.md")), -1)
	if len(blocks) != 2 {
		t.Fatalf("%d examples, want 2", len(blocks))
	}
	dir := env.Project(t, "-- project.godot --\n-- test/test_rules.gd --\nextends GutTest\n-- gdgate.toml --\n"+blocks[0][1])
	gdgate(t, dir, "list").wants(t, 0, "test/test_rules.gd")
	for counts, code := range map[string]int{"Passed: 12 | Failed: 0": 0, "Passed: 12 | Failed: 1": 1, "Passed: 0 | Failed: 0": 1} {
		dir := env.Project(t, "-- gdgate.toml --\n"+blocks[1][1])
		bin := t.TempDir()
		standin.Script(t, filepath.Join(bin, "dotnet"), "")
		standin.Script(t, filepath.Join(bin, "godot"), "echo '> OK >> Test results: "+counts+" | Skipped: 0'\n")
		cmd := command(t, time.Minute, dir)
		cmd.Env = append(cmd.Env, "PATH="+bin+string(os.PathListSeparator)+os.Getenv("PATH"))
		finish(t, cmd).wants(t, code, "GoDotTest")
	}
}
