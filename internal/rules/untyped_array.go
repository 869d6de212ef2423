package rules

import (
	"fmt"
	"slices"
	"strings"

	"gdgate/gates"
	"gdgate/internal/godot/infer"
)

var _ = register(Rule{
	ID:    "untyped-array",
	Group: gates.Misuse,
	Grade: gates.Break,
	Title: "A typed array is given an array of another type",
	Fault: "An `Array[String]` takes no untyped array, even if that is empty or holds only strings. " +
		"What `map()` or `JSON` gives is untyped, and so is a `[]` that stands as a default or in a conditional.",
	Repair: "Use `assign()`, or write `[] as Array[String]`.",
	Planted: `
-- journal.gd --
extends Node

var errands: Array[String] = []

func restore(saved: Dictionary):
	errands = saved.get("errands", []) #! errands is Array[String]
`,
	Healthy: `
-- journal.gd --
extends Node

var errands: Array[String] = []

func restore(saved: Dictionary):
	errands.assign(saved.get("errands", []))
`,
	NeedsGodot4: true,
	Run:         findUntypedArrays,
})

func findUntypedArrays(p *Pass) {
	for _, s := range p.stores() {
		if s.converted || s.native {
			continue
		}
		given := p.Model().Of(s.script, s.given)
		// A packed array is converted for a parameter, but not for a variable.
		isPacked := given.All(func(t infer.Type) bool { return strings.HasPrefix(t.Name, "Packed") })
		if isOtherArray(p.Model(), s.declared, given) || isPacked && isTypedArray(s.declared) && !s.onObject {
			message := fmt.Sprintf("%s is %s, but is given %s", s.target, s.declared.Describe(), given.Describe())
			if s.isDefault {
				message += " if the key is missing"
			}
			const hint = "The engine converts no array here. Copy the elements with assign()."
			p.Report(Fault{At: AtNode(s.script, s.given), Message: message, Hint: hint, IsGuess: s.mayHaveKey})
		}
	}
	for _, failed := range p.failures(wrongArray) {
		p.Report(Fault{
			At:      AtNode(failed.script, failed.at),
			Message: failed.describeArgument(p.Model()),
			Hint:    "The engine converts no array here. Copy the elements into a typed variable with assign(), and pass that.",
		})
	}
}

// isOtherArray reports whether a typed array is wanted, and one with certainly another type, or none, is given.
func isOtherArray(model *infer.Model, declared, given infer.Value) bool {
	if !isTypedArray(declared) {
		return false
	}
	wanted := *declared.Types[0].Element
	isOther := func(t infer.Type) bool {
		hasOtherType := t.Element != nil && *t.Element != wanted
		return t.Name == "Array" && (t.Untyped || hasOtherType)
	}
	fails := func(t infer.Type) bool {
		return isOther(t) || model.Rejects(declared, infer.Value{Types: []infer.Type{t}})
	}
	return slices.ContainsFunc(given.Types, isOther) && given.All(fails)
}

func isTypedArray(declared infer.Value) bool {
	return declared.Is("Array") && declared.Types[0].Element != nil
}
