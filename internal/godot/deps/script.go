package deps

import (
	"slices"
	"strings"

	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/project"
)

// escapes are ways to come by code without naming it at all.
var escapes = []string{
	"get_global_class_list", "set_source_code", "str_to_var", "str2var", "dict_to_inst", "dict2inst", "load_resource_pack",
	"bytes_to_var_with_objects", "Expression", "execute", "execute_with_pipe", "create_process", "create_instance",
}

// maxBuilt is how many times over code that builds code is followed.
const maxBuilt = 3

// readScript links what a script can load. built counts the scripts that built it at run time.
func (g *Graph) readScript(script *project.Script, built int) {
	user, tree := script.Path, script.Tree()
	if tree.Err != nil || built > maxBuilt {
		g.link(user, anything)
		return
	}
	for _, load := range Loads(g.game, script) {
		// What follows a fixed start may still climb out of its folder.
		if !load.Whole {
			if user != kitStage {
				g.link(user, anything)
			}
			continue
		}
		files, _ := load.Files(g.game)
		for _, file := range files {
			g.link(user, file)
		}
	}
	tree.EachUse(func(use gdscript.Use) {
		switch class := g.game.Classes[use.Name]; {
		case class != nil:
			g.link(user, class.Path)
		case g.autoloads[use.Name] != "":
			g.link(user, g.autoloads[use.Name])
		case use.Name == "source_code" && use.Assigned != nil:
			if source, whole := tree.StringValue(use.Assigned); whole {
				g.readScript(project.NewScript(user, source, 0), built+1)
			} else {
				g.link(user, anything)
			}
		case slices.Contains(escapes, use.Name) || g.givesKitAnUnknownPath(user, use):
			g.link(user, anything)
		}
	})
	gdscript.Inspect(tree.Class, func(n gdscript.Node) bool {
		if text, ok := n.(*gdscript.String); ok {
			g.readText(user, text.Value)
		}
		return true
	})
}

// readText takes any string for a use, since it may be handed to a loader elsewhere.
func (g *Graph) readText(user, text string) {
	g.linkText(user, text)
	if file := g.autoloads[strings.TrimPrefix(text, "/root/")]; file != "" {
		g.link(user, file)
	}
	if strings.Contains(text, "main_scene") {
		g.link(user, mainSceneKey)
	}
	if class := g.game.Classes[text]; class != nil {
		g.link(user, class.Path)
	}
}
