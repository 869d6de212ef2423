package classes

import (
	"cmp"
	"encoding/json"
	"strings"
)

// api is the part of Godot 4's extension_api.json that gdgate uses.
type api struct {
	Classes          []apiClass
	BuiltinClasses   []apiClass  `json:"builtin_classes"`
	UtilityFunctions []apiMethod `json:"utility_functions"`
	GlobalEnums      []apiEnum   `json:"global_enums"`
	Singletons       []apiValue
}

type apiClass struct {
	Name, Inherits     string
	APIType            string `json:"api_type"`
	IndexingReturnType string `json:"indexing_return_type"`
	Methods, Signals   []apiMethod
	Members, Constants []apiValue
	Enums              []apiEnum
	Properties         []struct{ Name, Getter string }
	Operators          []struct {
		Name       string
		RightType  string `json:"right_type"`
		ReturnType string `json:"return_type"`
	}
}

type apiMethod struct {
	Name        string
	Arguments   []apiValue
	ReturnType  string   `json:"return_type"`
	ReturnValue apiValue `json:"return_value"`
	IsVararg    bool     `json:"is_vararg"`
	IsVirtual   bool     `json:"is_virtual"`
}

type apiValue struct {
	Name, Type   string
	DefaultValue *string `json:"default_value"`
}

type apiEnum struct {
	Name   string
	Values []apiValue
}

// addAPI takes in what --dump-extension-api has written.
func (t *Table) addAPI(data []byte) error {
	var dump api
	if err := json.Unmarshal(data, &dump); err != nil {
		return err
	}
	for _, described := range dump.BuiltinClasses {
		t.addClass(described).BuiltIn = true
	}
	for _, described := range dump.Classes {
		t.addClass(described)
	}
	// What a property gives is what its getter does. Its own type is only a hint for the inspector.
	for _, described := range dump.Classes {
		for _, property := range described.Properties {
			t.Classes[described.Name].members[property.Name] = &Member{Kind: Property, Type: t.typeOfGetter(described.Name, property.Getter)}
		}
	}
	for _, function := range dump.UtilityFunctions {
		t.Globals[function.Name] = function.member(Method)
	}
	addEnums(t.Globals, dump.GlobalEnums)
	for _, singleton := range dump.Singletons {
		t.Singletons[singleton.Name] = singleton.Type
	}
	return nil
}

func (t *Table) typeOfGetter(class, name string) string {
	for c := t.Classes[class]; c != nil; c = t.Classes[c.Base] {
		if getter := c.members[name]; getter != nil {
			return getter.Type
		}
	}
	return ""
}

func (t *Table) addClass(described apiClass) *Class {
	class := t.class(described.Name, described.Inherits)
	class.Editor = described.APIType == "editor"
	class.Indexed = typeName(described.IndexingReturnType)
	for _, method := range described.Methods {
		class.members[method.Name] = method.member(Method)
	}
	for _, signal := range described.Signals {
		class.members[signal.Name] = signal.member(Signal)
	}
	for _, field := range described.Members {
		class.members[field.Name] = &Member{Kind: Property, Type: typeName(field.Type)}
	}
	for _, constant := range described.Constants {
		class.members[constant.Name] = &Member{Kind: Constant, Type: typeName(cmp.Or(constant.Type, "int"))}
	}
	addEnums(class.members, described.Enums)
	class.Operators = map[string]string{}
	for _, operator := range described.Operators {
		class.Operators[strings.TrimSpace(operator.Name+" "+operator.RightType)] = typeName(operator.ReturnType)
	}
	return class
}

func addEnums(members map[string]*Member, enums []apiEnum) {
	for _, enum := range enums {
		members[enum.Name] = &Member{Kind: Enum}
		for _, value := range enum.Values {
			members[value.Name] = &Member{Kind: Constant, Type: "int"}
		}
	}
}

func (m apiMethod) member(kind Kind) *Member {
	result := typeName(cmp.Or(m.ReturnType, m.ReturnValue.Type, "Nil"))
	member := &Member{Kind: kind, Type: result, Variadic: m.IsVararg, Virtual: m.IsVirtual}
	for _, argument := range m.Arguments {
		member.Params = append(member.Params, typeName(argument.Type))
		if argument.DefaultValue == nil {
			member.Required++
		}
	}
	return member
}

// typeName turns the file's way of writing a type into that of GDScript.
func typeName(written string) string {
	switch kind, detail, _ := strings.Cut(written, "::"); {
	case kind == "enum" || kind == "bitfield":
		return "int"
	case kind == "typedarray":
		return "Array[" + detail + "]"
	case kind == "typeddictionary":
		return "Dictionary"
	case kind == "Variant" || strings.ContainsAny(kind, "*,"):
		return ""
	}
	return written
}
