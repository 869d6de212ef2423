package typecheck

import (
	"slices"
	"strings"

	"gdgate/gates"
	"gdgate/internal/gdscript"
	"gdgate/internal/project"
)

var (
	switches = []string{"print_error_messages", "print_to_stdout"}
	setters  = []string{"set_print_error_messages", "set_print_to_stdout"}
)

const mutedHint = "Errors would go unseen. Remove this, and declare the errors that you expect in expect_errors."

// MutedBySettings finds the settings that turn the engine's output off for an editor build.
func MutedBySettings(game *project.Project) []gates.Finding {
	var findings []gates.Finding
	for _, setting := range game.Settings {
		key, tags, _ := strings.Cut(setting.Key, ".")
		silences := key == "application/run/disable_stderr" || key == "application/run/disable_stdout"
		// A setting with a feature tag may be for exports only. The controls show whether it holds here.
		if silences && tags == "" && setting.Value == "true" && game.Settings.Get(key) == setting && !overridden(game, key) {
			findings = append(findings, gates.Finding{
				Reason: gates.Muted, File: "res://" + setting.File, Line: setting.Line, Message: key + " turns the engine's output off",
				Hint: "Errors would go unseen. Limit it to exports, as " + key + ".release.",
			})
		}
	}
	return findings
}

func overridden(game *project.Project, key string) bool {
	return slices.ContainsFunc(game.Settings, func(s project.Setting) bool { return strings.HasPrefix(s.Key, key+".") && s.Value == "false" })
}

// mutedBy finds each place where a script may turn the engine's output off.
func mutedBy(script *project.Script) []gates.Finding {
	if !strings.Contains(script.Source, "print_") && !strings.Contains(script.Source, `\u`) && !strings.Contains(script.Source, `\U`) &&
		!strings.Contains(script.Source, "Engine") {
		return nil
	}
	var findings []gates.Finding
	code := script.Code()
	for i, token := range code {
		if name, mutes := mutesAt(code, i); mutes {
			findings = append(findings, gates.Finding{
				Reason: gates.Muted, File: "res://" + script.Path, Line: script.LinesAbove + token.Line,
				Message: name + " may turn the engine's output off", Hint: mutedHint,
			})
		}
	}
	return findings
}

func mutesAt(code []gdscript.Token, i int) (name string, mutes bool) {
	token, next := code[i], gdscript.At(code, i+1)
	end := gdscript.At(code, i+3)
	turnsOn := gdscript.At(code, i+2).Is("true") && (end.Kind == gdscript.Newline || end.Kind == 0 || end.Is(")") || end.Is(";"))
	if token.Kind == gdscript.String {
		// As in Engine.set("print_error_messages", false).
		name = token.Value()
		reads := gdscript.At(code, i-2).Is("get")
		return name, (slices.Contains(switches, name) || slices.Contains(setters, name)) && !reads && !turnsOn
	}
	if token.Is("Engine") {
		return "changing Engine through a computed name", hasComputedMember(code[i+1:])
	}
	name = token.Text
	onObject := gdscript.At(code, i-1).Is(".")
	assigns := slices.Contains(switches, name) && next.Kind == gdscript.Operator && slices.Contains([]string{"=", "&=", "^=", "*="}, next.Text)
	return name, token.Kind == gdscript.Name && onObject && (assigns || slices.Contains(setters, name)) && !turnsOn
}

// hasComputedMember takes what follows an object, and spots .set(name, ...) and the like where the name is no plain text.
func hasComputedMember(code []gdscript.Token) bool {
	method, after := gdscript.At(code, 1), gdscript.At(code, 4)
	byName := gdscript.At(code, 0).Is(".") && slices.Contains([]string{"set", "set_deferred", "set_indexed"}, method.Text)
	return byName && (gdscript.At(code, 3).Kind != gdscript.String || !after.Is(","))
}
