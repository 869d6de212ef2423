package wiring

import (
	"slices"
	"strings"
	"testing"

	"gdgate/gates"
	"gdgate/internal/godot/classes"
	"gdgate/internal/godot/infer"
	"gdgate/internal/godot/project"
	"gdgate/internal/rules"
	"gdgate/internal/rules/ruletest"
	"gdgate/internal/test/engines"
	"gdgate/internal/test/env"
)

// answer stands in for the engine. engine_test.go asks the real one.
func answer(q question) []string {
	whether := map[bool][]string{true: {"yes"}, false: {"no"}}
	switch q.topic {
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
	return whether[q.topic == stores && slices.Contains([]string{"auto_translate", "libraries", "translation_context", "old_name"}, q.name)]
}

func surveyOf(table *classes.Table, game *project.Project) []gates.Finding {
	within := scope{covers: func(name string) bool { return !project.InAddons(name) }, testing: func(name string) bool { return strings.HasPrefix(name, "tests/") }}
	within.reaches = func(name string) bool { return !strings.HasPrefix(name, "attic/") }
	within.engineIsOlder = game.Minor() > 6
	return surveyTwice(infer.New(game, table), within, func(engine *oracle) {
		for _, q := range engine.asked {
			engine.answers[q] = answer(q)
		}
	})
}

func judge(t *testing.T, game *project.Project) []gates.Finding {
	return surveyOf(engines.Classes(t, game.Major()), game)
}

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
	if found := judge(t, game); len(found) != 1 || !slices.Equal(found[0].Places(), want) {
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
	if found := judge(t, game); len(found) != 1 {
		t.Errorf("with the flag: %+v", found)
	}
	if found := surveyOf(engines.Classes(t, 3), game); len(found) != 0 {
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
	found := surveyTwice(infer.New(game, engines.Classes(t, 4)), within, func(*oracle) {})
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
		for _, finding := range judge(t, game) {
			if finding.Line < 1 || finding.Message == "" {
				t.Errorf("%+v has no place or no message", finding)
			}
		}
	})
}
