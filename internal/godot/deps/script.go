package deps

import (
	"regexp"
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
		if g.compiling && load.By != "preload" && load.By != "extends" {
			continue
		}
		// What follows a fixed start may still climb out of its folder.
		if !load.Whole {
			if user != kitStage {
				g.link(user, anything)
			}
			continue
		}
		files, _ := load.Files(g.game)
		for _, file := range files {
			if g.link(user, file); load.Doubtful && g.holdsObjects(file) {
				g.link(user, anything)
			}
		}
	}
	tree.EachUse(func(use gdscript.Use) {
		switch class := g.game.Classes[use.Name]; {
		case class != nil:
			g.link(user, class.Path)
		case g.autoloads[use.Name] != "":
			g.link(user, g.autoloads[use.Name])
		case g.compiling:
		case use.Name == "source_code" && use.Assigned != nil:
			if source, whole := tree.StringValue(use.Assigned); whole {
				g.readScript(project.NewScript(user, source, 0), built+1)
			} else {
				g.link(user, anything)
			}
		case slices.Contains(escapes, use.Name) || g.givesKitAnUnknownPath(user, use) || g.readsUnknownFile(script, use):
			g.link(user, anything)
		}
	})
	gdscript.Inspect(tree.Class, func(n gdscript.Node) bool {
		if text, ok := n.(*gdscript.String); ok && !g.compiling {
			g.readText(user, text.Value)
		}
		return true
	})
}

// readers take the path of a file that may be a script, and listers that of a folder that may hold one.
var (
	readers = []string{"open", "open_compressed", "open_encrypted", "open_encrypted_with_pass", "get_file_as_string", "get_file_as_bytes", "get_md5", "get_sha256"}
	listers = []string{"get_files_at", "get_directories_at", "list_dir_begin", "get_files", "list_directory"}
	opener  = regexp.MustCompile(`\b(?:FileAccess|DirAccess|File|Directory|list_directory)\b`)
)

// readsUnknownFile finds code that can read a script as text. A literal path is left to readText, and the kit reads only what gdgate gives it.
func (g *Graph) readsUnknownFile(script *project.Script, use gdscript.Use) bool {
	lists := slices.Contains(listers, use.Name)
	if use.Call == nil || !use.IsMember() || !lists && !slices.Contains(readers, use.Name) || strings.HasPrefix(script.Path, kitFolder) {
		return false
	}
	if mode, ok := use.Arg(1).(*gdscript.Selector); ok && mode.Name == "WRITE" {
		return false
	}
	path, whole := g.game.StringValue(script, use.Arg(0))
	return !strings.HasPrefix(path, "user://") && (lists || !whole) && opener.MatchString(script.Source)
}

// holdsObjects reports whether ConfigFile would load something for a value in a file of data.
func (g *Graph) holdsObjects(file string) bool {
	if project.IsCode(file) {
		return false
	}
	text, _ := g.game.Read(file)
	return strings.Contains(text, "Resource(") || strings.Contains(text, "Object(")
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
