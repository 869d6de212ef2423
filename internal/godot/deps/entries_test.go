package deps

import (
	"strings"
	"testing"

	"gdgate/internal/godot/project"
	"gdgate/internal/test/env"
)

func TestEntriesFollowTheGame(t *testing.T) {
	game, err := project.Load(env.Project(t, `
-- project.godot --
[application]
run/main_scene="res://menu.tscn"
-- menu.tscn --
[ext_resource path="res://menu.gd" id="1"]
-- menu.gd --
func f(): return [load("res://item.tres"), load("res://prize.tres"), "res://world.tscn"]
-- world.tscn --
[ext_resource path="res://world.gd" id="1"]
-- world.gd --
const STALL = preload("res://stall.tscn")
-- stall.tscn --
[ext_resource path="res://item.tres" id="1"]
-- item.tres --
-- prize.tres --
-- a_part.tscn --
-- b_unused.tscn --
[ext_resource path="res://a_part.tscn" id="1"]
`))
	if err != nil {
		t.Fatal(err)
	}
	if got, want := strings.Join(Entries(game), " "), "menu.tscn world.tscn prize.tres b_unused.tscn"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
