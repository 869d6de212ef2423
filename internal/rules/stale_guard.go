package rules

import (
	"fmt"

	"gdgate/gates"
	"gdgate/internal/godot/infer"
)

var _ = register(Rule{
	ID:    "stale-guard",
	Group: gates.Wiring,
	Grade: gates.Guess,
	Title: "A `has_method` or `has_signal` can never be true",
	Fault: "No class that the object can have has the name, so the code behind the test is skipped in silence. " +
		"That may be meant, as for an optional hook.",
	Repair: "If it was renamed, use the new name here.",
	Planted: `
-- blade.gd --
extends Area2D

func hit(body):
	if body.has_method("take_hit"): #! is never true
		body.hurt()
-- slime.gd --
extends Node2D

func hurt():
	queue_free()
`,
	Healthy: `
-- blade.gd --
extends Area2D

func hit(body):
	if body.has_method("hurt"):
		body.hurt()
`,
	Run: findStaleGuards,
})

var guarded = map[string]string{"has_method": "method", "has_signal": "signal"}

func findStaleGuards(p *Pass) {
	model := p.Model()
	for script, use := range p.memberUses() {
		kind := guarded[use.Name]
		if kind == "" || use.Arg(0) == nil {
			continue
		}
		name, object := model.Text(script, use.Arg(0)), model.Receiver(script, use)
		if object.Route != nil && use.Receiver != nil {
			// The test itself makes the model doubt what the scenes say.
			object = model.NodeAtEnd(script, object.Route)
		}
		// A test on one of the engine's own objects is there for its other versions.
		isEngines := func(t infer.Type) bool {
			return t.Class.Class == nil && (t.Exact || !model.Classes.Descends(t.Name, "Node"))
		}
		isVersionTest := object.All(isEngines) && object.Route == nil
		mayBeAdded := kind == "signal" && model.IsCalled("add_user_signal")
		if name == "" || isVersionTest || mayBeAdded || model.MayBeOutsider(script, use.Receiver) {
			continue
		}
		fault := Fault{At: AtNode(script, use.Arg(0))}
		switch {
		case !model.AnyHas(name):
			fault.Message = fmt.Sprintf("%s(%q) is never true: no script of the project, and no class of the engine, has that %s",
				use.Name, name, kind)
			fault.Hint = SuggestIfAlike(name, model.NamesOf(infer.Value{}), "If it was renamed, use the new name here.")
		case use.Receiver != nil && object.Route != nil && model.Lookup(object, name, infer.Called).Missing():
			fault.Message = fmt.Sprintf("%s(%q) is never true of %s", use.Name, name, object.Describe())
			fault.Hint = "Attach the script that has it, or ask another node."
		default:
			continue
		}
		p.Report(fault)
	}
}
