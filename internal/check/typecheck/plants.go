package typecheck

import (
	"gdgate/gates"
	"gdgate/internal/check"
	"gdgate/internal/plan"
	"gdgate/internal/rules"
)

var typeError = check.Plant{
	Control: "a script with a type error", Cause: "The type-check cannot see errors: a wrapper script drops stderr, or the project mutes it.",
	Name: "type_error.gd", Source: "extends Node\n\nvar lives: int = \"three\"\n", Line: 3,
	Reason: gates.Typecheck, Rule: rules.CompileError.ID,
}

var goneMethod = check.Plant{
	Control: "a call to a method that is gone",
	Cause:   "This engine does not flag unknown methods as Godot 4 does, or the project keeps its warnings off at run time.",
	Name:    "gone_method.gd", Reason: gates.Typecheck, Rule: rules.UnknownMethod.ID, Says: "gdgate_planted_method", Line: 9,
	Source: `extends RefCounted


class Planted:
	extends RefCounted


func call_what_is_gone(planted: Planted) -> void:
	planted.gdgate_planted_method()
`,
}

// Plants has one for each kind of engine run. Each engine run loads its plant first.
func (c Check) Plants(p *plan.Plan) []check.Plant {
	switch {
	case p.Project == nil:
		return nil
	case c.Major == 3:
		return []check.Plant{typeError}
	}
	return []check.Plant{typeError, goneMethod}
}
