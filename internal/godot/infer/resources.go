package infer

import (
	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/project"
	"gdgate/internal/godot/scene"
	"gdgate/internal/godot/scenetree"
)

// valueOfFile is what load gives. That of an imported file depends on its importer, and is unknown.
func (m *Model) valueOfFile(file string) Value {
	switch {
	case m.Game.Scripts[file] != nil:
		return m.classItself(m.Game.Scripts[file].Class())
	case m.Game.Has(file) && project.Ext(file) == ".tscn":
		return one(Type{Name: "PackedScene", Exact: true, Details: Details{Resource: scenetree.Layer{File: file}}})
	}
	return m.ValueOfResource(scenetree.ResourceIn(m.Game, file))
}

// ValueOfResource is the resource that a section holds.
func (m *Model) ValueOfResource(at scenetree.Layer) Value {
	if at.Section == nil {
		return Value{}
	}
	header := at.Section
	if at.Tag == "resource" {
		header = m.Game.Resources[at.File].Sections[0]
	}
	script, foreign := scenetree.ScriptOf(m.Game, at.File, at.Props.Get("script"))
	t := Type{Name: header.Attrs.Get("type").Text, Exact: true, Details: Details{Resource: at}}
	if foreign || !m.Classes.Knows(t.Name) || t.Name == "GDScript" {
		return Value{}
	}
	if script != nil {
		t.Class = script.Class()
	}
	return one(t)
}

// StoredResource is the resource that a value in a scene or a resource file stands for.
func (m *Model) StoredResource(file string, stored scene.Value) Value {
	if target := scenetree.Target(m.Game, file, stored); target != "" {
		return m.valueOfFile(target)
	}
	return m.ValueOfResource(scenetree.ResourceAt(m.Game, file, stored))
}

// stored is what the scenes give to an exported variable, if that is a node or a resource in each.
func (m *Model) stored(script *project.Script, decl *gdscript.Decl) Value {
	self := m.self(script, decl.NameAt).Route
	if self == nil || decl.Value != nil && gdscript.NameOf(decl.Value) != "null" || !m.IsObject(m.Annotation(script, decl.Type)) {
		return Value{}
	}
	hosts, all := m.Places(script, self)
	value := pending
	for _, host := range hosts {
		switch stored, layer := host.Node().Value(decl.Name); {
		case stored.Text == "NodePath":
			return m.NodeAtEnd(script, m.route(Route{Start: FromSelf, From: self, Name: decl.Name, Stored: true}))
		case stored.Kind == scene.Call:
			value = value.join(m.StoredResource(layer.File, stored))
		}
	}
	if !all || value.pending {
		return Value{}
	}
	return value
}
