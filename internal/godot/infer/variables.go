package infer

import (
	"slices"
	"strings"

	"gdgate/internal/godot/classes"
	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/project"
)

// Annotation is the type that follows a colon, an arrow, as or is. It is unknown for none, and for Variant.
func (m *Model) Annotation(script *project.Script, e gdscript.Expr) Value {
	if e == nil {
		return Value{}
	}
	if generic, ok := e.(*gdscript.Generic); ok && len(generic.Args) > 0 {
		name := gdscript.NameOf(generic.X)
		if element := m.Annotation(script, generic.Args[len(generic.Args)-1]); element.Known() {
			return one(m.containerOf(name, element.Types[0]))
		}
		return m.plain(name)
	}
	name, isBare := e.(*gdscript.Ident)
	if isBare && name.Decl == nil && m.Classes.Knows(name.Name) {
		return m.plain(name.Name)
	}
	if class := m.Game.ClassNamed(script, e); class.Class != nil {
		return one(m.Instance(class))
	}
	decl, _ := m.Game.DeclOf(script, e)
	switch {
	case decl != nil && decl.Kind == gdscript.Enumeration:
		return m.plain("int")
	case !isBare || decl != nil || name.Name == "Variant":
		return Value{}
	case name.Name == "void":
		return m.plain("Nil")
	case m.Classes.Globals[name.Name] != nil && m.Classes.Globals[name.Name].Kind == classes.Enum:
		return m.plain("int")
	}
	return m.plain(name.Name)
}

// DeclaredType is the type that a variable, a constant or a parameter must have. It is unknown if that may hold anything.
func (m *Model) DeclaredType(script *project.Script, decl *gdscript.Decl) Value {
	if !decl.Inferred {
		return m.Annotation(script, decl.Type)
	}
	declared := widened(m.Declared(script, decl.Value))
	if declared.Known() && declared.Types[0].IsClass {
		return Value{}
	}
	return declared
}

// widened is the type that the compiler gives a variable from its first value.
func widened(first Value) Value {
	if len(first.Types) != 1 || first.Types[0].IsNull() {
		return Value{pending: first.pending}
	}
	t := first.Types[0]
	return one(Type{Name: t.Name, Class: t.Class, Element: t.Element, IsClass: t.IsClass})
}

// saysAll reports whether nothing that flows into a variable of that type could tell more of it.
func (m *Model) saysAll(declared Value) bool {
	if !declared.Known() {
		return false
	}
	t := declared.Types[0]
	class := m.Classes.Classes[t.Name]
	mayTellMore := slices.Contains([]string{"Array", "Dictionary", "Callable", "Signal", "String", "StringName"}, t.Name)
	return t.Element != nil || class != nil && class.BuiltIn && !mayTellMore
}

// refined is what a value of a declared type may be, given what flows into it.
func (m *Model) refined(declared, flow Value) Value {
	switch {
	case !declared.Known():
		return Value{Route: flow.Route}
	case m.saysAll(declared):
		return declared
	case flow.pending:
		return flow
	}
	wanted := declared.Types[0]
	value := flow.each(func(t Type) Value {
		if !t.IsClass && m.isA(t, wanted) {
			return one(t)
		}
		if !t.IsNull() && !m.accepts(wanted, t) {
			return pending // it never gets in
		}
		return declared
	})
	if !value.Known() {
		value = declared
	}
	value.Route = flow.Route
	return value
}

// declaredOr is refined, but leaves the flow as it is where no type is written.
func (m *Model) declaredOr(annotation gdscript.Expr, declared, flow Value) Value {
	if !declared.Known() && (annotation == nil || gdscript.NameOf(annotation) == "Variant") {
		return flow
	}
	return m.refined(declared, flow)
}

func (m *Model) valueOfDecl(script *project.Script, decl *gdscript.Decl) Value {
	switch decl.Kind {
	case gdscript.Function, gdscript.Signal:
		return m.valueOfMember(m.memberFor(script, decl))
	case gdscript.InnerClass:
		class, _ := decl.Value.(*gdscript.Class)
		return m.classItself(project.Type{Script: script, Class: class})
	case gdscript.Enumeration:
		return one(Type{Name: "Dictionary", Details: Details{Literal: Code{script, decl.Value}, frozen: true}})
	case gdscript.EnumValue:
		return m.plain("int")
	case gdscript.Binding:
		return Value{}
	}
	if known := m.slots[spotOfDecl(script, decl)]; known != nil && known.final {
		return known.value
	}
	declaredType := func() Value { return m.DeclaredType(script, decl) }
	return m.read(spotOfDecl(script, decl), declaredType, func() Value {
		if decl.Variadic {
			return m.plain("Array")
		}
		declared := declaredType()
		if !m.follows() && decl.Type == nil && !decl.Inferred && m.keepsItsValue(decl) {
			return widened(m.value(script, decl.Value))
		}
		if m.saysAll(declared) || !m.follows() && (decl.Kind != gdscript.Constant || decl.Type != nil) {
			return declared
		}
		if decl.Kind == gdscript.Constant {
			// A constant with no written type is its value, even if that is a class.
			declared = m.Annotation(script, decl.Type)
		}
		return m.declaredOr(decl.Type, declared, m.flowInto(script, decl))
	})
}

func (m *Model) keepsItsValue(decl *gdscript.Decl) bool {
	if decl.Kind != gdscript.Variable || !m.Game.KeepsItsValue(decl) {
		return false
	}
	return decl.Local || !m.setByName[decl.Name]
}

