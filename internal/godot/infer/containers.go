package infer

import (
	"slices"

	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/project"
)

var (
	takesElement = []string{"front", "back", "pop_front", "pop_back", "pop_at", "pick_random"}
	keepsType    = []string{"duplicate", "duplicate_deep", "filter", "slice"}
	// readsOnly is the methods that change no array or dictionary.
	readsOnly = []string{
		"get", "has", "has_all", "keys", "values", "size", "is_empty", "empty", "find", "find_key", "rfind", "count", "hash",
		"front", "back", "pick_random", "min", "max", "duplicate", "duplicate_deep", "filter", "slice", "map", "reduce",
		"any", "all", "merged",
	}
)

var parsedJSON = Value{Types: []Type{
	{Name: "Dictionary", Untyped: true, Details: Details{Parsed: true}}, {Name: "Array", Untyped: true, Details: Details{Parsed: true}},
	{Name: "String"}, {Name: "float"}, {Name: "bool"},
}}

func (m *Model) calledOnContainer(name string, on Type) (value Value, special bool) {
	switch {
	case on.Name == "Array" && slices.Contains(takesElement, name):
		return m.element(on), true
	case slices.Contains(keepsType, name):
		on.Details = Details{}
		return one(on), true
	case on.Name == "Array" && name == "map":
		return one(Type{Name: "Array", Untyped: true}), true
	case on.Name == "Dictionary" && (name == "keys" || name == "values"):
		return one(Type{Name: "Array", Untyped: on.Untyped}), true
	}
	return Value{}, false
}

func (m *Model) indexed(script *project.Script, e *gdscript.Index) Value {
	return m.value(script, e.X).each(func(t Type) Value {
		key, isText := m.Game.StringValue(script, e.Index)
		switch {
		case isText && t.Name == "Dictionary":
			return m.entry(t, key)
		case isText && slices.Contains([]string{"Array", "String", "float", "bool"}, t.Name):
			return pending // that fails
		case t.Name == "Dictionary" || t.Name == "Array":
			return m.element(t)
		}
		return m.value(script, e.Index).each(func(index Type) Value {
			if index.Name != "int" {
				return Value{}
			}
			return m.element(t)
		})
	})
}

// element is any one thing that an array, a dictionary or a string holds.
func (m *Model) element(container Type) Value {
	if container.Element != nil {
		return one(*container.Element)
	}
	if container.Parsed {
		return parsedJSON.mutable()
	}
	var held []gdscript.Expr
	switch literal := container.Literal.Expr.(type) {
	case *gdscript.Array:
		held = literal.Elements
	case *gdscript.Dict:
		for _, entry := range literal.Entries[:min(len(literal.Entries), MaxSources+1)] {
			held = append(held, entry.Value)
		}
	case *gdscript.Enum:
		return m.plain("int")
	default:
		if class := m.Classes.Classes[container.Name]; class != nil && !container.IsClass {
			return m.written(class.Indexed)
		}
	}
	return m.heldIn(container, held...)
}

func (m *Model) entry(dictionary Type, key string) Value {
	literal, ok := dictionary.Literal.Expr.(*gdscript.Dict)
	if !ok || len(literal.Entries) > MaxSources {
		return m.element(dictionary)
	}
	for _, entry := range literal.Entries {
		if text, ok := entry.Key.(*gdscript.String); ok && text.Value == key {
			return m.heldIn(dictionary, entry.Value)
		}
	}
	return Value{}
}

func (m *Model) heldIn(container Type, held ...gdscript.Expr) Value {
	if len(held) == 0 || len(held) > MaxSources || container.overwritten || !m.follows() {
		return Value{}
	}
	value := pending
	for _, e := range held {
		value = value.join(m.value(container.Literal.Script, e))
	}
	if container.frozen {
		return value.frozen()
	}
	return value.mutable().handedOver()
}

func (v Value) frozen() Value {
	if !v.holdsLiteral() {
		return v
	}
	return v.changed(func(t *Type) { t.frozen = t.Literal.Expr != nil && (t.Name == "Array" || t.Name == "Dictionary") })
}

// iterated is what a for loop takes out of a value.
func (m *Model) iterated(script *project.Script, in gdscript.Expr) Value {
	if call, ok := in.(*gdscript.Call); ok && script.Tree().IsGlobal(call.Fun, "range") {
		return m.plain("int")
	}
	if call, ok := in.(*gdscript.Call); ok && gdscript.NameOf(call.Fun) == "get_nodes_in_group" && !m.AnyScriptHas("get_nodes_in_group") {
		return m.inGroup(script, call)
	}
	return m.value(script, in).each(func(t Type) Value {
		switch t.Name {
		case "int", "float":
			return m.plain(t.Name)
		case "Dictionary", "Vector2", "Vector2i", "Vector3", "Vector3i":
			return Value{}
		}
		return m.element(t)
	})
}

// onlyReads reports whether a use of an array or a dictionary neither changes it nor hands it on. above holds the use's parent.
func onlyReads(at gdscript.Use, above gdscript.Node) bool {
	assign, isAssigned := above.(*gdscript.Assign)
	isTarget := isAssigned && assign.Target == at.Parent
	switch parent := at.Parent.(type) {
	case *gdscript.Assign:
		return parent.Target == at.Node && parent.Op.Is("=")
	case *gdscript.Index:
		return !isTarget
	case *gdscript.Selector:
		call, isCall := above.(*gdscript.Call)
		return !isTarget && (!isCall || call.Fun != parent || slices.Contains(readsOnly, parent.Name))
	case *gdscript.Binary:
		return parent.Op.Is("in", "not in", "%", "==", "!=", "is", "is not", "and", "&&", "or", "||")
	case *gdscript.Call:
		fun, isBare := parent.Fun.(*gdscript.Ident)
		return isBare && slices.Contains([]string{"len", "str", "print", "typeof"}, fun.Name)
	case *gdscript.Unary:
		return parent.Op.Is("not", "!")
	case *gdscript.For, *gdscript.Branch:
		return true
	}
	return false
}

// keepsKeys reports whether a use that changes a dictionary only gives a new value to a key that its literal has.
func (m *Model) keepsKeys(at site, dictionary Type) bool {
	literal, isLiteral := dictionary.Literal.Expr.(*gdscript.Dict)
	assign, isAssigned := at.above.(*gdscript.Assign)
	if !isLiteral || !isAssigned || assign.Target != at.Parent {
		return false
	}
	key := gdscript.NameOf(at.Parent)
	if index, ok := at.Parent.(*gdscript.Index); ok {
		key = m.Game.ConstantText(at.script, index.Index)
	}
	hasKey := func(entry gdscript.Entry) bool {
		text, ok := entry.Key.(*gdscript.String)
		return ok && text.Value == key
	}
	return !assign.Op.Is("=") || key != "" && len(literal.Entries) <= MaxSources && slices.ContainsFunc(literal.Entries, hasKey)
}
