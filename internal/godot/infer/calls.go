package infer

import (
	"slices"
	"strings"

	"gdgate/internal/godot/classes"
	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/project"
)

// called is the value of a call. That of a coroutine is known only if it is awaited.
func (m *Model) called(script *project.Script, call *gdscript.Call, awaited bool) Value {
	var object Value
	name := gdscript.NameOf(call.Fun)
	switch fun := call.Fun.(type) {
	case *gdscript.Selector:
		object = m.value(script, fun.X)
	case *gdscript.Ident:
		if value, isGlobal := m.calledGlobal(script, call, fun); isGlobal {
			return value
		}
		object = m.self(script, call.Start)
	}
	if node, isKnown := m.nodeOfTree(script, object, strings.TrimPrefix(name, "get_")); isKnown {
		return node
	}
	if node, isLookup := m.calledOnNode(script, call, name, object); isLookup {
		return node
	}
	return object.each(func(t Type) Value {
		if value, special := m.calledSpecially(script, call, name, t); special {
			return value
		}
		return m.eachMember(t, name, Called, func(member *Member) Value { return m.resultOf(member, awaited) })
	}).handedOver()
}

// calledGlobal is for the functions and constructors that need no object. As in the compiler, those go before a method.
func (m *Model) calledGlobal(script *project.Script, call *gdscript.Call, fun *gdscript.Ident) (value Value, isGlobal bool) {
	class, global := m.Classes.Classes[fun.Name], m.Classes.Globals[fun.Name]
	switch {
	case fun.Name == "preload" || fun.Name == "load":
		return m.loaded(script, call, fun.Name), true
	case fun.Name == "len":
		return m.plain("int"), true
	case fun.Name == "range":
		return m.plain("Array"), true
	case class != nil && class.BuiltIn:
		return m.plain(fun.Name), true
	case global != nil && global.Kind == classes.Method:
		return m.written(global.Type), true
	}
	return Value{}, false
}

// IsGlobalCall reports whether a use calls a function that needs no object, such as print or Vector2.
func (m *Model) IsGlobalCall(script *project.Script, use gdscript.Use) bool {
	fun, bare := use.Node.(*gdscript.Ident)
	if !bare || use.Call == nil {
		return false
	}
	_, isGlobal := m.calledGlobal(script, use.Call, fun)
	return isGlobal
}

// calledOnNode is for the methods that lead from one node to another, unless the object has another of that name.
func (m *Model) calledOnNode(script *project.Script, call *gdscript.Call, name string, object Value) (value Value, isLookup bool) {
	takesPath := (name == "get_node" || name == "get_node_or_null") && len(call.Args) == 1
	if !takesPath && name != "get_parent" {
		return Value{}, false
	}
	hasAnother := func(t Type) bool {
		isNode := m.Classes.Descends(t.Name, "Node") || !m.Classes.Knows(t.Name) && object.Route != nil
		return !isNode || slices.ContainsFunc(m.lookupOn(t, name, Called).Members, (*Member).isOfProject)
	}
	if !object.Known() && object.Route == nil || slices.ContainsFunc(object.Solid(), hasAnother) {
		return Value{}, false
	}
	nodePath := ".."
	if takesPath {
		nodePath = m.Game.ConstantText(script, call.Args[0])
	}
	return m.nodeAt(script, object, nodePath), true
}

func (m *Member) isOfProject() bool { return m.Native == nil }

