package rules

import "gdgate/gates"

// MissingMethod is the rule missing-method.
var MissingMethod = register(Rule{
	ID: "missing-method", Group: gates.Wiring, Grade: gates.Break, FoundBy: "wiring",
	Title: "A method that is gone",
	Fault: "A call, a connection or a track names a method that the node, class or autoload lacks. That includes a name in a" +
		" string, as in `call_deferred(\"open\")`. On a value of unknown type, the method is reported if no script and no " +
		"engine class has it.",
	Repair: "Use the new name. If the method may be absent, test with `has_method`.",
	Planted: `
-- door.gd --
extends Node

func open():
	pass
-- room.gd --
extends Node

func _ready():
	$Door.unlock() #! door.gd has no method unlock
-- room.tscn --
[node name="Room" type="Node"]
script = @(room.gd)
[node name="Door" type="Node" parent="."]
script = @(door.gd)
`,
	Healthy: `
-- room.gd --
extends Node

func _ready():
	$Door.open()
`,
})

// MissingSignal is the rule missing-signal.
var MissingSignal = register(Rule{
	ID: "missing-signal", Group: gates.Wiring, Grade: gates.Break, FoundBy: "wiring",
	Title:  "A signal that is gone",
	Fault:  "A script emits, awaits or connects a signal that the object lacks, or a scene connects one.",
	Repair: "Use the new name, or declare the signal.",
	Planted: `
-- door.gd --
extends Node

signal opened

func open():
	emit_signal("unlocked") #! door.gd has no signal unlocked
`,
	Healthy: `
-- door.gd --
extends Node

signal opened

func open():
	emit_signal("opened")
`,
})

// MissingProperty is the rule missing-property.
var MissingProperty = register(Rule{
	ID: "missing-property", Group: gates.Wiring, Grade: gates.Break, FoundBy: "wiring",
	Title:  "A variable or property that is gone",
	Fault:  "A script or an animation track uses a variable or property that the node, class or autoload lacks.",
	Repair: "Use the new name.",
	Planted: `
-- project.godot --
config_version=5
[autoload]
Purse="*res://purse.gd"
-- purse.gd --
extends Node

var coins := 0
-- shop.gd --
extends Node

func sell():
	Purse.gold += 5 #! purse.gd has no member gold
`,
	Healthy: `
-- shop.gd --
extends Node

func sell():
	Purse.coins += 5
`,
})

// HandlerArguments is the rule handler-arguments.
var HandlerArguments = register(Rule{
	ID: "handler-arguments", Group: gates.Wiring, Grade: gates.Break, FoundBy: "wiring",
	Title: "A handler that cannot take what its signal passes",
	Fault: "The connected method takes another number of arguments than the signal passes, or a string where it passes a " +
		"number and the like. The engine does not call it.",
	Repair: "Change the parameters, or bind or unbind arguments in the connection.",
	Planted: `
-- mute.gd --
extends Button

func _on_toggled():
	pass
-- mute.tscn --
[node name="Mute" type="Button"]
script = @(mute.gd)
[connection signal="toggled" from="." to="." method="_on_toggled"] ;! the signal toggled passes 1 argument
`,
	Healthy: `
-- mute.gd --
extends Button

func _on_toggled(_is_on):
	pass
`,
})
