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

// Plants has the one that each engine run loads first.
func (Check) Plants(p *plan.Plan) []check.Plant {
	if p.Project == nil {
		return nil
	}
	return []check.Plant{typeError}
}
