package rules

import (
	"fmt"
	"slices"

	"gdgate/gates"
	"gdgate/internal/godot/infer"
)

var _ = register(Rule{
	ID:     "assignment-type",
	Group:  gates.Misuse,
	Grade:  gates.Break,
	Title:  "A variable is given a value of the wrong type",
	Fault:  "A typed variable, a property or a function's result gets a node or a value that can never be of its type. Godot 4 only.",
	Repair: "Convert the value, or change the declared type.",
	Planted: `
-- hud.gd --
extends Node

@onready var score: Label = $Score #! score is Label, but is given Timer
-- hud.tscn --
[node name="Hud" type="Node"]
script = @(hud.gd)
[node name="Score" type="Timer" parent="."]
`,
	Healthy: `
-- hud.tscn --
[node name="Hud" type="Node"]
script = @(hud.gd)
[node name="Score" type="Label" parent="."]
`,
	NeedsGodot4: true,
	Run:         findAssignmentTypes,
})

func findAssignmentTypes(p *Pass) {
	for _, s := range p.stores() {
		given := p.Model().Of(s.script, s.given)
		// A script's variable that is set from outside is made from the value, as by int("5").
		isText := func(t infer.Type) bool { return t.Name == "String" || t.Name == "StringName" }
		isParsed := s.onObject && !s.native && s.declared.Is("int", "float") && slices.ContainsFunc(given.Types, isText)
		if given.Is("Nil") || isParsed || !p.Model().Rejects(s.declared, given) {
			continue
		}
		p.Report(Fault{
			At:      AtNode(s.script, s.given),
			Message: fmt.Sprintf("%s is %s, but is given %s", s.target, s.declared.Describe(), given.Describe()),
			Hint:    "That is an error when the line runs. Convert the value, or change the type.",
			IsGuess: s.isDefault,
		})
	}
}
