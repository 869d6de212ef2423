package typecheck

import (
	"fmt"

	"gdgate/gates"
	"gdgate/internal/godot/project"
	"gdgate/internal/rules"
)

// staleClasses compares the scripts with the class list that Godot 3 keeps in project.godot.
func staleClasses(game *project.Project) []gates.Finding {
	var findings []gates.Finding
	list := game.Settings.Get("_global_script_classes")
	words, name := list.Strings(), ""
	for i := 0; i+1 < len(words); i += 2 {
		switch key, value := words[i], words[i+1]; {
		case key == "class":
			name = value
		case key != "path" || project.Ext(value) != ".gd":
		case game.Classes[name] == nil || "res://"+game.Classes[name].Path != value:
			message := fmt.Sprintf("lists the class %s in %s, which does not declare it", name, value)
			const hint = "Open the project in the editor, and commit project.godot."
			findings = append(findings, rules.StaleClassList.Finding(rules.AtLine(project.File, list.Line), message, hint))
		}
	}
	return findings
}
