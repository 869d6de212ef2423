package deps

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"gdgate/internal/godot/project"
	"gdgate/internal/test/env"
)

const aroundAnEdit = `
-- project.godot --
[autoload]
Game="*res://game.gd"
-- edited.gd --
class_name Edited
-- game.gd --
var edited: Edited
-- by_autoload.gd --
func f(): Game.edited = null
-- by_base.gd --
extends "edited.gd"
-- by_scene.tscn --
[gd_scene format=3]
[ext_resource type="Script" path="res://by_base.gd" id="1"]
-- by_static.gd --
static var made = load(OS.get_name())
-- by_static_init.gd --
static func _static_init(): load(OS.get_name())
-- by_resource.tres --
[gd_resource type="Resource" format=3]
[ext_resource type="Script" path="res://later.gd" id="1"]
[resource]
script = ExtResource("1")
-- binary.scn --
-- later.gd --
static var count = 0
static func f(name): return [load("res://edited.gd"), load(name)]
-- later.tscn --
[gd_scene format=3]
[ext_resource type="Script" path="res://later.gd" id="1"]
[node name="A" type="Node"]
script = ExtResource("1")
-- apart.gd --
static var made = Node.new()
`

func loadAroundAnEdit(t *testing.T) *project.Project {
	game, err := project.Load(env.Project(t, aroundAnEdit))
	if err != nil {
		t.Fatal(err)
	}
	return game
}

func TestOnlyWhatIsBuiltOnAnEditOrRunsCodeLoadsDifferently(t *testing.T) {
	got := slices.Sorted(maps.Keys(LoadsDifferently(loadAroundAnEdit(t), "edited.gd")))
	want := strings.Fields(anything + " binary.scn by_autoload.gd by_base.gd by_resource.tres by_scene.tscn by_static.gd by_static_init.gd edited.gd game.gd")
	if !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestReachIsTheAutoloadsAndWhatTheStartLeadsTo(t *testing.T) {
	graph := New(loadAroundAnEdit(t))
	if reaches := graph.Reach("res://by_scene.tscn", "--verbose"); !reaches("by_base.gd") || !reaches("game.gd") || reaches("apart.gd") {
		t.Error("a scene reaches too much or too little")
	}
	if !graph.Reach("later.tscn")("apart.gd") || !graph.Reach(".hidden/suite.gd")("apart.gd") {
		t.Error("a computed path, or a script that was not read, reaches too little")
	}
}
