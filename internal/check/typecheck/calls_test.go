package typecheck

import (
	"slices"
	"testing"

	"gdgate/internal/godot/project"
	"gdgate/internal/test/env"
)

func TestGuardsOfACall(t *testing.T) {
	known := symbolsOf(loadGame(t, `-- project.godot --
-- hooks.gd --
class_name Hooks
const SHARED = "shared"
const INHERITED = &"inherited"
-- a.gd --
extends Hooks
const OWN := "o" + "wn"
const hidden = "hidden"
func f(unit, hidden):
	return [unit.has_method("plain"), unit.has_method(OWN), unit.has_method(Hooks.SHARED), unit.has_method(INHERITED),
		"within" in unit, "without" not in unit, unit.has_method(hidden), unit.has_signal("other")]
`))
	for method, want := range map[string]bool{
		"plain": true, "own": true, "shared": true, "inherited": true, "within": true, "without": true, "hidden": false, "other": false,
	} {
		if known.asksFor("a.gd", method) != want {
			t.Errorf("%s: guarded is %v", method, !want)
		}
	}
}

func TestHosts(t *testing.T) {
	known := symbolsOf(loadGame(t, `-- project.godot --
-- blink.gd --
class_name Blink extends Control
-- fast.gd --
extends Blink
-- late.gd --
class_name Late extends Node
-- alone.gd --
class_name Alone extends Node
func f(node): node.set_script(preload("late.gd"))
-- addons/doubles/make.gd --
func f(node, script): node.set_script(script)
-- menu.tscn --
[gd_scene format=3]
[ext_resource type="Script" path="res://blink.gd" id="1"]
[ext_resource type="Script" path="res://fast.gd" id="2"]
[node name="Menu" type="Button"]
script = ExtResource("1")
[node name="Title" type="Label" parent="."]
script = ExtResource("2")
[node name="Clock" type="Timer" parent="."]
`))
	for class, want := range map[string][]string{"Blink": {"Button", "Label"}, "res://fast.gd": {"Label"}, "Late": {anyHost}, "Alone": nil} {
		if got := known.hostsOf(known.classesNamed(class)[0]); !slices.Equal(got, want) {
			t.Errorf("%s sits on %q, want %q", class, got, want)
		}
	}
}

func loadGame(t *testing.T, archive string) *project.Project {
	t.Helper()
	game, err := project.Load(env.Project(t, archive))
	if err != nil {
		t.Fatal(err)
	}
	return game
}
