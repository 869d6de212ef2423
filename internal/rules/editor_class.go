package rules

import (
	"fmt"

	"gdgate/gates"
	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/project"
	"gdgate/internal/godot/shipped"
)

var _ = register(Rule{
	ID: "editor-class", Group: gates.Export, Grade: gates.Break,
	Title: "A script that the game loads names a class of the editor",
	Fault: "An exported game has no such class, so the whole script fails to compile, and so does each that uses it. " +
		"`Engine.is_editor_hint()` does not help.",
	Repair: "Ask for it by a string, or move the code to a script that only the editor loads.",
	Planted: startsPlanted + `-- game.gd --
@tool
extends Node

func _ready():
	if Engine.is_editor_hint():
		EditorInterface.save_scene() #! EditorInterface exists only in the editor
`,
	Healthy: `
-- game.gd --
@tool
extends Node

func _ready():
	if Engine.is_editor_hint():
		Engine.get_singleton("EditorInterface").save_scene()
`,
	NeedsGodot4: true,
	Run:         findEditorClasses,
})

// findEditorClasses reads addons and tests too, since the game fails with any of their scripts that it names.
func findEditorClasses(p *Pass) {
	blamed := map[gates.Place]bool{}
	for _, script := range p.Game.AllScripts() {
		name := p.editorClassIn(script)
		if name == nil {
			continue
		}
		need, loads := p.release().Loads(script.Path)
		// The game is not seen to load it, and a script that names the editor is most likely the editor's.
		if !loads || need.Doubtful {
			continue
		}
		fault := Fault{
			At: AtNode(script, name), IsGuess: !p.release().isExported,
			Message: name.Name + " exists only in the editor, so this script does not compile in an exported game",
			Hint: fmt.Sprintf("The game loads it from %s. ", need.From) +
				`Use Engine.get_singleton("EditorInterface") and no editor types, ` +
				"or move the code to a script that only the editor loads.",
		}
		if !p.Judges(script.Path) {
			entry := p.entryInto(need)
			fault.At = AtLine(entry.From, entry.Line)
			fault.Message = fmt.Sprintf("%s does not compile in an exported game, since it needs a class of the editor", entry.Files[0])
			fault.Hint = fmt.Sprintf("%s:%d names %s. Keep what the game loads from naming that code.",
				script.Path, AtNode(script, name).Line, name.Name)
		}
		if !blamed[fault.At] {
			blamed[fault.At] = true
			p.Report(fault)
		}
	}
}

// editorClassIn returns the first name of one, or nil.
func (p *Pass) editorClassIn(script *project.Script) (found *gdscript.Ident) {
	gdscript.Inspect(script.Tree().Class, func(n gdscript.Node) bool {
		if name, isName := n.(*gdscript.Ident); isName && name.Decl == nil && found == nil {
			if class := p.Model().Classes.Classes[name.Name]; class != nil && class.Editor {
				found = name
			}
		}
		return found == nil
	})
	return found
}

// entryInto climbs from the need of a file to the place in the user's own files that leads to it.
func (p *Pass) entryInto(need shipped.Need) shipped.Need {
	for !p.Judges(need.From) {
		earlier, found := p.release().Loads(need.From)
		if !found {
			break
		}
		need = earlier
	}
	return need
}
