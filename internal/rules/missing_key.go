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
		if use.Receiver == nil || use.Call != nil || use.Assigned != nil || use.Through != "" && use.Through != "[]" {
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

// keys is what is known of the keys of a dictionary that is written out.
type keys struct {
	texts map[string]bool
	// hasNumbers means that some are numbers, and hasOthers that some are neither that nor known text.
	hasNumbers, hasOthers bool
}

func (p *Pass) keysOf(literal infer.Code) keys {
	found, known := p.keys[literal]
	if known {
		return found
	}
	found.texts = map[string]bool{}
	table, isTable := literal.Expr.(*gdscript.Dict)
	// One that starts empty is meant to be filled, in some way that was not seen.
	if !isTable || len(table.Entries) == 0 {
		return keys{hasOthers: true}
	}
	for _, entry := range table.Entries {
		if text, whole := p.Game.StringValue(literal.Script, entry.Key); whole {
			found.texts[text] = true
		} else if p.Model().Of(literal.Script, entry.Key).Is("int", "float") {
			found.hasNumbers = true
		} else {
			found.hasOthers = true
		}
	}
	p.keys[literal] = found
	return found
}

// lacksKey reports whether each dictionary that a value may be certainly lacks a key.
func (p *Pass) lacksKey(table infer.Value, key infer.Code) bool {
	return table.All(func(t infer.Type) bool {
		has := p.keysOf(t.Literal)
		if has.hasOthers {
			return false
		}
		if text := p.Model().Text(key.Script, key.Expr); text != "" {
			return !has.texts[text]
		}
		given := p.Model().Of(key.Script, key.Expr)
		return given.Is("int", "float") && !has.hasNumbers || given.Is("String", "StringName") && len(has.texts) == 0
	})
}
