package rules

import "gdgate/gates"

// MissingFile is the rule missing-file.
var MissingFile = register(Rule{
	ID: "missing-file", Group: gates.Wiring, Grade: gates.Break, FoundBy: "wiring",
	Title:  "A path or uid that leads to no file",
	Fault:  "A script, a scene or `project.godot` names a `res://` path or a `uid://` that no file has.",
	Repair: "Correct the path, or restore the file. If the file may be absent, test with `ResourceLoader.exists`.",
	Planted: `
-- menu.gd --
extends Node

func start():
	get_tree().change_scene_to_file("res://level.tscn") #! there is no file res://level.tscn
-- levels/level.tscn --
[node name="Level" type="Node"]
`,
	Healthy: `
-- menu.gd --
extends Node

func start():
	get_tree().change_scene_to_file("res://levels/level.tscn")
`,
})

// WrongCase is the rule wrong-case.
var WrongCase = register(Rule{
	ID: "wrong-case", Group: gates.Wiring, Grade: gates.Break, FoundBy: "wiring",
	Title:  "A path in another letter case than its file",
	Fault:  "The path works in the editor on Windows and macOS. It fails on Linux, and in every exported game.",
	Repair: "Spell the path as the file is spelt.",
	Planted: `
-- menu.gd --
extends Node

var level = load("res://Level.tscn") #! differs in letter case
-- level.tscn --
[node name="Level" type="Node"]
`,
	Healthy: `
-- menu.gd --
extends Node

var level = load("res://level.tscn")
`,
})

// DuplicateUID is the rule duplicate-uid.
var DuplicateUID = register(Rule{
	ID: "duplicate-uid", Group: gates.Wiring, Grade: gates.Break, FoundBy: "wiring",
	Title: "A uid that two files have",
	Fault: "A file was copied outside the editor, with its uid. A reference to one of the two may load the other. This is a " +
		"warning while nothing refers to the uid.",
	Repair: "Remove the uid from the copy. The editor then gives it a new one.",
	Planted: `
-- bat.tscn --
[gd_scene format=3 uid="uid://bq7x"] ;! uid://bq7x is the uid of
[node name="Bat" type="Node"]
-- rat.tscn --
[gd_scene format=3 uid="uid://bq7x"] ;! uid://bq7x is the uid of
[node name="Rat" type="Node"]
`,
	Healthy: `
-- rat.tscn --
[gd_scene format=3]
[node name="Rat" type="Node"]
`,
})

// MisleadingUID is the rule misleading-uid.
var MisleadingUID = register(Rule{
	ID: "misleading-uid", Group: gates.Wiring, Grade: gates.Leftover, Topic: gates.StaleReference, FoundBy: "wiring",
	Title:  "A uid that leads to another file than the path beside it",
	Fault:  "The engine follows the uid, so it loads another file than the line seems to name.",
	Repair: "Remove the uid from the line, or correct the path.",
	Planted: `
-- bat.tscn --
[gd_scene format=3 uid="uid://bq7x"]
[node name="Bat" type="Node"]
-- rat.tscn --
[node name="Rat" type="Node"]
-- cave.tscn --
[ext_resource type="PackedScene" uid="uid://bq7x" path="res://rat.tscn" id="1"] ;! the path says rat.tscn
[node name="Cave" instance=ExtResource("1")]
`,
	Healthy: `
-- cave.tscn --
[ext_resource type="PackedScene" path="res://rat.tscn" id="1"]
[node name="Cave" instance=ExtResource("1")]
`,
})

// ConflictMarker is the rule conflict-marker.
var ConflictMarker = register(Rule{
	ID: "conflict-marker", Group: gates.Wiring, Grade: gates.Break, FoundBy: "wiring",
	Title:   "A merge conflict that was committed",
	Fault:   "A scene, a resource or a data file such as `.json`, `.cfg` or `.csv` has the markers of a merge conflict.",
	Repair:  "Resolve the conflict.",
	Planted: "-- balance.cfg --\n[boss]\n<<<<<<< HEAD ;! has a conflict marker\nhealth=500\n=======\nhealth=800\n>>>>>>> harder\n",
	Healthy: `
-- balance.cfg --
[boss]
health=800
`,
})

// UnreadableScene is the rule unreadable-scene.
var UnreadableScene = register(Rule{
	ID: "unreadable-scene", Group: gates.Wiring, Grade: gates.Guess, FoundBy: "wiring",
	Title:  "A scene or resource that gdgate cannot read",
	Fault:  "The file has a syntax error, so none of its references is checked.",
	Repair: "Repair the line, or restore the file.",
	Planted: `
-- room.tscn --
[node name="Room" type="Node2D"]
position = ) ;! room.tscn cannot be read
`,
	Healthy: `
-- room.tscn --
[node name="Room" type="Node2D"]
position = Vector2(4, 8)
`,
})

// FailedImport is the rule failed-import.
var FailedImport = register(Rule{
	ID: "failed-import", Group: gates.Wiring, Grade: gates.Break, FoundBy: "assets",
	Title: "An asset that did not import",
	Fault: "The engine could make nothing of an image, a sound or a model, so nothing can load it. A Git LFS pointer in " +
		"place of the file is a common cause.",
	Repair: "Restore the file, or run `git lfs pull`. The engine then imports it again.",
	Planted: `
-- logo.png --
version https://git-lfs.github.com/spec/v1 ;! the asset did not import
-- logo.png.import --
[remap]
valid=false
`,
	Healthy: `
-- logo.png --
(the picture itself)
-- logo.png.import --
[remap]
path="res://.godot/imported/logo.ctex"
`,
})
