package rules

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"gdgate/gates"
	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/infer"
)

var _ = register(Rule{
	ID:     "missing-key",
	Group:  gates.Misuse,
	Grade:  gates.Break,
	Title:  "A fixed dictionary is read by a key that it lacks",
	Fault:  "The dictionary is written out, nothing adds to it, and it has no such key, or no key of that type.",
	Repair: "Correct the key, or add it.",
	Planted: `
-- shop.gd --
extends Node

var prices = {"rye": 2, "wheat": 3}

func _ready():
	print(prices["weat"]) #! prices has no key "weat"
`,
	Healthy: `
-- shop.gd --
extends Node

var prices = {"rye": 2, "wheat": 3}

func _ready():
	print(prices["wheat"])
`,
	Run: findMissingKeys,
})

func findMissingKeys(p *Pass) {
	model := p.Model()
	for script, use := range p.memberUses() {
		assign, _ := use.Parent.(*gdscript.Assign)
		isWritten := use.Assigned != nil && assign != nil && assign.Op.Is("=")
		isEntry := use.Through == "" || use.Through == "[]"
		if use.Receiver == nil || use.Call != nil || isWritten || !isEntry {
			continue
		}
		table := model.Of(script, use.Receiver)
		if !table.Is("Dictionary") {
			continue
		}
		var key gdscript.Expr = &gdscript.String{Span: nameOf(use), Value: use.Name}
		if index, ok := use.Node.(*gdscript.Index); ok {
			key = index.Index
		} else if model.Classes.Member("Dictionary", use.Name) != nil {
			continue
		}
		if !p.lacksKey(table, infer.Code{Script: script, Expr: key}) || p.asksFirst(script, use.Receiver, key) {
			continue
		}
		name := cmp.Or(gdscript.NameOf(use.Receiver), "the dictionary")
		fault := Fault{At: AtNode(script, key), Hint: "That is an error when the line runs. Use one of its keys."}
		fault.Message = fmt.Sprintf("%s has no key of the type %s", name, model.Of(script, key).Describe())
		if wanted := model.Text(script, key); wanted != "" {
			fault.Message = fmt.Sprintf("%s has no key %q", name, wanted)
			fault.Hint = Suggest(wanted, slices.Collect(maps.Keys(p.keysOf(table.Solid()[0].Literal).texts)), "Correct the key, or add it.")
		}
		p.Report(fault)
	}
}
