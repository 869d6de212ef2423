package deps_test

import (
	"testing"

	"gdgate/internal/godot/deps"
	"gdgate/internal/godot/project"
	"gdgate/internal/test/env"
)

const smallGame = `-- main.tscn --
[gd_scene format=3]
[ext_resource type="Script" path="res://main.gd" id="1"]
[node name="Main" type="Node"]
script = ExtResource("1")
-- attic/old.gd --
class_name Old
-- attic/older.gd --
extends "old.gd"
func f(path): load(path)
`

func TestAFileIsUnusedOnlyIfNothingCanLoadIt(t *testing.T) {
	const settings = "[application]\nrun/main_scene=\"res://main.tscn\"\n"
	for name, c := range map[string]struct {
		settings, main, more string
		used                 bool
	}{
		"named only by an unused file": {settings: settings},
		"a load elsewhere":             {settings: settings, main: `func f(n): load("res://levels/%d.tscn" % n)`},
		"a saved game":                 {settings: settings, main: `func f(c, n): c.load(n); load("user://" + n); FileAccess.open(n, 1)`},
		"a class name":                 {settings: settings, main: "var a: Old", used: true},
		"a path in a list":             {settings: settings, main: `var a = ["res://attic/older.gd"]`, used: true},
		"a computed name":              {settings: settings, main: `func f(n): load("res://attic/" + n)`, used: true},
		"an unknown path":              {settings: settings, main: "func f(n): load(n)", used: true},
		"an unknown scene":             {settings: settings, main: "func f(n): get_tree().change_scene_to_file(n)", used: true},
		"the list of classes":          {settings: settings, main: "var a = ProjectSettings.get_global_class_list()", used: true},
		"a script that does not parse": {settings: settings, main: "func f(:", used: true},
		"data":                         {settings: settings, more: "-- a.json --\n{\"boss\": \"res://attic/old.gd\"}\n", used: true},
		"C#":                           {settings: settings, more: "-- A.cs --\n", used: true},
		"a binary scene":               {settings: settings, main: `var a = load("res://a.scn")`, more: "-- a.scn --\n", used: true},
		"an autoload":                  {settings: settings + "[autoload]\nA=\"*res://attic/old.gd\"\n", used: true},
		"no main scene":                {used: true},
		"a main scene that is gone":    {settings: "[application]\nrun/main_scene=\"res://gone.tscn\"\n", used: true},
	} {
		game, err := project.Load(env.Project(t, "-- project.godot --\n"+c.settings+smallGame+"-- main.gd --\n"+c.main+"\n"+c.more))
		if err != nil {
			t.Fatal(err)
		}
		inUse := deps.InUse(game)
		if inUse("attic/old.gd") != c.used || !inUse("main.gd") || !deps.InUse(game, "attic/older.gd")("attic/old.gd") {
			t.Errorf("%s: want it to be %t that the file is in use", name, c.used)
		}
	}
}
