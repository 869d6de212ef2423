package layers

import (
	"fmt"
	"slices"
	"strings"

	"gdgate/gates"
	"gdgate/internal/godot/deps"
	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/project"
	"gdgate/internal/plan"
	"gdgate/internal/rules"
)

const mayUseRule = "may_use"

var nodeGetters = []string{"get_node", "get_node_or_null", "has_node"}

// use is a file that a script names, and how.
type use struct {
	file, how string
	at        gates.Place
}

func (j judge) uses(layer plan.Layer, s source) []breach {
	if !layer.Confined {
		return nil
	}
	var breaches []breach
	used := j.named(s)
	for _, load := range deps.Loads(j.game, s.Script) {
		if load.Doubtful {
			continue
		}
		files, known := load.Files(j.game)
		if !known {
			breaches = append(breaches, breach{rules.LayerUse, s.line(load.Line),
				"loads a path that is known only at run time, so it could use any layer",
				`Start the path with a fixed folder, as in "res://data/" + name, or have the caller hand over what is loaded.`})
		}
		if at := slices.IndexFunc(files, func(file string) bool { return !j.allows(layer, file) }); at >= 0 {
			used = append(used, use{files[at], load.By, s.line(load.Line)})
		}
	}
	return append(breaches, j.forbidden(layer, used)...)
}

// named finds the files that a script uses by a class name or an autoload.
func (j judge) named(s source) []use {
	var used []use
	fetch := func(nodePath string, at gates.Place) {
		rest, underRoot := strings.CutPrefix(nodePath, "/root/")
		if name, _, _ := strings.Cut(rest, "/"); underRoot && j.autoloads[name] != "" {
			used = append(used, use{j.autoloads[name], "the autoload " + name, at})
		}
	}
	s.eachMention(func(m mention) {
		if class := j.game.Classes[m.name]; class != nil && !m.member {
			used = append(used, use{class.Path, "the class " + m.name, m.at})
		} else if file, ok := j.autoloads[m.name]; ok && !m.member {
			used = append(used, use{file, "the autoload " + m.name, m.at})
		} else if slices.Contains(nodeGetters, m.name) {
			path, _ := s.tree.StringValue(m.use.Arg(0))
			if m.owner == "root" && !strings.HasPrefix(path, "/") {
				path = "/root/" + path
			}
			fetch(path, m.at)
		}
	})
	gdscript.Inspect(s.tree.Class, func(n gdscript.Node) bool {
		if node, ok := n.(*gdscript.NodePath); ok {
			fetch(node.Path, rules.AtNode(s.Script, node))
		}
		return true
	})
	return used
}

// resource holds a scene or resource to may_use, by the files that it names.
func (j judge) resource(layer plan.Layer, name string, resource *project.Resource) []breach {
	if !layer.Confined || !layer.Paths.Match(name) {
		return nil
	}
	var used []use
	for _, reference := range resource.References {
		if file := j.game.Resolve(name, reference.To); j.game.Has(file) && !j.allows(layer, file) {
			used = append(used, use{file, "a reference", rules.AtLine(name, reference.Line)})
		}
	}
	return j.forbidden(layer, used)
}

// allows lets an asset that is in no layer pass. Code in no layer could lead anywhere, so it does not.
func (j judge) allows(layer plan.Layer, file string) bool {
	homes := j.homes(file)
	if len(homes) == 0 {
		return !project.IsCode(file) && project.Ext(file) != ".cs"
	}
	return slices.ContainsFunc(homes, func(home string) bool { return home == layer.Name || slices.Contains(layer.MayUse, home) })
}

func (j judge) homes(file string) []string {
	var names []string
	for _, layer := range j.layers {
		if layer.Paths.Match(file) && file != "" {
			names = append(names, layer.Name)
		}
	}
	return names
}

func (j judge) forbidden(layer plan.Layer, used []use) []breach {
	var breaches []breach
	for _, u := range used {
		if j.allows(layer, u.file) {
			continue
		}
		where, hint := "which is in no layer", "Put that file in a layer, and name the layer in may_use."
		if homes := j.homes(u.file); len(homes) > 0 {
			where, hint = "of the layer "+strings.Join(homes, " and "), "Turn the dependency round, or name that layer in may_use."
		}
		breaches = append(breaches, breach{rules.LayerUse, u.at, fmt.Sprintf("may not use %s, %s (by %s)", u.file, where, u.how), hint})
	}
	return breaches
}
