package newsuite

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gdgate/internal/test/env"
	"gdgate/suites"
)

const (
	game = `-- project.godot --
config_version=5
[autoload]
Score="*res://score.gd"
-- score.gd --
extends Node
func add(points): pass
-- src/BigBoss.gd --
extends Node2D
func _init(level): pass
func _hidden(): pass
func hit(amount): pass
static func rank(level): return level
class Inner:
	func inner(): pass
-- base.tscn --
[gd_scene format=3]
[ext_resource type="Script" path="res://src/BigBoss.gd" id="1"]
[node name="Boss" type="Node2D"]
script = ExtResource("1")
-- heir.tscn --
[gd_scene format=3]
[ext_resource type="PackedScene" path="res://base.tscn" id="1"]
[node name="Heir" instance=ExtResource("1")]
-- bare.tscn --
[gd_scene format=3]
[node name="Bare" type="Node"]
-- broken.gd --
func (
-- skip_intro.gd --
`
	oldKit  = "-- addons/gdgate/suite.gd --\nextends SceneTree\n"
	kit     = oldKit + "-- addons/gdgate/launch.gd --\n"
	gut     = "-- addons/gut/gut_cmdln.gd --\n"
	gdUnit4 = "-- addons/gdUnit4/bin/GdUnitCmdTool.gd --\n"
	kitTest = "-- checks/test_old.gd --\nextends \"res://addons/gdgate/suite.gd\"\n"
)

func write(t *testing.T, files, subject, name string) (dir string, result Result, err error) {
	t.Helper()
	dir = env.Project(t, game+files)
	p, err := suites.Load(dir)
	if err != nil {
		t.Fatal(err)
	}
	result, err = Write(p, Request{Subject: subject, Name: name, From: dir})
	return dir, result, err
}

func TestTheDraftFitsTheProject(t *testing.T) {
	const boss, both = "src/BigBoss.gd", "test_hit test_rank"
	for name, c := range map[string]struct{ files, subject, name, path, tests, text string }{
		"plain":              {"", boss, "", "tests/test_big_boss.gd", both, "\ttest_hit()\n\ttest_rank()\n"},
		"a reserved title":   {"", "skip_intro.gd", "", "tests/test_skip_intro.gd", "test_starts", `"THE SKIP INTRO TEST: `},
		"the kit":            {kit, boss, "", "tests/test_big_boss.gd", both, "add_scene(SUBJECT.new(level))"},
		"an autoload":        {kit, "res://score.gd", "", "tests/test_score.gd", "test_add", "# Score.add(points)"},
		"an older kit":       {oldKit, boss, "", "tests/test_big_boss.gd", both, "check_equal(load(SUBJECT).rank(level)"},
		"GUT":                {gut, boss, "", "test/test_big_boss.gd", both, "extends GutTest"},
		"GUT's settings":     {gut + "-- .gutconfig.json --\n" + `{"dirs":["res://spec"],"prefix":"spec_"}` + "\n-- spec/a.txt --\n", boss, "", "spec/spec_big_boss.gd", both, "fail_test("},
		"gdUnit4":            {gdUnit4, boss, "", "test/big_boss_test.gd", both, "extends GdUnitTestSuite"},
		"the one in use":     {gut + kit + kitTest, boss, "", "checks/test_big_boss.gd", both, "gdgate/suite.gd"},
		"an inherited scene": {kit, "heir.tscn", "", "tests/test_heir.gd", both, "SUBJECT.instantiate()"},
		"a bare scene":       {kit, "bare.tscn", "", "tests/test_bare.gd", "test_starts", "write this test of bare.tscn"},
		"a folder":           {kit, boss, "unit/", "unit/test_big_boss.gd", both, ""},
		"a file":             {kit, boss, `res://unit\boss_test.gd`, "unit/boss_test.gd", both, ""},
	} {
		dir, result, err := write(t, c.files, c.subject, c.name)
		source, _ := os.ReadFile(filepath.Join(dir, c.path))
		if err != nil || result.Path != c.path || strings.Join(result.Tests, " ") != c.tests || !strings.Contains(string(source), c.text) {
			t.Errorf("%s: %+v, %v\n%s", name, result, err, source)
		}
	}
}

func TestARefusalLeavesNoFile(t *testing.T) {
	for _, c := range []struct{ files, subject, name, want string }{
		{"", "gone.gd", "", "has no file gone.gd"},
		{"", "../score.gd", "", "outside the project"},
		{"", "project.godot", "", "neither a .gd script nor a scene"},
		{"", "broken.gd", "", "broken.gd:1: "},
		{kit + kitTest, "checks/test_old.gd", "", "a suite itself"},
		{"", "score.gd", "../test_score.gd", "outside the project"},
		{"", "score.gd", "tests/test_score", "end in .gd"},
		{"", "score.gd", "tests/deep/score.gd", "no test-like name"},
		{"", "score.gd", "tests/.hidden/test_score.gd", "does not look in that folder"},
		{"-- gdgate.toml --\nexclude = [\"tests\"]\n", "score.gd", "", "matches `exclude`"},
		{"-- spec/test_a.gd --\nextends GutTest\nfunc test_a(): pass\n", "score.gd", "", "GUT is not installed"},
	} {
		dir, _, err := write(t, c.files, c.subject, c.name)
		if _, left := os.Stat(filepath.Join(dir, "tests")); err == nil || !strings.Contains(err.Error(), c.want) || left == nil {
			t.Errorf("%s %s: got %v, want %q and no file", c.subject, c.name, err, c.want)
		}
	}
}

func TestNothingIsOverwritten(t *testing.T) {
	dir, _, err := write(t, "-- tests/test_score.gd --\nmine\n", "score.gd", "")
	if kept, _ := os.ReadFile(filepath.Join(dir, "tests", "test_score.gd")); err == nil || string(kept) != "mine\n" {
		t.Errorf("got %v, and the file holds %q", err, kept)
	}
}

func TestAPlainDraftTellsOfTheProjectsVerdict(t *testing.T) {
	if _, result, err := write(t, "-- gdgate.toml --\nverdict = '^all fine$'\n", "score.gd", ""); err != nil || result.Note == "" {
		t.Errorf("%+v, %v", result, err)
	}
}
