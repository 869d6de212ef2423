package rules

import (
	"slices"

	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/infer"
	"gdgate/internal/godot/project"
)

// store is a value that code puts where a type is declared: in a variable, in a property, or as a function's result.
type store struct {
	script *project.Script
	// target names the variable or the function, and declared is its type.
	target   string
	declared infer.Value
	// given is the value, or one arm of it.
	given gdscript.Expr
	// converted marks an array that is written out where the compiler may give it the declared type.
	converted bool
	// onObject means that the value goes through an object or a setter, and native that it is the engine's.
	onObject, native bool
	// isDefault means that given is what a lookup falls back on, as in get(key, given).
	// mayHaveKey means that the project makes that dictionary itself, and may well put the key in.
	isDefault, mayHaveKey bool
}

// defaultAt has the engine's lookups, and the position of the value that each falls back on.
var defaultAt = map[string]int{"get": 1, "get_meta": 1, "get_setting": 1, "get_value": 2}

func (p *Pass) stores() []store {
	if p.stored != nil {
		return *p.stored
	}
	p.stored = &[]store{}
	for _, script := range p.Scripts() {
		gdscript.Walk(script.Tree().Class, func(n gdscript.Node, above []gdscript.Node) bool {
			if found := p.storeAt(script, n, above); found.declared.Known() && found.given != nil {
				*p.stored = append(*p.stored, p.alternatives(found)...)
			}
			return true
		})
	}
	return *p.stored
}

func (p *Pass) storeAt(script *project.Script, n gdscript.Node, above []gdscript.Node) store {
	model := p.Model()
	found := store{script: script, converted: true}
	switch n := n.(type) {
	case *gdscript.Decl:
		if n.Kind == gdscript.Variable {
			found.target, found.given = n.Name, n.Value
			found.declared = model.Annotation(script, n.Type)
		}
	case *gdscript.Return:
		found.target, found.given = "the result", n.Value
		for _, outer := range slices.Backward(above) {
			if function, ok := outer.(*gdscript.Func); ok {
				found.declared = model.Annotation(script, function.Result)
				break
			}
		}
	case *gdscript.Assign:
		if use, ok := script.Tree().UseAt(n.Target, []gdscript.Node{n}); ok && n.Op.Is("=") && use.Through == "" {
			return p.assignment(script, use)
		}
	}
	return found
}

func (p *Pass) assignment(script *project.Script, use gdscript.Use) store {
	model := p.Model()
	found := store{script: script, target: use.Name, given: use.Assigned, converted: true, onObject: use.Receiver != nil}
	if use.Decl != nil {
		found.declared = model.DeclaredType(script, use.Decl)
		found.onObject = use.Decl.Property != nil
		return found
	}
	members := model.Lookup(model.Receiver(script, use), use.Name, infer.Read)
	if members.Open || len(members.Members) == 0 {
		return found
	}
	first := model.TypeOfMember(members.Members[0])
	for _, member := range members.Members {
		// A part of a built-in value, as in color.a, has rules of its own.
		isPart := member.Native != nil && model.Classes.Classes[member.Owner].BuiltIn
		if isPart || !slices.Equal(model.TypeOfMember(member).Types, first.Types) {
			return found
		}
		found.native = found.native || member.Native != nil
	}
	found.declared, found.converted = first, !p.isFoundAtRunTime(script, use)
	return found
}

// alternatives gives each arm of a conditional, and the default of a lookup, a store of its own.
func (p *Pass) alternatives(whole store) (stores []store) {
	arms := infer.Arms(whole.given)
	for _, arm := range arms {
		part := whole
		_, isLiteral := arm.(*gdscript.Array)
		part.given, part.converted = arm, whole.converted && isLiteral && len(arms) == 1
		stores = append(stores, part)
		if call, position := p.lookupIn(whole.script, arm); call != nil && position < len(call.Args) {
			table, key := p.Model().Of(whole.script, call.Receiver()), infer.Code{Script: whole.script, Expr: call.Args[position-1]}
			part.given, part.isDefault = call.Args[position], true
			isOwn := func(t infer.Type) bool { return t.Untyped && !t.Parsed }
			part.mayHaveKey = table.All(isOwn) && !table.All(isEmpty) && !p.lacksKey(table, key)
			if !p.hasKey(table, key) {
				stores = append(stores, part)
			}
		}
	}
	return stores
}

// lookupIn returns the call if it is one of the engine's lookups, with the position of its default.
func (p *Pass) lookupIn(script *project.Script, e gdscript.Expr) (*gdscript.Call, int) {
	call, isCall := e.(*gdscript.Call)
	if !isCall {
		return nil, 0
	}
	name := gdscript.NameOf(call.Fun)
	position, isLookup := defaultAt[name]
	if !isLookup {
		return nil, 0
	}
	// A script may have a method of that name, which means something else.
	isEngines := func(t infer.Type) bool { return t.Class.Class == nil && p.Model().Classes.Member(t.Name, name) != nil }
	if len(p.Model().Declarers(name)) > 0 && !p.Model().Of(script, call.Receiver()).All(isEngines) {
		return nil, 0
	}
	return call, position
}
