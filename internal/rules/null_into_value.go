package rules

import (
	"fmt"

	"gdgate/gates"
	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/infer"
)

var _ = register(Rule{
	ID:    "null-into-value",
	Group: gates.Misuse,
	Grade: gates.Break,
	Title: "`null` is put into a type that cannot hold it",
	Fault: "Only objects can be `null`; an `int`, a `String` or an `Array` cannot. " +
		"A `get` with no default gives `null` for a missing key, which is only a warning. Godot 4 only.",
	Repair: "Give a value of the type, or a default.",
	Planted: `
-- title.gd --
extends Node

func show_name(known: bool):
	var shown: String = "Ada" if known else null #! shown is String
	print(shown)
`,
	Healthy: `
-- title.gd --
extends Node

func show_name(known: bool):
	var shown: String = "Ada" if known else ""
	print(shown)
`,
	NeedsGodot4: true,
	Run:         findNullsInValues,
})

var null = infer.Value{Types: []infer.Type{{Name: "Nil"}}}

func findNullsInValues(p *Pass) {
	for _, s := range p.stores() {
		if !p.Model().Rejects(s.declared, null) {
			continue
		}
		fault := Fault{At: AtNode(s.script, s.given), Message: fmt.Sprintf("%s is %s, ", s.target, s.declared.Describe())}
		switch {
		case p.Model().Of(s.script, s.given).Is("Nil"):
			fault.Message += "but is given null"
			fault.Hint = "That is an error when the line runs. Give it a value of its type."
			fault.IsGuess = s.isDefault
		case p.mayFindNothing(s):
			fault.Message += "but is given null if the key is missing"
			fault.Hint = "Give a default as the last argument."
			fault.IsGuess = true
		default:
			continue
		}
		p.Report(fault)
	}
}

// mayFindNothing reports whether the value is a lookup with no default, of a key that nothing shows to be there.
func (p *Pass) mayFindNothing(s store) bool {
	call, position := p.lookupIn(s.script, s.given)
	if call == nil || len(call.Args) != position {
		return false
	}
	container, key := call.Receiver(), call.Args[position-1]
	table := p.Model().Of(s.script, container)
	if !table.Is("Dictionary", "ConfigFile") || p.asksFirst(s.script, container, key) {
		return false
	}
	if decl := s.script.Tree().DeclOf(key); decl != nil && decl.Kind == gdscript.LoopVariable {
		return false
	}
	// A table that is written out and never changed has the keys that its author meant.
	return p.keysOf(table.Solid()[0].Literal).hasOthers || p.lacksKey(table, infer.Code{Script: s.script, Expr: key})
}
