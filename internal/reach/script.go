package reach

import (
	"slices"
	"strings"

	"gdgate/internal/gdscript"
)

var (
	// loaders take the path of something that may be, or hold, a script.
	loaders = []string{"load", "load_threaded_request", "load_interactive", "change_scene_to_file", "change_scene", "load_resource_pack"}
	// escapes are ways to come by code without naming it at all.
	escapes = []string{
		"get_global_class_list", "set_source_code", "str_to_var", "str2var", "dict_to_inst", "dict2inst",
		"bytes_to_var_with_objects", "Expression", "execute", "execute_with_pipe", "create_process", "create_instance",
	}
)

// readCode links what the tokens of a script in the file user can load.
func (g *Graph) readCode(user string, code []gdscript.Token) {
	for i, token := range code {
		next := gdscript.At(code, i+1)
		switch {
		case token.Kind == gdscript.String:
			g.readText(user, token.Value(), gdscript.At(code, i-2).Is("call") || gdscript.At(code, i-2).Is("set"))
		case token.Kind != gdscript.Name || gdscript.At(code, i-1).Is("func"):
		case g.game.Classes[token.Text] != nil:
			g.link(user, g.game.Classes[token.Text].Path)
		case token.Text == "source_code" && (next.Is("=") || next.Is("+=")):
			if source, known := fixedText(code, i+2); known {
				g.readCode(user, gdscript.Code(gdscript.Tokenize(source)))
			} else {
				g.link(user, anything)
			}
		case slices.Contains(loaders, token.Text):
			if _, known := fixedText(code, i+2); !known || !next.Is("(") {
				g.link(user, anything)
			}
		case slices.Contains(escapes, token.Text):
			g.link(user, anything)
		}
	}
}

func (g *Graph) readText(user, text string, namesMember bool) {
	g.linkText(user, text)
	if strings.Contains(text, "main_scene") {
		g.link(user, mainSceneKey)
	}
	if class := g.game.Classes[text]; class != nil {
		g.link(user, class.Path)
	}
	if namesMember && (slices.Contains(loaders, text) || slices.Contains(escapes, text) || text == "source_code") {
		g.link(user, anything)
	}
}

// fixedText reads the expression at index, if it is only a text or a constant of this script that is one.
func fixedText(code []gdscript.Token, index int) (text string, known bool) {
	value, after := gdscript.At(code, index), gdscript.At(code, index+1)
	if !after.Is(")") && !after.Is(",") && after.Kind != gdscript.Newline {
		return "", false
	}
	if value.Kind == gdscript.String {
		return value.Value(), true
	}
	for i, token := range code {
		if token.Is("const") && gdscript.At(code, i+1).Text == value.Text {
			end := i + slices.IndexFunc(code[i:], func(t gdscript.Token) bool { return t.Kind == gdscript.Newline })
			assign, last := gdscript.At(code, end-2), gdscript.At(code, end-1)
			return last.Value(), end > i && last.Kind == gdscript.String && (assign.Is("=") || assign.Is(":="))
		}
	}
	return "", false
}
