package suites

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gdgate/internal/plan"
	"gdgate/internal/test/env"
)

const godot4 = "-- project.godot --\nconfig_version=5\n"

func mainLoops(paths ...string) string {
	return "-- " + strings.Join(paths, " --\nextends SceneTree\n-- ") + " --\nextends SceneTree\n"
}

func load(t *testing.T, archive string, subfolder ...string) *plan.Plan {
	t.Helper()
	p, err := Load(filepath.Join(env.Project(t, archive), filepath.Join(subfolder...)))
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func names(suites []plan.Suite) string {
	var all []string
	for _, suite := range suites {
		all = append(all, suite.Name)
	}
	return strings.Join(all, " ")
}

func TestNames(t *testing.T) {
	for _, name := range strings.Fields("test_a TEST_A a_test a_Tests FooTest FooTests verify_a a_check a_regression smoke_a a_smoke run_tests") {
		if !hasTestLikeName("x/" + name + ".gd") {
			t.Errorf("%s is not a suite", name)
		}
	}
	for _, name := range strings.Fields("latest contest testing checker smokey capture Testament") {
		if hasTestLikeName("test_dir/" + name + ".gd") {
			t.Errorf("%s is a suite", name)
		}
	}
}

func TestDiscoveryExplainsWhatItLeavesOut(t *testing.T) {
	p := load(t, godot4+mainLoops("tests/test_base.gd", "tests/capture.gd", "tools/bake.gd", "tools/sim_1.gd", "addons/x/test_x.gd",
		"tests/manual/test_m.gd", ".hidden/test_h.gd", "attic/test_old.gd", "inner/test_i.gd")+`
-- attic/.gdignore --
-- inner/project.godot --
-- gdgate.toml --
include = ['tools\sim_*.gd']
exclude = ["res://tests/manual"]
-- tests/test_by_path.gd --
extends "test_base.gd"
-- tests/test_by_uid.gd --
extends "uid://base"
-- tests/test_base.gd.uid --
uid://base
-- lib/named.gd --
class_name Named extends MainLoop
-- tests/deep/NamedTest.gd --
# extends Node
@tool
extends Named
-- tests/test_case.gd --
"""
extends SceneTree
"""
extends RefCounted
-- tests/test_cycle.gd --
extends "test_cycle.gd"
-- tests/test_hud.tscn --
[gd_scene format=3]
[ext_resource type="Script" path="res://tests/test_hud.gd" id="1"]
script = ExtResource("1")
-- tests/test_hud.gd --
extends Node
func _ready(): get_tree().quit()
-- tests/test_empty.tscn --
[gd_scene format=3]
-- levels/test_level.tscn --
[gd_scene format=3]
script = null
`)
	if got := names(p.Suites); got != "tests/deep/NamedTest.gd tests/test_by_path.gd tests/test_by_uid.gd tests/test_hud.tscn tools/sim_1.gd" {
		t.Errorf("suites: %s", got)
	}
	want := map[string]string{
		"tests/test_base.gd": "base of", "tests/capture.gd": "no test-like name", "tools/bake.gd": "no test-like name", "addons/x/test_x.gd": "addon",
		"tests/manual/test_m.gd": "exclude", "tests/test_case.gd": "only if a suite loads it", "tests/test_cycle.gd": "not a SceneTree",
		"tests/test_hud.gd": "part of tests/test_hud.tscn", "tests/test_empty.tscn": "no script", "levels/test_level.tscn": "only under test/",
	}
	for _, left := range p.LeftOut {
		if why := want[left.Path]; why == "" || !strings.Contains(left.Why, why) || left.Warn != (why == "no test-like name") {
			t.Errorf("%+v", left)
		}
		delete(want, left.Path)
	}
	if len(want) > 0 {
		t.Errorf("not explained: %v", want)
	}
}

func TestTheConfigurationAboveAProjectHoldsInsideIt(t *testing.T) {
	p := load(t, "-- gdgate.toml --\nstrict = true\n[[suite]]\npath = 'game/tests/a.gd'\n-- game/project.godot --\n"+mainLoops("game/tests/a.gd"), "game", "tests")
	if !p.Strict || names(p.Suites) != "tests/a.gd" || p.Suites[0].Missing != "" {
		t.Errorf("%+v", p)
	}
}

func TestALinkLoopIsWalkedOnce(t *testing.T) {
	dir := env.Project(t, godot4+mainLoops("tests/test_a.gd"))
	for link, target := range map[string]string{"tests/up": "..", "tests/here": ".", "tests/self": "self"} {
		if err := os.Symlink(target, filepath.Join(dir, link)); err != nil {
			t.Fatal(err)
		}
	}
	if p, err := Load(dir); err != nil || names(p.Suites) != "tests/test_a.gd" {
		t.Errorf("%+v, %v", p, err)
	}
}

func TestSelection(t *testing.T) {
	p := load(t, godot4+mainLoops("tests/test_word.gd", "tests/unit/test_word_ladder.gd", "tests/test_save.gd")+`-- gdgate.toml --
[[suite]]
name = "write"
path = "tests/test_save.gd"
user_dir = "save"
tags = ["disk"]
[[suite]]
name = "read"
path = "tests/test_save.gd"
user_dir = "save"
`)
	for want, selection := range map[string]plan.Selection{
		"tests/test_word.gd tests/unit/test_word_ladder.gd": {Filters: []string{"WORD"}},
		"tests/test_word.gd":             {Filters: []string{"res://tests/test_word.gd"}},
		"tests/unit/test_word_ladder.gd": {Filters: []string{"."}, From: p.Project.Abs("tests/unit")},
		"write read":                     {Filters: []string{"read"}},
		"write":                          {Tags: []string{"disk"}},
		"tests/test_word.gd write read":  {Filters: []string{`tests\*.gd`}},
	} {
		if got, err := p.Select(selection); err != nil || names(got) != want {
			t.Errorf("%+v: %q, %v", selection, names(got), err)
		}
	}
}
