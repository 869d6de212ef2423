package wiring

import (
	"slices"
	"strings"
	"testing"

	"gdgate/gates"
	"gdgate/internal/godot/project"
	"gdgate/internal/rules"
	"gdgate/internal/rules/ruletest"
	"gdgate/internal/test/env"
)

// engineMembers stands in for ClassDB: every class has these. engine_test.go asks the real one.
var engineMembers = strings.Fields(`hide show visible position name play queue get_node get_node_or_null has_node get_parent add_child connect emit_signal
	call_deferred has_method has_signal instantiate pressed toggled text unique_name_in_owner libraries root_node autoplay sprite_frames anim_player tree_root
	is_action_pressed get_axis add_action add_to_group get_nodes_in_group is_in_group exists add_user_signal reparent set_name add_animation_library get_image save_jpg get_tree change_scene_to_file action get_singleton action_has_event
	skeleton bones play_with_capture play_section_with_markers_backwards is_action_just_released_by_event
	event_is_action action_erase_events translate
	auto_translate auto_translate_mode tooltip_auto_translate_mode tooltip_text placeholder_text translation_context
	find_child disconnect is_connected CONNECT_APPEND_SOURCE_OBJECT open copy_absolute save_png load_from_file get_file_as_string WRITE WRITE_READ READ`)

func answer(q question) []string {
	whether := map[bool][]string{true: {"yes"}, false: {"no"}}
	switch q.topic {
	case sends:
		return map[string][]string{"pressed": {"yes"}, "toggled": {"yes 1"}}[q.name]
	case takes:
		return map[string][]string{"hide": {"yes 0 0"}}[q.name]
	case hasAction:
		return whether[q.name == "ui_up"]
	case translates:
		return whether[q.name == "MENU_START" || q.about == "door" && q.name == "MENU_OPEN"]
	case rootOf:
		return map[string][]string{"res://lamp.glb": {"Lantern"}, "res://ship.scn": {"Ship"}}[q.name]
	case nodesOf:
		return []string{
			"node\t.\tNode3D\tfalse\tfalse", "node\tHull\tNode3D\tfalse\tfalse", "node\tHull/Player\tAnimationPlayer\tfalse\tfalse",
			"animation\tsail", "id\t21\t./Hull",
		}
	}
	if q.about == "Button" && q.name == "show_menu" {
		return whether[true]
	}
	return whether[slices.Contains(engineMembers, q.name)]
}

func surveyOf(game *project.Project) []gates.Finding {
	known, engine := readNames(game), newOracle()
	within := scope{covers: func(name string) bool { return !project.InAddons(name) }, testing: func(name string) bool { return strings.HasPrefix(name, "tests/") }}
	within.reaches = func(name string) bool { return !strings.HasPrefix(name, "attic/") }
	within.engineIsOlder = game.Minor() > 6
	newSurvey(game, known, engine, within).run()
	for _, q := range engine.asked {
		engine.answers[q] = answer(q)
	}
	engine.consulted = true
	return newSurvey(game, known, engine, within).run()
}

func judge(_ *testing.T, game *project.Project) []gates.Finding { return surveyOf(game) }

func TestExamples(t *testing.T) { ruletest.Examples(t, "wiring", judge) }

func TestMarkedLines(t *testing.T) {
	if ruletest.Archives(t, "testdata/*.txtar", judge) == 0 {
		t.Fatal("no cases")
	}
}

func TestOneCauseIsToldOnce(t *testing.T) {
	const source = "func f():\n\t$Gone/A.hide()\n\tprint($Gone/B, $Gone/C)\n"
	game, _ := rules.Example("-- a.gd --\n" + source + "-- a.tscn --\n[node name=\"A\" type=\"Node\"]\nscript = @(a.gd)\n").Load(t.TempDir())
	want := []gates.Place{{File: "res://a.gd", Line: 2, Column: 2, EndColumn: 9}, {File: "res://a.gd", Line: 3, Column: 8, EndColumn: 15}}
	if found := surveyOf(game); len(found) != 1 || !slices.Equal(found[0].Places(), want) {
		t.Errorf("%+v", found)
	}
}

func TestSenderIsAppendedOnlyByAnEngineThatHasTheFlag(t *testing.T) {
	game, _ := project.Load(env.Project(t, `-- project.godot --
config_version=5
-- a.tscn --
[node name="A" type="Button"]
[connection signal="pressed" from="." to="." method="hide" flags=18]
`))
	if found := surveyOf(game); len(found) != 1 {
		t.Errorf("with the flag: %+v", found)
	}
	all := engineMembers
	defer func() { engineMembers = all }()
	engineMembers = []string{"pressed", "hide"}
	if found := surveyOf(game); len(found) != 0 {
		t.Errorf("without the flag: %+v", found)
	}
}

func TestHintsNameNoPlant(t *testing.T) {
	source := "func f():\n\t$/root/Purse.hide()\n\tload('res://wiring.tscn')\n"
	game, _ := project.Load(env.Project(t, "-- project.godot --\n-- a.gd --\n"+source))
	planted := map[string]string{"planted/wiring.tscn": plantedScene}
	game = game.With(planted)
	within := scope{covers: func(name string) bool { return name == "a.gd" }, testing: func(string) bool { return false }, planted: planted}
	within.reaches = within.covers
	found := newSurvey(game, readNames(game), newOracle(), within).run()
	if len(found) != 2 || strings.Contains(strings.ToLower(found[0].Hint+found[1].Hint), "planted") {
		t.Errorf("%+v", found)
	}
}

func FuzzSurvey(f *testing.F) {
	f.Add(plantedScene, "extends Node\nvar a = b\nvar b = a\nfunc f(): a.get_node('../%X/').play('x')\n")
	f.Add("[node name=\"A\" instance=ExtResource(1)]\nscript = ExtResource(2)\n[node parent=\"../x\"]\n[ext_resource path=\"a.tscn\" id=1]\n[ext_resource path=\"a.gd\" id=2]\n", "extends 'a.gd'")
	dir := f.TempDir()
	env.Write(f, dir+"/project.godot", "")
	f.Fuzz(func(t *testing.T, scene, source string) {
		env.Write(t, dir+"/a.tscn", scene)
		env.Write(t, dir+"/a.gd", source)
		game, err := project.Load(dir)
		if err != nil {
			t.Fatal(err)
		}
		for _, finding := range surveyOf(game) {
			if finding.Line < 1 || finding.Message == "" {
				t.Errorf("%+v has no place or no message", finding)
			}
		}
	})
}
