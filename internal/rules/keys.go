package rules

import (
	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/infer"
)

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

// hasKey reports whether each dictionary that a value may be certainly has a key.
func (p *Pass) hasKey(table infer.Value, key infer.Code) bool {
	return table.All(func(t infer.Type) bool { return p.keysOf(t.Literal).texts[p.Model().Text(key.Script, key.Expr)] })
}

func isEmpty(table infer.Type) bool {
	literal, ok := table.Literal.Expr.(*gdscript.Dict)
	return ok && len(literal.Entries) == 0
}
