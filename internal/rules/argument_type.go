package rules

import "gdgate/gates"

var _ = register(Rule{
	ID:     "argument-type",
	Group:  gates.Misuse,
	Grade:  gates.Break,
	Title:  "A function is given an argument of the wrong type",
	Fault:  "An untyped value, a bound argument or what a signal sends is of a type that the parameter never takes. Godot 4 only.",
	Repair: "Pass or convert the right value, or change the parameter's type.",
	Planted: `
-- tide.gd --
extends Node

func _ready():
	var child = "Wave"
	add_child(child) #! passes String as argument 1
`,
	Healthy: `
-- tide.gd --
extends Node

func _ready():
	var child = Node.new()
	add_child(child)
`,
	NeedsGodot4: true,
	Run:         findArgumentTypes,
})

func findArgumentTypes(p *Pass) {
	for _, failed := range p.failures(wrongType) {
		p.Report(Fault{
			At:      AtNode(failed.script, failed.at),
			Message: failed.describeArgument(p.Model()),
			Hint:    "The engine will not call it. Pass another value, or change the parameter's type.",
			IsGuess: p.mayBeNewer(failed.callee),
		})
	}
}
