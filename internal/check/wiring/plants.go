package wiring

import (
	"gdgate/gates"
	"gdgate/internal/check"
	"gdgate/internal/plan"
	"gdgate/internal/rules"
)

const plantedScene = `[gd_scene format=3]

[sub_resource type="GDScript" id="1"]
script/source = "extends Node
func _ready():
	$GdgatePlantedNode.hide()
	emit_signal('gdgate_planted_signal')
	load('res://gdgate_planted_file.tscn')
"

[node name="Planted" type="Node"]
script = SubResource("1")

[connection signal="ready" from="." to="." method="gdgate_planted_handler"]
`

// Plants is one scene with a built-in script, and four faults in it. Two of them need the engine's classes.
func (Check) Plants(p *plan.Plan) []check.Plant {
	if p.Project == nil {
		return nil
	}
	plant := func(rule *rules.Rule, control, says string, line int) check.Plant {
		return check.Plant{
			Control: control, Cause: "This build of gdgate is faulty; install it again.", NeedsClasses: true,
			Name: "wiring.tscn", Source: plantedScene, Joins: true, Reason: gates.Wiring, Rule: rule.ID, Says: says, Line: line,
		}
	}
	return []check.Plant{
		plant(rules.MissingNode, "a node path that leads nowhere", "GdgatePlantedNode", 6),
		plant(rules.MissingSignal, "a signal that is gone", "gdgate_planted_signal", 7),
		plant(rules.MissingFile, "a path to a file that is gone", "gdgate_planted_file", 8),
		plant(rules.MissingMethod, "a connection to a method that is gone", "gdgate_planted_handler", 14),
	}
}
