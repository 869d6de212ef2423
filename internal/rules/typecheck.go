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

// UnknownMethod is the rule unknown-method.
var UnknownMethod = register(Rule{
	ID: "unknown-method", Group: gates.Typecheck, Grade: gates.Break, FoundBy: "typecheck",
	Title: "A call to a method that no class of the project has",
	Fault: "The variable's declared class lacks the method, and so does every other script. Godot 4 compiles the call, and " +
		"fails only when it runs.",
	Repair: "Use the new name. If the method may be absent, test with `has_method`.",
	Planted: `
-- shop.gd --
extends Node

class Purse:
	func spend(): pass

func buy(purse: Purse):
	purse.pay() #! calls pay()
`,
	Healthy: `
-- shop.gd --
extends Node

class Purse:
	func spend(): pass

func buy(purse: Purse):
	purse.spend()
`,
})

// MissingAwait is the rule missing-await.
var MissingAwait = register(Rule{
	ID: "missing-await", Group: gates.Typecheck, Grade: gates.Guess, IsOptIn: true, FoundBy: "typecheck",
	Title: "A coroutine that is called without `await`",
	Fault: "The caller goes on before the coroutine ends. A game mostly means that, so outside tests the rule is off until " +
		"you give it a level. It needs Godot 4.6 or later.",
	Repair: "Add `await`, or mark the call with `@warning_ignore(\"missing_await\")`.",
	Planted: `
-- door.gd --
extends Node

func fade_out():
	await get_tree().process_frame

func leave():
	fade_out() #! is a coroutine called without await
	queue_free()
`,
	Healthy: `
-- door.gd --
extends Node

func fade_out():
	await get_tree().process_frame

func leave():
	await fade_out()
	queue_free()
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
