package rules

import "gdgate/gates"

// MissingAnimation is the rule missing-animation.
var MissingAnimation = register(Rule{
	ID: "missing-animation", Group: gates.Wiring, Grade: gates.Break, FoundBy: "wiring",
	Title: "An animation that the player lacks",
	Fault: "A script, an autoplay or a tree names an animation that the `AnimationPlayer`, `AnimationTree` or " +
		"`AnimatedSprite2D` does not have.",
	Repair: "Add the animation, or correct the name.",
	Planted: `
-- hero.gd --
extends AnimatedSprite2D

func _ready():
	play("run") #! has no animation run
-- hero.tscn --
[sub_resource type="SpriteFrames" id="1"]
animations = [{"frames": [], "loop": true, "name": &"walk", "speed": 5.0}]
[node name="Hero" type="AnimatedSprite2D"]
sprite_frames = SubResource("1")
script = @(hero.gd)
`,
	Healthy: `
-- hero.gd --
extends AnimatedSprite2D

func _ready():
	play("walk")
`,
})

// MissingAction is the rule missing-action.
var MissingAction = register(Rule{
	ID: "missing-action", Group: gates.Wiring, Grade: gates.Break, FoundBy: "wiring",
	Title:  "An input action that the input map lacks",
	Fault:  "A script or a `TouchScreenButton` names an action that is not in the input map, and that no script adds.",
	Repair: "Add the action in Project Settings > Input Map, or correct the name.",
	Planted: `
-- project.godot --
config_version=5
[input]
jump={"deadzone": 0.2, "events": []}
-- hero.gd --
extends Node

func wants_to_jump():
	return Input.is_action_pressed("leap") #! the input map has no action leap
`,
	Healthy: `
-- hero.gd --
extends Node

func wants_to_jump():
	return Input.is_action_pressed("jump")
`,
})

// EmptyGroup is the rule empty-group.
var EmptyGroup = register(Rule{
	ID: "empty-group", Group: gates.Wiring, Grade: gates.Break, FoundBy: "wiring",
	Title: "A group that no node is ever in",
	Fault: "A script asks for a group that no scene and no script puts a node in. The call does nothing, and raises no " +
		"error.",
	Repair: "Add a node to the group, or correct the name.",
	Planted: `
-- alarm.gd --
extends Node

func guards():
	return get_tree().get_nodes_in_group("guard") #! no node is ever in the group guard
-- guard.tscn --
[node name="Guard" type="Node" groups=["guards"]]
`,
	Healthy: `
-- alarm.gd --
extends Node

func guards():
	return get_tree().get_nodes_in_group("guards")
`,
})

// MissingTranslation is the rule missing-translation.
var MissingTranslation = register(Rule{
	ID: "missing-translation", Group: gates.Wiring, Grade: gates.Guess, FoundBy: "wiring",
	Title:  "A key that no translation has",
	Fault:  "Players see the key itself. Only text that looks like a key is checked, such as `MENU_START` or `menu.start`.",
	Repair: "Add the key to a translation, or correct it.",
	Planted: `
-- text.csv --
keys,en
MENU_START,Start
-- menu.gd --
extends Button

func _ready():
	text = tr("MENU_BEGIN") #! no translation has the key MENU_BEGIN
`,
	Healthy: `
-- menu.gd --
extends Button

func _ready():
	text = tr("MENU_START")
`,
})
