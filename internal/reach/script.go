package reach

import (
	"slices"
	"strings"

	"gdgate/internal/gdscript"
	"gdgate/internal/project"
)

var (
	// loaders take the path of something that may be, or hold, a script.
	loaders = []string{"load", "load_threaded_request", "load_interactive", "change_scene_to_file", "change_scene", "load_resource_pack"}
	// escapes are ways to come by code without naming it at all.
	escapes = []string{
		"get_global_class_list", "source_code", "set_source_code", "str_to_var", "str2var", "dict_to_inst", "dict2inst",
		"bytes_to_var_with_objects", "Expression", "execute", "execute_with_pipe", "create_process", "create_instance", "DirAccess", "Directory", "list_directory",
	}
)

func (g *Graph) readScript(script *project.Script) {
	code := script.Code()
	for i, token := range code {
		switch {
		case token.Kind == gdscript.String:
			text := token.Value()
			g.linkText(script.Path, text)
			if strings.Contains(text, "main_scene") {
				g.link(script.Path, mainSceneKey)
			}
			if class := g.game.Classes[text]; class != nil {
				g.link(script.Path, class.Path)
			}
			if slices.Contains(loaders, text) && gdscript.At(code, i-2).Is("call") {
				g.link(script.Path, anything)
			}
		case token.Kind != gdscript.Name || gdscript.At(code, i-1).Is("func"):
		case g.game.Classes[token.Text] != nil:
			g.link(script.Path, g.game.Classes[token.Text].Path)
		case slices.Contains(escapes, token.Text), slices.Contains(loaders, token.Text) && !loadsKnownPath(code, i):
			g.link(script.Path, anything)
		}
	}
}

// loadsKnownPath reports whether the loader at index is given a text, or a constant of this script that is one.
func loadsKnownPath(code []gdscript.Token, index int) bool {
	argument, after := gdscript.At(code, index+2), gdscript.At(code, index+3)
	if !gdscript.At(code, index+1).Is("(") || !after.Is(")") && !after.Is(",") {
		return false
	}
	if argument.Kind == gdscript.String {
		return true
	}
	for i, token := range code {
		if token.Is("const") && gdscript.At(code, i+1).Text == argument.Text {
			end := i + slices.IndexFunc(code[i:], func(t gdscript.Token) bool { return t.Kind == gdscript.Newline })
			assign := gdscript.At(code, end-2)
			return end > i && gdscript.At(code, end-1).Kind == gdscript.String && (assign.Is("=") || assign.Is(":="))
		}
	}
	return false
}
