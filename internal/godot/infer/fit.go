package infer

import (
	"slices"
	"strings"

	"gdgate/internal/godot/gdscript"
)

// Signature is what a method takes, or what a signal declares.
type Signature struct {
	// Params has the type of each parameter. That is unknown for one that takes anything.
	Params   []Value
	Required int
	Variadic bool
}

// SignatureOf is for a method, a signal or a lambda.
func (m *Model) SignatureOf(member *Member) Signature {
	if native := member.Native; native != nil {
		signature := Signature{Required: native.Required, Variadic: native.Variadic}
		for _, param := range native.Params {
			signature.Params = append(signature.Params, m.written(param))
		}
		return signature
	}
	var signature Signature
	for _, param := range member.Func.Params {
		if param.Variadic {
			signature.Variadic = true
			break
		}
		signature.Params = append(signature.Params, m.DeclaredType(member.Class.Script, param))
		if param.Value == nil {
			signature.Required++
		}
	}
	return signature
}

// Takes reports whether a call may have so many arguments.
func (s Signature) Takes(count int) bool {
	return count >= s.Required && (s.Variadic || count <= len(s.Params))
}

// TypeOfMember is the type that a variable or a property must have.
func (m *Model) TypeOfMember(member *Member) Value {
	switch {
	case member.Native != nil && !member.IsMethod() && !member.IsSignal():
		return m.written(member.Native.Type)
	case member.Decl != nil && member.Decl.Kind == gdscript.Variable:
		return m.DeclaredType(member.Class.Script, member.Decl)
	}
	return Value{}
}

// families groups the built-in types between which Godot 4 converts by itself, at least one way.
var families = [][]string{
	{"bool", "int", "float"},
	{"String", "StringName", "NodePath"},
	{"Vector2", "Vector2i"}, {"Vector3", "Vector3i"}, {"Vector4", "Vector4i"}, {"Rect2", "Rect2i"},
	{"Transform2D", "Transform3D", "Basis", "Quaternion", "Projection"},
}

// Rejects reports whether putting a value into a variable or a parameter of a declared type is certain to fail.
// It never is on Godot 3, whose table has no built-in types.
func (m *Model) Rejects(declared, given Value) bool {
	return len(declared.Types) == 1 && given.All(func(t Type) bool { return !m.accepts(declared.Types[0], t) })
}

func (m *Model) accepts(wanted, given Type) bool {
	to, from := m.Classes.Classes[wanted.Name], m.Classes.Classes[given.Name]
	switch {
	case to == nil || from == nil || m.isGodot3() || wanted.IsNull():
		return true
	case given.IsClass:
		return !to.BuiltIn || wanted.Name == "RID"
	case !to.BuiltIn && !from.BuiltIn:
		return m.mayBe(given, wanted)
	case !to.BuiltIn:
		return given.IsNull()
	case !from.BuiltIn:
		return wanted.Name == "RID"
	case wanted.Name == "Color":
		return slices.Contains([]string{"Color", "String", "int"}, given.Name)
	case wanted.Name == "Array" && strings.HasPrefix(given.Name, "Packed"),
		given.Name == "Array" && strings.HasPrefix(wanted.Name, "Packed"):
		return true
	}
	inFamily := func(family []string) bool {
		return slices.Contains(family, wanted.Name) && slices.Contains(family, given.Name)
	}
	return wanted.Name == given.Name || slices.ContainsFunc(families, inFamily)
}

// RejectsOperands reports whether a binary operator is certain to fail on its two values.
func (m *Model) RejectsOperands(left Value, op string, right Value) bool {
	return left.All(func(l Type) bool { return right.All(func(r Type) bool { return m.lacksOperator(l, op, r) }) })
}

func (m *Model) lacksOperator(left Type, op string, right Type) bool {
	l, r := m.Classes.Classes[left.Name], m.Classes.Classes[right.Name]
	switch {
	case l == nil || r == nil || m.isGodot3() || left.IsClass || right.IsClass || left.IsNull() || right.IsNull():
		return false
	case !l.BuiltIn:
		return r.BuiltIn || op != "==" && op != "!="
	case !r.BuiltIn:
		right.Name = "Object"
	}
	_, exists := m.operator(left, op+" "+right.Name)
	return !exists
}
