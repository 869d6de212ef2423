package deps

import (
	"strings"
	"testing"

	"gdgate/internal/godot/project"
	"gdgate/internal/test/env"
)

const files = `
-- lib/target.gd --
class_name Target
-- lib/target.gd.uid --
uid://target
-- tests/lib/target.gd --
-- paths.gd --
class_name Paths
const TARGET = "lib/" + "target.gd"
-- lib/apart.gd --
extends Node
-- level.cfg --
rules=Resource("res://lib/apart.gd")
-- plain.cfg --
rules=3
-- room.tscn --
[gd_scene format=3]
[ext_resource type="Script" path="res://lib/target.gd" id="1"]
-- inline.tscn --
[gd_scene format=3]
[sub_resource type="GDScript" id="1"]
script/source = "var t = Target.new()
"
`

func reaches(t *testing.T, settings, source, file string) bool {
	game, err := project.Load(env.Project(t, "-- project.godot --\n"+settings+"\n-- tests/test_a.gd --\n"+source+files))
	if err != nil {
		t.Fatal(err)
	}
	if err := game.Scripts["tests/test_a.gd"].Tree().Err; (err != nil) != strings.Contains(source, "# broken") {
		t.Fatalf("%s: %v", source, err)
	}
	return New(game).Reaching(file)("tests/test_a.gd")
}

func TestWaysToReachAFile(t *testing.T) {
	for source, settings := range map[string]string{
		`const T = preload("../lib/target.gd")`: "",
		`var t = load("uid://target")`:          "",
		`extends "res://lib/target.gd"`:         "",
		"func f(s):\n\ts.source_code = 'extends Target'\n\tprint(s.source_code.length())\n": "",
		`var t = load("lib/target.gd")`:                       "",
		`var t = ResourceLoader.load("./lib/" + "target.gd")`: "",
		"const F = 'lib'\nvar t = load('%s/target.gd' % F)\n": "",
		`var t = load(Paths.TARGET)`:                          "",
		"var t: Target\nvar f = FileAccess.open('user://' + name, 1)\nvar w = FileAccess.open(name, FileAccess.WRITE)\nvar c = ConfigFile.new().load('res://plain.cfg')": "",
		`var t: Target`:                                    "",
		`var room = load("res://room.tscn")`:               "",
		`var room = load("res://inline.tscn")`:             "",
		"const P = \"res://room.tscn\"\nvar r = load(P)\n": "",
		`extends SceneTree`:                                "[autoload]\nGame=\"*res://room.tscn\"",
		`var s = get("application/run/main_scene")`:        "[application]\nrun/main_scene=\"res://room.tscn\"",
	} {
		if !reaches(t, settings, source, "lib/target.gd") || reaches(t, settings, source, "lib/apart.gd") {
			t.Errorf("%s should reach the target and nothing else", source)
		}
	}
	if reaches(t, "[application]\nrun/main_scene=\"res://room.tscn\"", "# Target\nextends SceneTree", "lib/target.gd") {
		t.Error("a comment or the main scene counts")
	}
}

func TestAComputedPathReachesEverything(t *testing.T) {
	for _, body := range []string{
		`load(name)`, `load("res://" + name)`, `ResourceLoader.load(paths[0])`, `paths.map(load)`, `s.source_code = text`,
		`DirAccess.open("res://")`, `ResourceLoader.call("load", name)`, `ResourceLoader.call(name, name)`, `loader.load(name)`,
		`load(HIDDEN)`, "var P = name\n\tload(P)", `for P in paths: load(P)`, `paths.map(func(P): return load(P))`,
		`DirAccess.get_files_at("lib")`, `FileAccess.get_file_as_string(name)`, `File.new().open(name, 1)`, `ResourceLoader.list_directory("lib")`,
		`ConfigFile.new().load("res://level.cfg")`,
		"match name:\n\t\tvar P: load(P)", `print(1 +) # broken`,
	} {
		if source := "const P = 'res://room.tscn'\nconst HIDDEN = P\nfunc f(HIDDEN):\n\t" + body; !reaches(t, "", source, "lib/apart.gd") {
			t.Errorf("%s reaches too little", source)
		}
	}
}
