package wiring

import (
	"slices"
	"strings"

	"gdgate/internal/godot/classes"
	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/project"
	"gdgate/internal/godot/scene"
	"gdgate/internal/godot/scenetree"
	"gdgate/internal/rules"
)

// checkStoredValues finds the values that the engine drops in silence as it loads the file.
func (s *survey) checkStoredValues(file string, resource *project.Resource) {
	for _, declared := range s.Declarations[file] {
		for _, field := range declared.Props {
			at := lineOf(file, int(field.Line))
			s.reportAs(lostValue, s.unstorable(declared.Node(), field, declared.Section), at)
			s.checkStoredPaths(declared, field)
		}
	}
	for _, section := range resource.Sections {
		holder := &scenetree.Node{Class: section.Attrs.Get("type").Text}
		if section.Tag == "resource" {
			holder.Class = resource.Sections[0].Attrs.Get("type").Text
		} else if section.Tag != "sub_resource" {
			continue
		}
		// The engine's own resources have many names that come and go with their settings.
		if holder.Script, holder.Foreign = scenetree.ScriptOf(s.game, file, section.Props.Get("script")); holder.Script != nil {
			for _, field := range section.Props {
				s.reportAs(lostValue, s.unstorable(holder, field, section), lineOf(file, int(field.Line)))
			}
		}
	}
}

// unstorable passes over null, since nothing is lost with it, and over names with a slash, which objects make up as they go.
// The section that holds the field may be nil.
func (s *survey) unstorable(holder *scenetree.Node, field scene.Field, section *scene.Section) *cause {
	if s.engineIsOlder && !followsScript(field, section) {
		return nil
	}
	key, class := field.Key, holder.Script.Class()
	if field.Text == "null" && field.Kind == scene.Word || strings.ContainsAny(key, "/:") || key == "script" || key == "__meta__" ||
		!s.drops(holder, key) {
		return nil
	}
	if holder.Script == nil {
		return because(rules.LostValue,
			say("Attach the script that has the property, or delete the line. Saving the scene in the editor deletes it too."),
			"a value is stored for %s, but %s with no script has no such property, so it is lost", key, kindOf(holder))
	}
	return because(rules.LostValue, func() string {
		var exported []string
		for _, ancestor := range s.model.Ancestry(class) {
			for _, member := range ancestor.Class.Members {
				if member.Kind == gdscript.Variable && len(member.Annotations) > 0 && !gdscript.Annotated(member.Annotations, "onready") {
					exported = append(exported, member.Name)
				}
			}
		}
		return rules.Suggest(key, exported, "If it was renamed, rename it here too; if it is gone for good, delete the line.")
	}, "a value is stored for %s, but %s has no such property, so it is lost", key, holder.Script.Path)
}

// drops reports whether a node takes no value for a property. Only the engine knows the names that a class takes without listing them.
func (s *survey) drops(holder *scenetree.Node, key string) bool {
	if holder.Model != "" && holder.Script != nil {
		return s.lacks(holder, key, asProperty)
	}
	if s.mayHaveOfItsOwn(holder, key, asProperty) {
		return false
	}
	listed := s.classes.Member(holder.Class, key)
	return s.classes.Knows(holder.Class) && (listed == nil || listed.Kind != classes.Property) && s.engine.denies(stores, holder.Class, key)
}

// followsScript reports whether a value was saved for a property of the script. The editor writes those of the engine above the script.
func followsScript(field scene.Field, section *scene.Section) bool {
	if section == nil {
		return false
	}
	script := section.Props.Get("script")
	return script.Kind != 0 && script.Line < field.Line
}

// checkStoredPaths follows exported nodes and NodePaths. The editor leaves a mesh's path to a skeleton
// behind whether or not it has one, and a root motion track is no path from the node.
func (s *survey) checkStoredPaths(declared scenetree.Declaration, field scene.Field) {
	if field.Key == "skeleton" || field.Key == "root_motion_track" || field.Key == "animation_path" || strings.Contains(field.Key, "/") || field.Key == "__meta__" {
		return
	}
	field.Each(func(v scene.Value) {
		nodePath, _ := v.Arg("NodePath")
		if nodePath == "" || strings.Contains(nodePath, ":") || s.unstorable(declared.Node(), field, declared.Section) != nil {
			return
		}
		for _, why := range s.judge(declared.Place, false, func(at scenetree.Place) outcome {
			if _, latest := at.Node().Value(field.Key); latest.Section != declared.Section {
				return outcome{}
			}
			_, result := s.walk(s.startOf(at, field.Key), nodePath, nil)
			return result
		}) {
			s.reportAs(s.severityOfStoredPath(declared.Node(), field.Key), why, lineOf(declared.Scene, int(field.Line)))
		}
	})
}

// severityOfStoredPath is a break if the node's script uses the property, which it then finds empty.
func (s *survey) severityOfStoredPath(holder *scenetree.Node, key string) severity {
	class := holder.Script.Class()
	usesIt := func(ancestor project.Type) bool { return s.names.code[ancestor.Script].says(key) }
	if decl, _ := s.declared(class, key); decl != nil && slices.ContainsFunc(s.model.Ancestry(class), usesIt) {
		return breaks
	}
	return lostValue
}

// startOf is the node at which the paths in a property start, or the zero place.
func (s *survey) startOf(holder scenetree.Place, key string) scenetree.Place {
	if holder.Node().Class != "Polygon2D" || key != "bones" {
		return holder
	}
	way := holder.Node().StoredPath("skeleton")
	if way == "" {
		return scenetree.Place{}
	}
	skeleton, _ := s.walk(holder, way, nil)
	return skeleton
}
