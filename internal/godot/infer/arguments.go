package infer

import (
	"slices"
	"strings"

	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/project"
)

// calledByEngine is the methods that the engine calls on any object, and that no class lists.
var calledByEngine = []string{
	"_init", "_notification", "_get", "_set", "_validate_property", "_property_can_revert", "_property_get_revert",
}

// passedTo is what a parameter is given. That is known only if every way of calling its function has been seen.
func (m *Model) passedTo(script *project.Script, param *gdscript.Decl) Value {
	method, ok := m.homes[param].(*gdscript.Decl)
	if !ok {
		return Value{}
	}
	member := m.memberFor(script, method)
	position := slices.Index(member.Func.Params, param)
	if native := m.Classes.Member(m.native[member.Class], method.Name); native != nil && native.Virtual && position < len(native.Params) {
		return m.written(native.Params[position])
	}
	sites, all := m.sitesOf(script, method, func(site) bool { return true })
	connections := m.connections[method.Name]
	if !all || len(connections) > MaxSources || len(sites)+len(connections) == 0 || m.hasHiddenCallers(member) {
		return Value{}
	}
	value := pending
	if param.Value != nil {
		value = m.value(script, param.Value)
	}
	for _, at := range sites {
		value = value.join(m.passedAt(at, position).handedOver())
	}
	for _, saved := range connections {
		value = value.join(m.passedBy(saved, position))
	}
	return value
}

// hasHiddenCallers is true of a method that overrides or is overridden, since a call of one may reach the other.
func (m *Model) hasHiddenCallers(method *Member) bool {
	declaresToo := func(class project.Type) bool { return class != method.Class && class.Class.Declares(method.Name) }
	isVirtual := strings.HasPrefix(method.Name, "_") && len(m.Classes.Declarers(method.Name)) > 0
	return isVirtual || slices.Contains(calledByEngine, method.Name) || m.isReachedByName(method.Name) ||
		slices.ContainsFunc(m.Ancestry(method.Class), declaresToo) || slices.ContainsFunc(m.heirs[method.Class], declaresToo)
}

func (m *Model) passedAt(at site, position int) Value {
	if at.Call != nil {
		return m.argument(at.script, at.Call, position)
	}
	if call, ok := at.Parent.(*gdscript.Call); ok && len(call.Args) > 0 && call.Args[0] == at.Node {
		switch method, _ := call.Fun.(*gdscript.Selector); gdscript.NameOf(call.Fun) {
		case "disconnect", "is_connected":
			return pending
		case "connect":
			if method != nil && len(call.Args) == 1 {
				return m.value(at.script, method.X).each(func(signal Type) Value { return m.sentBy(signal.Member, position) })
			}
		}
	}
	return Value{}
}

// argument is empty for one that the call leaves out.
func (m *Model) argument(script *project.Script, call *gdscript.Call, position int) Value {
	if position >= len(call.Args) {
		return pending
	}
	return m.value(script, call.Args[position])
}

func (m *Model) passedBy(saved connection, position int) Value {
	attr := saved.Attrs.Get
	sender := m.NodeIn(saved.file, attr("from").Text)
	if !sender.Known() || attr("binds").Kind != 0 || attr("unbinds").Kind != 0 {
		return Value{}
	}
	return m.eachMember(sender.Types[0], attr("signal").Text, Read, func(signal *Member) Value { return m.sentBy(signal, position) })
}

// sentBy goes by how a script's signal is emitted, since nothing holds that to its declaration.
func (m *Model) sentBy(signal *Member, position int) Value {
	switch {
	case signal == nil || !signal.IsSignal() || signal.Native == nil && m.isReachedByName(signal.Name):
		return Value{}
	case signal.Native != nil && position < len(signal.Native.Params):
		return m.written(signal.Native.Params[position])
	case signal.Native != nil:
		return Value{}
	}
	sites, all := m.sitesOf(signal.Class.Script, signal.Decl, func(at site) bool { return !at.onlyListens() })
	if !all || len(sites) == 0 {
		return Value{}
	}
	value := pending
	for _, at := range sites {
		call, isCall := at.above.(*gdscript.Call)
		if !isCall || call.Fun != at.Parent || gdscript.NameOf(call.Fun) != "emit" {
			return Value{}
		}
		value = value.join(m.argument(at.script, call, position).handedOver().mutable())
	}
	return value
}

// MayBeEmittedUnseen reports whether a signal of the project is handed on, or named where that cannot be followed.
func (m *Model) MayBeEmittedUnseen(signal *Member) bool {
	sites, all := m.sitesOf(signal.Class.Script, signal.Decl, func(at site) bool { return !at.onlyListens() })
	return !all || len(sites) > 0 || m.isReachedByName(signal.Name)
}

// onlyListens reports whether a use of a signal cannot lead to its being emitted.
func (at site) onlyListens() bool {
	if method, ok := at.Parent.(*gdscript.Selector); ok {
		return slices.Contains([]string{"connect", "disconnect", "is_connected", "get_connections", "has_connections"}, method.Name)
	}
	wait, ok := at.Parent.(*gdscript.Unary)
	return ok && wait.Op.Is("await")
}

// Sources lists the expressions from which a loop variable or a parameter gets its values, as far as they can be seen.
// An array that is written out stands for its elements. For any other expression, the list has just that.
func (m *Model) Sources(script *project.Script, e gdscript.Expr) (found []Code) {
	add := func(script *project.Script, e gdscript.Expr) {
		held := []gdscript.Expr{e}
		if list, ok := script.Tree().Origin(e).(*gdscript.Array); ok {
			held = list.Elements
		}
		for _, e := range held {
			found = append(found, Code{script, e})
		}
	}
	decl := script.Tree().DeclOf(e)
	switch home := m.homes[decl].(type) {
	case *gdscript.For:
		add(script, home.In)
	case *gdscript.Decl:
		position := slices.Index(m.memberFor(script, home).Func.Params, decl)
		for _, at := range slices.Concat(m.own[spotOfDecl(script, home)], m.named[home.Name]) {
			if at.Arg(position) != nil && m.mayMean(at, script, home) {
				add(at.script, at.Arg(position))
			}
		}
	default:
		add(script, e)
	}
	return found
}
