package explore

import (
	"testing"

	"gdgate/internal/test/env"
	"gdgate/suites"
)

func TestOnlyTheAddonsThatTheGameLeadsToAreWatched(t *testing.T) {
	p, err := suites.Load(env.Project(t, `-- project.godot --
config_version=5
-- title.gd --
extends "res://addons/menus/menu.gd"
const Odd = preload("res://addons/menus/with space.gd")
const Kit = preload("res://addons/gdgate/game.gd")
-- addons/menus/menu.gd --
extends Node
-- addons/menus/with space.gd --
extends Node
-- addons/menus/plugin.gd --
extends EditorPlugin
-- addons/gdgate/game.gd --
extends Node
`))
	if err != nil {
		t.Fatal(err)
	}
	if got := addonsInPlay(p); len(got) != 1 || got[0].Path != "addons/menus/menu.gd" {
		t.Errorf("got %d scripts: %v", len(got), got)
	}
}