// calledSpecially is for the engine's methods that give more than their signature says.
func (m *Model) calledSpecially(script *project.Script, call *gdscript.Call, name string, on Type) (value Value, special bool) {
	switch {
	case on.IsClass && name == "new":
		return one(Type{Name: on.Name, Class: on.Class, Exact: true}), true
	case on.Name == "JSON" && (name == "parse_string" || name == "get_data") && m.follows():
		return parsedJSON, true
	case on.Name == "SceneTree" && name == "get_first_node_in_group":
		return m.inGroup(script, call), true
	case on.Name == "ResourceLoader" && name == "load":
		return m.loaded(script, call, name), true
	case on.Name == "PackedScene" && (name == "instantiate" || name == "instance") && on.Resource.File != "":
		return m.NodeAtEnd(script, m.route(Route{Start: FromScene, Name: on.Resource.File})), true
	case on.Name == "Callable" && (name == "bind" || name == "unbind") && on.Member != nil:
		binding := Binding{script, call, on.Binding}
		on.Binding = intern(m.bindings, binding, binding)
		return one(on), true
	case on.Name == "Array" || on.Name == "Dictionary":
		return m.calledOnContainer(name, on)
	case name == "duplicate" && !on.IsClass && on.Class.Class == nil && m.Classes.Member(on.Name, name) != nil:
		return one(Type{Name: on.Name}), true
	}
	return Value{}, false
}

func (m *Model) loaded(script *project.Script, call *gdscript.Call, loader string) Value {
	if len(call.Args) == 0 {
		return Value{}
	}
	value := pending
	for _, arm := range Arms(call.Args[0]) {
		path, whole := m.Game.StringValue(script, arm)
		if !whole {
			return Value{}
		}
		value = value.join(m.valueOfFile(m.Game.ResolveLoad(script.Path, loader, path)))
	}
	return value
}

func (m *Model) resultOf(member *Member, awaited bool) Value {
	switch {
	case !member.IsMethod():
		return Value{}
	case member.Native != nil:
		return m.written(member.Native.Type)
	case m.IsCoroutine(member.Func) && !awaited:
		return Value{}
	}
	return m.returned(member.Class.Script, member.Func)
}

// returned is what a function gives. One with no type that only stands in for those of its heirs gives null.
func (m *Model) returned(script *project.Script, function *gdscript.Func) Value {
	declared := m.Annotation(script, function.Result)
	if !m.follows() || function.Body == nil || m.saysAll(declared) {
		return declared
	}
	return m.read(spot{script, function.Span}, func() Value { return declared }, func() Value {
		returns := m.bodyOf(function).returns
		if len(returns) > MaxSources {
			return declared
		}
		value := pending
		for _, statement := range returns {
			if statement.Value != nil {
				value = value.join(m.value(script, statement.Value))
			}
		}
		if !slices.ContainsFunc(returns, func(r *gdscript.Return) bool { return r.Value != nil }) {
			value = m.plain("Nil")
		}
		return m.declaredOr(function.Result, declared, value.handedOver())
	})
}

// Callees lists the functions that a use may call. It is Open if there may be others, or if the name may be no function at all.
func (m *Model) Callees(script *project.Script, use gdscript.Use) Lookup {
	if m.IsGlobalCall(script, use) {
		return Lookup{Open: true}
	}
	object := m.Receiver(script, use)
	if use.Name == "new" && len(object.Types) == 1 && object.Types[0].IsClass {
		maker := m.Inherited(object.Types[0], "_init")
		if maker == nil || maker.Native != nil {
			return Lookup{Open: true}
		}
		return Lookup{Members: []*Member{maker}}
	}
	found := m.Lookup(object, use.Name, Called)
	found.Open = found.Open || slices.ContainsFunc(found.Members, func(member *Member) bool { return !member.IsMethod() })
	return found
}

// DeclOf finds the project's one declaration for a name or a member, and its script. Both are nil if there is none, or several.
func (m *Model) DeclOf(script *project.Script, e gdscript.Expr) (*gdscript.Decl, *project.Script) {
	selector, ok := gdscript.Unparen(e).(*gdscript.Selector)
	if !ok {
		return m.Game.DeclOf(script, e)
	}
	if len(m.declarers[selector.Name]) == 0 {
		return nil, nil
	}
	for _, model := range []*Model{m.declared, m} {
		if types := model.Of(script, selector.X).Solid(); len(types) == 1 {
			if found := m.Inherited(types[0], selector.Name); found != nil && found.Decl != nil {
				return found.Decl, found.Class.Script
			}
		}
	}
	return nil, nil
}
