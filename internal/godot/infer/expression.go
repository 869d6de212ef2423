package infer

import (
	"strings"

	"gdgate/internal/godot/classes"
	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/project"
)

// value evaluates an expression with the slots as they are now.
func (m *Model) value(script *project.Script, e gdscript.Expr) Value {
	e = gdscript.Unparen(e)
	switch e := e.(type) {
	case nil:
		return Value{}
	case *gdscript.Number:
		if _, whole := script.Tree().Value(e).(int64); whole {
			return m.plain("int")
		}
		return m.plain("float")
	case *gdscript.String:
		return one(Type{Name: kindOfText(script, e), Details: Details{Literal: Code{script, e}}})
	case *gdscript.Array:
		return one(Type{Name: "Array", Untyped: true, Details: Details{Literal: Code{script, e}}})
	case *gdscript.Dict:
		return one(Type{Name: "Dictionary", Untyped: true, Details: Details{Literal: Code{script, e}}})
	}
	if name, ok := e.(*gdscript.Ident); ok && name.Decl != nil {
		return m.tested(script, e, m.valueOfDecl(script, name.Decl))
	}
	key := spot{script, e.Range()}
	if value, done := m.values[key]; done || m.depth >= MaxDepth {
		return value
	}
	reads := m.openReads
	m.depth++
	value := m.tested(script, e, m.evaluate(script, e))
	m.depth--
	if m.openReads == reads {
		m.values[key] = value
	}
	return value
}

func kindOfText(script *project.Script, text *gdscript.String) string {
	switch script.Tree().Source[text.Start] {
	case '&':
		return "StringName"
	case '^', '@':
		return "NodePath"
	}
	return "String"
}

func (m *Model) evaluate(script *project.Script, e gdscript.Expr) Value {
	switch e := e.(type) {
	case *gdscript.Ident:
		return m.name(script, e)
	case *gdscript.Selector:
		return m.selected(script, m.value(script, e.X), e.Name)
	case *gdscript.Index:
		return m.indexed(script, e)
	case *gdscript.Call:
		return m.called(script, e, false)
	case *gdscript.NodePath:
		return m.nodeAt(script, m.self(script, e.Start), e.Path)
	case *gdscript.Func:
		return one(Type{Name: "Callable", Details: Details{Member: m.lambda(script, e)}})
	case *gdscript.Ternary:
		return m.value(script, e.Then).join(m.value(script, e.Else))
	case *gdscript.Unary:
		return m.unary(script, e)
	case *gdscript.Binary:
		return m.binary(script, e)
	}
	return Value{}
}

// tested applies what the function's own tests say of an expression's type.
func (m *Model) tested(script *project.Script, e gdscript.Expr, value Value) Value {
	switch {
	case !m.follows():
	case m.tests.narrowed[e] != nil:
		return m.refined(m.Annotation(script, m.tests.narrowed[e]), value)
	case m.tests.doubted[e] && !value.pending:
		return Value{Types: m.Declared(script, e).Types, Route: value.Route}
	}
	return value
}

func (m *Model) self(script *project.Script, offset int32) Value {
	class := script.ClassAt(offset)
	value, known := m.selves[class]
	if !known {
		value = one(m.Instance(class))
		if class.Class.Outer == nil {
			value.Route = m.route(Route{Start: FromSelf})
		}
		m.selves[class] = value
	}
	return value
}

func (m *Model) name(script *project.Script, name *gdscript.Ident) Value {
	switch name.Name {
	case "true", "false":
		return m.plain("bool")
	case "null":
		return m.plain("Nil")
	case "self":
		return m.self(script, name.Start)
	case "super":
		return m.base(script.ClassAt(name.Start))
	}
	if inherited := m.Inherited(m.Instance(script.ClassAt(name.Start)), name.Name); inherited != nil {
		return m.valueOfMember(inherited)
	}
	return m.global(script, name.Name)
}

// base is what super stands for. No method that overrides one of its own is ever called through it.
func (m *Model) base(class project.Type) Value {
	t := m.Instance(class)
	t.Class, t.Exact = project.Type{}, true
	if line := m.Ancestry(class); len(line) > 1 {
		t.Class = line[1]
	}
	return one(t)
}

