package rules

import (
	"fmt"

	"gdgate/gates"
	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/project"
)

var _ = register(Rule{
	ID:     "freed-before-guard",
	Group:  gates.Misuse,
	Grade:  gates.Guess,
	Title:  "An object is cast or tested before its `is_instance_valid`",
	Fault:  "In Godot 4, `as` and `is` raise an error on an object that has been freed. A guard that comes after them is never reached.",
	Repair: "Call `is_instance_valid` on the stored value first.",
	Planted: `
-- turret.gd --
extends Node2D

var target

func aim():
	if target is Node2D and is_instance_valid(target): #! target is tested with "is"
		look_at(target.position)
`,
	Healthy: `
-- turret.gd --
extends Node2D

var target

func aim():
	if is_instance_valid(target) and target is Node2D:
		look_at(target.position)
`,
	Run: findFreedBeforeGuard,
})

func findFreedBeforeGuard(p *Pass) {
	if p.Game.Major() == 3 {
		return
	}
	for script, both := range Each[*gdscript.Binary](p) {
		test, isBinary := gdscript.Unparen(both.X).(*gdscript.Binary)
		if !isBinary {
			continue
		}
		if test.Op.Is("is") && both.Op.Is("and", "&&") && guards(script, both.Y, test.X) {
			p.Report(Fault{
				At:      AtNode(script, test),
				Message: fmt.Sprintf(`%s is tested with "is" before is_instance_valid`, script.Tree().Text(test.X)),
				Hint:    "That is an error once the object has been freed. Call is_instance_valid first.",
			})
		}
	}
}

func guards(script *project.Script, guard, object gdscript.Expr) bool {
	call, ok := gdscript.Unparen(guard).(*gdscript.Call)
	if !ok || gdscript.NameOf(call.Fun) != "is_instance_valid" || len(call.Args) != 1 {
		return false
	}
	return script.Tree().Text(call.Args[0]) == script.Tree().Text(object)
}