func (m *Model) flowInto(script *project.Script, decl *gdscript.Decl) Value {
	if decl.Kind == gdscript.Constant && !m.isGodot3() {
		return m.value(script, decl.Value).frozen()
	}
	if decl.Property != nil {
		if getter, ok := decl.Property.Getter.(*gdscript.Func); ok {
			return m.returned(script, getter).mutable()
		}
		return Value{}
	}
	value := m.firstValue(script, decl)
	assignments, all := m.sitesOf(script, decl, func(at site) bool { return at.Assigned != nil })
	if !all {
		return Value{}
	}
	for _, at := range assignments {
		value = value.join(m.assignedAt(at))
	}
	assigned := len(assignments) > 0
	startsNull := decl.Kind == gdscript.Variable && (decl.Value == nil || gdscript.NameOf(decl.Value) == "null")
	switch {
	case startsNull && !assigned && !decl.Local && !isExported(decl):
		return Value{} // something that was not seen must set it
	case startsNull && value.pending && !assigned:
		return m.plain("Nil")
	case startsNull:
		return m.unlessChanged(script, decl, value).orNull()
	}
	return m.unlessChanged(script, decl, value)
}

func (v Value) holdsLiteral() bool {
	return slices.ContainsFunc(v.Types, func(t Type) bool { return t.Details != Details{} && (t.Name == "Array" || t.Name == "Dictionary") })
}

// unlessChanged drops the literal from a value if any use of its variable can change that.
func (m *Model) unlessChanged(script *project.Script, decl *gdscript.Decl, value Value) Value {
	if !value.holdsLiteral() {
		return value
	}
	changes, all := m.sitesOf(script, decl, func(at site) bool { return !onlyReads(*at.Use, at.above) })
	if all && len(changes) == 0 {
		return value
	}
	keepsKeys := func(t Type) bool {
		return !slices.ContainsFunc(changes, func(at site) bool { return !m.keepsKeys(at, t) })
	}
	if all && value.All(keepsKeys) {
		return value.changed(func(t *Type) { t.overwritten = t.Name == "Dictionary" })
	}
	return value.mutable()
}

// firstValue leaves out the null with which a variable starts.
func (m *Model) firstValue(script *project.Script, decl *gdscript.Decl) Value {
	switch {
	case decl.Kind == gdscript.Parameter:
		return m.passedTo(script, decl)
	case decl.Kind == gdscript.LoopVariable:
		if loop, ok := m.homes[decl].(*gdscript.For); ok {
			return m.iterated(script, loop.In)
		}
		return Value{}
	case isExported(decl):
		return m.stored(script, decl)
	case !decl.Local && m.isReachedByName(decl.Name):
		// A scene or a string names it, but its route holds for as long as no assignment is seen.
		return Value{Route: m.value(script, decl.Value).Route}
	case decl.Value == nil && decl.Type != nil && !m.IsObject(m.Annotation(script, decl.Type)):
		return Value{}
	case decl.Value == nil || gdscript.NameOf(decl.Value) == "null":
		return pending
	}
	return m.value(script, decl.Value)
}

// IsObject reports whether a value is certainly an object.
func (m *Model) IsObject(value Value) bool {
	return value.All(func(t Type) bool { return t.Class.Class != nil || m.Classes.Descends(t.Name, "Object") })
}

func isExported(decl *gdscript.Decl) bool {
	return slices.ContainsFunc(decl.Annotations, func(a *gdscript.Annotation) bool { return strings.HasPrefix(a.Name, "export") })
}

func (m *Model) assignedAt(at site) Value {
	value := m.value(at.script, at.Assigned)
	if assign, ok := at.Parent.(*gdscript.Assign); ok && !assign.Op.Is("=") {
		value = m.operate(m.value(at.script, at.Node), strings.TrimSuffix(assign.Op.String(), "="), value)
	}
	if at.Receiver != nil && gdscript.NameOf(at.Receiver) != "self" {
		return value.handedOver()
	}
	return value
}

// mostNamesakes bounds the uses of a name that are told apart from those of one member.
const mostNamesakes = 8 * MaxSources

// sitesOf lists the uses of a declaration that are of interest. all is false if there are too many.
func (m *Model) sitesOf(script *project.Script, decl *gdscript.Decl, matters func(site) bool) (found []site, all bool) {
	lists := [][]site{m.own[spotOfDecl(script, decl)]}
	if !decl.Local {
		lists = append(lists, m.named[decl.Name])
	}
	looked := 0
	for _, list := range lists {
		for _, at := range list {
			if !matters(at) {
				continue
			}
			looked++
			if m.mayMean(at, script, decl) {
				found = append(found, at)
			}
			if len(found) > MaxSources || looked > mostNamesakes {
				return nil, false
			}
		}
	}
	return found, true
}

// mayMean reports whether a use of a member's name may be one of that member.
func (m *Model) mayMean(at site, script *project.Script, decl *gdscript.Decl) bool {
	owner := script.ClassAt(decl.NameAt)
	switch {
	case at.Decl != nil:
		return true
	case at.Receiver == nil:
		return m.extends(at.script.ClassAt(at.At), owner)
	}
	// Only what is declared counts here, so that the answer stays the same while the solver runs.
	object := m.Declared(at.script, at.Receiver)
	return !object.Known() || slices.ContainsFunc(object.Types, func(t Type) bool { return m.mayBe(t, m.Instance(owner)) })
}
