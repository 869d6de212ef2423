package project

import (
	"slices"

	"gdgate/internal/godot/gdscript"
)

// Type is a class of the project. The zero Type is none.
type Type struct {
	Script *Script
	Class  *gdscript.Class
}

// Class is the script's own class. That of no script is the zero Type.
func (s *Script) Class() Type {
	if s == nil {
		return Type{}
	}
	return Type{s, s.Tree().Class}
}

// ClassAt is the innermost class whose body holds the offset.
func (s *Script) ClassAt(offset int32) Type { return Type{s, s.Tree().ClassAt(offset)} }

// ClassNamed finds the class that follows extends or a colon, or that an autoload, a constant or a preload stands for.
func (p *Project) ClassNamed(script *Script, e gdscript.Expr) Type {
	return (&resolver{game: p}).class(script, e)
}

// DeclOf finds the declaration of a bare name, or of a member of self, a class or an autoload, and its script.
// Both are nil if it is not the project's. What an object in a variable declares is for package infer to say.
func (p *Project) DeclOf(script *Script, e gdscript.Expr) (*gdscript.Decl, *Script) {
	return (&resolver{game: p}).decl(script, e)
}

// StringValue is gdscript.File.StringValue, and also knows a constant that another script declares.
func (p *Project) StringValue(script *Script, e gdscript.Expr) (text string, whole bool) {
	for r := (&resolver{game: p}); r.step(); {
		decl, owner := r.decl(script, e)
		if decl == nil || decl.Kind != gdscript.Constant {
			break
		}
		script, e = owner, decl.Value
	}
	return script.Tree().StringValue(e)
}

// ConstantText is "" unless the whole string is known.
func (p *Project) ConstantText(script *Script, e gdscript.Expr) string {
	if text, whole := p.StringValue(script, e); whole {
		return text
	}
	return ""
}

// Ancestry returns a class of the project and the classes of the project that it descends from, nearest first.
func (p *Project) Ancestry(t Type) []Type {
	var line []Type
	for ; t.Class != nil && !slices.Contains(line, t); t = (&resolver{game: p}).baseOf(t) {
		line = append(line, t)
	}
	return line
}

// maxResolverSteps ends a search through declarations that refer to each other.
const maxResolverSteps = 500

// resolver ties names to declarations across scripts.
type resolver struct {
	game  *Project
	steps int
}

func (r *resolver) step() bool {
	r.steps++
	return r.steps <= maxResolverSteps
}

func (r *resolver) baseOf(t Type) Type {
	if t.Class.Base != nil {
		return Type{t.Script, t.Class.Base}
	}
	// A global class comes first, since looking among the inherited members would need this very answer.
	if name, ok := t.Class.Extends.(*gdscript.Ident); ok && name.Decl == nil {
		return r.game.Classes[name.Name].Class()
	}
	return r.class(t.Script, t.Class.Extends)
}

func (r *resolver) class(script *Script, e gdscript.Expr) Type {
	if !r.step() {
		return Type{}
	}
	switch e := gdscript.Unparen(e).(type) {
	case *gdscript.String:
		return r.game.Scripts[r.game.Resolve(script.Path, e.Value)].Class()
	case *gdscript.Call:
		return r.loaded(script, e)
	case *gdscript.Selector:
		return r.declared(r.decl(script, e))
	case *gdscript.Ident:
		return r.named(script, e)
	}
	return Type{}
}

func (r *resolver) named(script *Script, name *gdscript.Ident) Type {
	switch {
	case name.Name == "self":
		return script.ClassAt(name.Start)
	case name.Name == "super":
		return r.baseOf(script.ClassAt(name.Start))
	case name.Decl == nil && r.game.Classes[name.Name] != nil:
		return r.game.Classes[name.Name].Class()
	}
	if decl, owner := r.decl(script, name); decl != nil {
		return r.declared(decl, owner)
	}
	return r.game.Scripts[r.game.Autoloads()[name.Name]].Class()
}

func (r *resolver) loaded(script *Script, call *gdscript.Call) Type {
	loader, ok := call.Fun.(*gdscript.Ident)
	if !ok || loader.Name != "preload" && loader.Name != "load" || len(call.Args) == 0 {
		return Type{}
	}
	path, whole := script.Tree().StringValue(call.Args[0])
	if !whole {
		return Type{}
	}
	return r.game.Scripts[r.game.ResolveLoad(script.Path, loader.Name, path)].Class()
}

func (r *resolver) declared(decl *gdscript.Decl, script *Script) Type {
	if decl == nil {
		return Type{}
	}
	switch value := decl.Value.(type) {
	case *gdscript.Class:
		return Type{script, value}
	case *gdscript.String:
		return Type{}
	}
	if decl.Kind == gdscript.Constant || decl.Kind == gdscript.Variable && r.game.KeepsItsValue(decl) {
		return r.class(script, decl.Value)
	}
	return Type{}
}

func (r *resolver) decl(script *Script, e gdscript.Expr) (*gdscript.Decl, *Script) {
	switch e := gdscript.Unparen(e).(type) {
	case *gdscript.Ident:
		if e.Decl != nil {
			return e.Decl, script
		}
		return r.member(script.ClassAt(e.Start), e.Name)
	case *gdscript.Selector:
		return r.member(r.class(script, e.X), e.Name)
	}
	return nil, nil
}

func (r *resolver) member(t Type, name string) (*gdscript.Decl, *Script) {
	for ; t.Class != nil && r.step(); t = r.baseOf(t) {
		if decl := t.Class.Member(name); decl != nil {
			return decl, t.Script
		}
	}
	return nil, nil
}
