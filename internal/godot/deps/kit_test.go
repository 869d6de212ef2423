package deps

import (
	"testing"

	"gdgate/internal/godot/project"
	"gdgate/internal/test/env"
)

func TestTheKitLoadsOnlyWhatASuiteGivesIt(t *testing.T) {
	const kit = `
-- addons/gdgate/suite.gd --
const Stage = preload("internal/stage.gd")
func add_scene(scene): return Stage.new().add_scene(scene)
-- addons/gdgate/internal/stage.gd --
func add_scene(scene): return load(str(scene))
`
	for body, want := range map[string][2]bool{
		`pass`:                                  {false, false},
		`add_scene(Node.new())`:                 {false, false},
		`add_scene("res://room.tscn")`:          {true, false},
		`add_scene(preload("res://room.tscn"))`: {true, false},
		`add_scene(path)`:                       {true, true},
		`add_scene(choose())`:                   {true, true},
		`[path].map(add_scene)`:                 {true, true},
		`call("add_scene", path)`:               {true, true},
	} {
		suite := "extends 'res://addons/gdgate/suite.gd'\nfunc f(path):\n\t" + body
		game, err := project.Load(env.Project(t, "-- project.godot --\n-- tests/test_a.gd --\n"+suite+kit+files))
		if err != nil {
			t.Fatal(err)
		}
		graph := New(game)
		if got := [2]bool{graph.Reaching("lib/target.gd")("tests/test_a.gd"), graph.Reaching("lib/apart.gd")("tests/test_a.gd")}; got != want {
			t.Errorf("%s reaches the scene's script and another: %v, want %v", body, got, want)
		}
	}
}
