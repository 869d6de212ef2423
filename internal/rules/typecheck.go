package rules

import "gdgate/gates"

// CompileError is the rule compile-error.
var CompileError = register(Rule{
	ID: "compile-error", Group: gates.Typecheck, Grade: gates.Break, FoundBy: "typecheck",
	Title: "A script that does not compile",
	Fault: "The engine finds a syntax error, a type error or an unknown name as it loads the script. The message is the " +
		"engine's own.",
	Repair: "Correct the script.",
	Planted: `
-- hero.gd --
extends Node

var lives: int = "three" #! Cannot assign
`,
	Healthy: `
-- hero.gd --
extends Node

var lives: int = 3
`,
})

// ShaderError is the rule shader-error.
var ShaderError = register(Rule{
	ID: "shader-error", Group: gates.Typecheck, Grade: gates.Break, FoundBy: "typecheck",
	Title:  "A shader that does not compile",
	Fault:  "The engine finds an error as it loads the shader. The message is the engine's own.",
	Repair: "Correct the shader.",
	Planted: `
-- flash.gdshader --
shader_type canvas_item;

void fragment() {
	COLOR = tint; ;! tint
}
`,
	Healthy: `
-- flash.gdshader --
shader_type canvas_item;

void fragment() {
	COLOR = vec4(1.0);
}
`,
})

// LoadError is the rule load-error.
var LoadError = register(Rule{
	ID: "load-error", Group: gates.Typecheck, Grade: gates.Break, FoundBy: "typecheck",
	Title:  "A scene or resource that does not load",
	Fault:  "The file has a syntax error, or needs a file that is gone.",
	Repair: "Restore what it needs, or correct the line.",
	Planted: `
-- hero.gd --
extends Node
-- hero.tscn --
[ext_resource type="Script" path="res://player.gd" id="1"]
[node name="Hero" type="Node"]
script = ExtResource("1") ;! player.gd
`,
	Healthy: `
-- hero.tscn --
[ext_resource type="Script" path="res://hero.gd" id="1"]
[node name="Hero" type="Node"]
script = ExtResource("1")
`,
})

// StaleClassList is the rule stale-class-list.
var StaleClassList = register(Rule{
	ID: "stale-class-list", Group: gates.Typecheck, Grade: gates.Break, FoundBy: "typecheck",
	Title:  "A class in Godot 3's list that no script declares",
	Fault:  "Godot 3 keeps its `class_name`s in `project.godot`, and only the editor renews that list.",
	Repair: "Open the project in the editor, and commit `project.godot`.",
	Planted: `
-- project.godot --
config_version=4
_global_script_classes=[{"base": "Node", "class": "Player", "language": "GDScript", "path": "res://hero.gd"}] ;! lists the class Player
-- hero.gd --
class_name Hero
extends Node
`,
	Healthy: `
-- project.godot --
config_version=4
_global_script_classes=[{"base": "Node", "class": "Hero", "language": "GDScript", "path": "res://hero.gd"}]
`,
})
