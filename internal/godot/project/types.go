package project

import (
	"slices"

	"gdgate/internal/godot/gdscript"
)

// Type is a class of the project, or a type of the engine, or the zero Type if it is unknown.
// It does not tell a class from an instance of it.
type Type struct {
	Script *Script
	Class  *gdscript.Class
	// Native names the engine's class or built-in type, if Class is nil.
	Native string
}

// TypeOf works out the type of an expression in a script, from what is declared. A variable with
// no type has that of its first value, if nothing assigns to it.
func (p *Project) TypeOf(script *Script, e gdscript.Expr) Type {
	return (&inference{game: p}).typeOf(script, e)
}

// DeclOf finds the declaration of a name or a member, and its script. Both are nil if it is not the project's.
func (p *Project) DeclOf(script *Script, e gdscript.Expr) (*gdscript.Decl, *Script) {
	return (&inference{game: p}).declOf(script, e)
}

// StringValue is gdscript.File.StringValue, and also knows a constant that another script declares.
func (p *Project) StringValue(script *Script, e gdscript.Expr) (text string, whole bool) {
	for in := (&inference{game: p}); in.step(); {
		decl, owner := in.declOf(script, e)
		if decl == nil || decl.Kind != gdscript.Constant {
			break
		}
		script, e = owner, decl.Value
	}
	return script.Tree().StringValue(e)
}

// Ancestry returns a class of the project and the classes of the project that it descends from, nearest first.
func (p *Project) Ancestry(t Type) []Type {
	var line []Type
	for ; t.Class != nil && !slices.Contains(line, t); t = (&inference{game: p}).baseOf(t) {
		line = append(line, t)
	}
	return line
}

// maxInferenceSteps ends a search through declarations that refer to each other.
const maxInferenceSteps = 500

type inference struct {
	game  *Project
	steps int
}

func (in *inference) step() bool {
	in.steps++
	return in.steps <= maxInferenceSteps
}

func typeOfScript(script *Script) Type {
	if script == nil {
		return Type{}
	}
	return Type{Script: script, Class: script.Tree().Class}
}

func typeAround(script *Script, n gdscript.Node) Type {
	return Type{Script: script, Class: script.Tree().ClassAt(n.Range().Start)}
}

func (in *inference) baseOf(t Type) Type {
	if t.Class.Base != nil {
		return Type{Script: t.Script, Class: t.Class.Base}
	}
	// A global class comes first, since looking among the inherited members would need this very answer.
	if name, ok := t.Class.Extends.(*gdscript.Ident); ok && name.Decl == nil {
		return in.global(name.Name)
	}
	return in.named(t.Script, t.Class.Extends)
}

func (in *inference) global(name string) Type {
	if script := in.game.Classes[name]; script != nil {
		return typeOfScript(script)
	}
	return Type{Native: name}
}

// named reads what follows extends, as or a colon.
func (in *inference) named(script *Script, e gdscript.Expr) Type {
	switch e := e.(type) {
	case *gdscript.String:
		return typeOfScript(in.game.Scripts[in.game.Resolve(script.Path, e.Value)])
	case *gdscript.Generic:
		return in.named(script, e.X)
	case *gdscript.Selector:
		decl, owner := in.member(in.named(script, e.X), e.Name)
		return in.declared(decl, owner)
	case *gdscript.Ident:
		if e.Decl == nil && in.game.Classes[e.Name] != nil {
			return in.global(e.Name)
		} else if decl, owner := in.declOf(script, e); decl != nil {
			return in.declared(decl, owner)
		}
		return in.global(e.Name)
	}
	return in.typeOf(script, e)
}

func (in *inference) member(t Type, name string) (*gdscript.Decl, *Script) {
	for ; t.Class != nil && in.step(); t = in.baseOf(t) {
		if decl := t.Class.Member(name); decl != nil {
			return decl, t.Script
		}
	}
	return nil, nil
}

func (in *inference) declOf(script *Script, e gdscript.Expr) (*gdscript.Decl, *Script) {
	switch e := gdscript.Unparen(e).(type) {
	case *gdscript.Ident:
		if e.Decl != nil {
			return e.Decl, script
		}
		return in.member(typeAround(script, e), e.Name)
	case *gdscript.Selector:
		return in.member(in.typeOf(script, e.X), e.Name)
	}
	return nil, nil
}

func (in *inference) declared(decl *gdscript.Decl, script *Script) Type {
	if decl == nil || !in.step() {
		return Type{}
	}
	switch class, isClass := decl.Value.(*gdscript.Class); {
	case isClass:
		return Type{Script: script, Class: class}
	case decl.Type != nil:
		return in.named(script, decl.Type)
	case decl.Inferred || decl.Kind == gdscript.Constant || decl.Kind == gdscript.Variable && in.game.KeepsItsValue(decl):
		return in.typeOf(script, decl.Value)
	}
	return Type{}
}

func (in *inference) typeOf(script *Script, e gdscript.Expr) Type {
	if !in.step() {
		return Type{}
	}
	switch e := gdscript.Unparen(e).(type) {
	case *gdscript.Ident:
		return in.typeOfName(script, e)
	case *gdscript.Selector:
		return in.declared(in.declOf(script, e))
	case *gdscript.Call:
		return in.returned(script, e)
	case *gdscript.Binary:
		if e.Op.Is("as") {
			return in.named(script, e.Y)
		}
	case *gdscript.Index:
		if decl, owner := in.declOf(script, e.X); decl != nil {
			if collection, ok := decl.Type.(*gdscript.Generic); ok && len(collection.Args) > 0 {
				return in.named(owner, collection.Args[len(collection.Args)-1])
			}
		}
	case *gdscript.NodePath:
		return Type{Native: "Node"}
	case *gdscript.Dict:
		return Type{Native: "Dictionary"}
	case *gdscript.Array:
		return Type{Native: "Array"}
	}
	return Type{}
}

func (in *inference) typeOfName(script *Script, name *gdscript.Ident) Type {
	switch name.Name {
	case "self":
		return typeAround(script, name)
	case "super":
		return in.baseOf(typeAround(script, name))
	}
	if decl, owner := in.declOf(script, name); decl != nil {
		return in.declared(decl, owner)
	}
	if file, ok := in.game.Autoloads()[name.Name]; ok && in.game.Scripts[file] == nil {
		return Type{Native: "Node"}
	} else if ok {
		return typeOfScript(in.game.Scripts[file])
	}
	return typeOfScript(in.game.Classes[name.Name])
}

func (in *inference) returned(script *Script, call *gdscript.Call) Type {
	method, isMethod := call.Fun.(*gdscript.Selector)
	name := gdscript.NameOf(call.Fun)
	if isMethod && name == "new" {
		return in.named(script, method.X)
	}
	if !isMethod && (name == "preload" || name == "load") && len(call.Args) > 0 {
		if path, whole := script.Tree().StringValue(call.Args[0]); whole {
			return typeOfScript(in.game.Scripts[in.game.ResolveLoad(script.Path, name, path)])
		}
		return Type{}
	}
	if decl, owner := in.declOf(script, call.Fun); decl != nil {
		if function, ok := decl.Value.(*gdscript.Func); ok && decl.Kind == gdscript.Function {
			return in.named(owner, function.Result)
		}
	} else if name == "get_node" || name == "get_node_or_null" {
		return Type{Native: "Node"}
	}
	return Type{}
}
