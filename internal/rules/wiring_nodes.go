package rules

import "gdgate/gates"

// MissingNode is the rule missing-node.
var MissingNode = register(Rule{
	ID: "missing-node", Group: gates.Wiring, Grade: gates.Break, FoundBy: "wiring",
	Title: "A node path that no node answers",
	Fault: "A `$Path`, a `get_node`, a stored `NodePath`, a connection or a track leads to no node. Paths are followed " +
		"through inherited and instanced scenes, imported models, autoloads and `/root`.",
	Repair: "Correct the path. If the node may be absent, use `get_node_or_null`.",
	Planted: `
-- hud.gd --
extends Control

@onready var fuel = $FuelBar #! hud.tscn has no node FuelBar
-- hud.tscn --
[node name="Hud" type="Control"]
script = @(hud.gd)
[node name="Fuel" type="ProgressBar" parent="."]
`,
	Healthy: `
-- hud.gd --
extends Control

@onready var fuel = $Fuel
`,
})

// MissingUniqueName is the rule missing-unique-name.
var MissingUniqueName = register(Rule{
	ID: "missing-unique-name", Group: gates.Wiring, Grade: gates.Break, FoundBy: "wiring",
	Title: "A `%Name` with which no node is marked",
	Fault: "No node of the scene has that unique name. The lookup gives null, or finds a namesake in the scene that " +
		"instances this one.",
	Repair: "Turn on Access as Unique Name for the node.",
	Planted: `
-- hud.gd --
extends Control

@onready var fuel = %Fuel #! no node with the unique name %Fuel
-- hud.tscn --
[node name="Hud" type="Control"]
script = @(hud.gd)
[node name="Fuel" type="ProgressBar" parent="."]
`,
	Healthy: `
-- hud.tscn --
[node name="Hud" type="Control"]
script = @(hud.gd)
[node name="Fuel" type="ProgressBar" parent="."]
unique_name_in_owner = true
`,
})

// LostOverride is the rule lost-override.
var LostOverride = register(Rule{
	ID: "lost-override", Group: gates.Wiring, Grade: gates.Leftover, Topic: gates.LostValue, FoundBy: "wiring",
	Title: "A change to a node that the base scene has lost",
	Fault: "A scene changes, or adds a child to, a node that its base scene no longer has. The engine drops those values and" +
		" children.",
	Repair: "Use the name that the node has now, or delete the section.",
	Planted: `
-- enemy.tscn --
[node name="Enemy" type="Node2D"]
[node name="Body" type="Sprite2D" parent="."]
-- boss.tscn --
[node name="Boss" instance=@(enemy.tscn)]
[node name="Sprite" parent="."] ;! changes the node Sprite, which is gone
visible = false
`,
	Healthy: `
-- boss.tscn --
[node name="Boss" instance=@(enemy.tscn)]
[node name="Body" parent="."]
visible = false
`,
})

// LostValue is the rule lost-value.
var LostValue = register(Rule{
	ID: "lost-value", Group: gates.Wiring, Grade: gates.Leftover, Topic: gates.LostValue, FoundBy: "wiring",
	Title: "A stored value for a property that is gone",
	Fault: "A scene or resource stores a value for a property that its script or class does not have. The engine drops the " +
		"value in silence, so a renamed export goes back to its default.",
	Repair: "Rename the property in the scene too, or delete the line.",
	Planted: `
-- boss.gd --
extends Node

@export var health := 10
-- boss.tscn --
[node name="Boss" type="Node"]
script = @(boss.gd)
hit_points = 500 ;! a value is stored for hit_points
`,
	Healthy: `
-- boss.tscn --
[node name="Boss" type="Node"]
script = @(boss.gd)
health = 500
`,
})