func (m *Model) global(script *project.Script, name string) Value {
	switch {
	case m.Game.Classes[name] != nil:
		return m.classItself(m.Game.Classes[name].Class())
	case m.Game.Autoloads()[name] != "":
		return m.NodeAtEnd(script, m.route(Route{Start: FromAutoload, Name: name}))
	case m.Classes.Singletons[name] != "":
		return one(Type{Name: m.Classes.Singletons[name]})
	case m.Classes.Knows(name):
		return one(Type{Name: name, IsClass: true})
	case name == "PI" || name == "TAU" || name == "INF" || name == "NAN":
		return m.plain("float")
	case m.Classes.Globals[name] != nil && m.Classes.Globals[name].Kind == classes.Constant:
		return m.plain("int")
	}
	return Value{}
}

func (m *Model) classItself(class project.Type) Value {
	t := m.Instance(class)
	t.IsClass = true
	return one(t)
}

// selected is the value of object.name.
func (m *Model) selected(script *project.Script, object Value, name string) Value {
	if node, isKnown := m.nodeOfTree(script, object, name); isKnown {
		return node
	}
	if name == "data" && object.Is("JSON") && m.follows() {
		return parsedJSON
	}
	value := object.each(func(t Type) Value {
		if t.Name == "Dictionary" {
			return m.entry(t, name)
		}
		return m.eachMember(t, name, Read, m.valueOfMember)
	})
	value.Route = m.rebased(value.Route, object.Route)
	return value
}

// eachMember joins what becomes of each member that a name may stand for. A built-in value that has none gives no value.
func (m *Model) eachMember(on Type, name string, access Access, becomes func(*Member) Value) Value {
	found := m.lookupOn(on, name, access)
	if found.Open || len(found.Members) == 0 && !m.isBuiltIn(on) {
		return Value{}
	}
	value := pending
	for _, member := range found.Members {
		value = value.join(becomes(member))
	}
	return value
}

func (m *Model) isBuiltIn(t Type) bool {
	class := m.Classes.Classes[t.Name]
	return class != nil && class.BuiltIn && m.follows()
}

func (m *Model) valueOfMember(member *Member) Value {
	switch {
	case member.IsMethod():
		return one(Type{Name: "Callable", Details: Details{Member: member}})
	case member.IsSignal():
		return one(Type{Name: "Signal", Details: Details{Member: member}})
	case member.Native != nil:
		return m.written(member.Native.Type)
	}
	return m.valueOfDecl(member.Class.Script, member.Decl)
}

func (m *Model) unary(script *project.Script, e *gdscript.Unary) Value {
	switch {
	case e.Op.Is("not", "!"):
		return m.plain("bool")
	case e.Op.Is("await"):
		if call, ok := gdscript.Unparen(e.X).(*gdscript.Call); ok {
			return m.called(script, call, true).each(func(t Type) Value {
				if t.Name == "Signal" {
					return Value{}
				}
				return one(t)
			})
		}
		return Value{}
	}
	return m.value(script, e.X).each(func(t Type) Value {
		result, _ := m.operator(t, "unary"+e.Op.String())
		return m.written(result)
	})
}

func (m *Model) binary(script *project.Script, e *gdscript.Binary) Value {
	switch {
	case e.Op.Is("as"):
		return m.refined(m.Annotation(script, e.Y), m.followed(script, e.X))
	case e.Op.Is("and", "&&", "or", "||", "in", "not in", "is", "is not", "==", "!=", "<", "<=", ">", ">="):
		return m.plain("bool")
	}
	return m.operate(m.value(script, e.X), e.Op.String(), m.value(script, e.Y))
}

// followed is unknown in the model that goes by declarations alone.
func (m *Model) followed(script *project.Script, e gdscript.Expr) Value {
	if !m.follows() {
		return Value{}
	}
	return m.value(script, e)
}

func (m *Model) operate(left Value, op string, right Value) Value {
	return left.each(func(l Type) Value {
		if op == "%" && l.Name == "String" {
			return m.plain("String")
		}
		return right.each(func(r Type) Value {
			if m.lacksOperator(l, op, r) {
				return pending // an operation that fails gives no value
			}
			result, _ := m.operator(l, op+" "+r.Name)
			return m.written(result)
		})
	})
}

func (m *Model) operator(left Type, opAndRight string) (result string, exists bool) {
	if class := m.Classes.Classes[left.Name]; class != nil && !left.IsClass {
		result, exists = class.Operators[opAndRight]
	}
	return result, exists
}

// written is the value of a type as the table of classes writes it.
func (m *Model) written(name string) Value {
	if element, typed := strings.CutPrefix(name, "Array["); typed {
		return one(m.containerOf("Array", Type{Name: strings.TrimSuffix(element, "]")}))
	}
	if name == "" {
		return Value{}
	}
	return m.plain(name)
}
