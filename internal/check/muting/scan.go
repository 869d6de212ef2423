package muting

import (
	"slices"
	"strings"

	"gdgate/gates"
	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/infer"
	"gdgate/internal/godot/project"
	"gdgate/internal/rules"
)

var (
	switches = []string{"print_error_messages", "print_to_stdout"}
	setters  = []string{"set_print_error_messages", "set_print_to_stdout"}
)

const mutedHint = "Errors would go unseen. Remove this, and declare the errors that you expect in expect_errors."

// BySettings finds the settings that turn the engine's output off for an editor build.
func BySettings(game *project.Project) []gates.Finding {
	var findings []gates.Finding
	for _, setting := range game.Settings {
		key, tags, _ := strings.Cut(setting.Key, ".")
		silences := key == "application/run/disable_stderr" || key == "application/run/disable_stdout"
		// A setting with a feature tag may be for exports only. The controls show whether it holds here.
		if silences && tags == "" && setting.Value == "true" && game.Settings.Get(key) == setting && !overridden(game, key) {
			hint := "Errors would go unseen. Limit it to exports, as " + key + ".release."
			at := rules.AtLine(setting.File, setting.Line)
			findings = append(findings, rules.MutedOutput.Finding(at, key+" turns the engine's output off", hint))
		}
	}
	return findings
}

func overridden(game *project.Project, key string) bool {
	return slices.ContainsFunc(game.Settings, func(s project.Setting) bool { return strings.HasPrefix(s.Key, key+".") && s.Value == "false" })
}

// mutedBy finds each place where a script may turn the engine's output off.
func mutedBy(model func() *infer.Model, script *project.Script) []gates.Finding {
	if !slices.ContainsFunc([]string{"print_", `\u`, `\U`, "Engine"}, func(sign string) bool { return strings.Contains(script.Source, sign) }) {
		return nil
	}
	m := scan{model: model, script: script, tree: script.Tree(), judged: map[int32]bool{}}
	if err := m.tree.Err; err != nil {
		return []gates.Finding{{
			Reason: gates.Typecheck, Rule: rules.MutedOutput.ID, File: "res://" + script.Path, Line: script.LinesAbove + err.Line,
			Message: "does not parse (" + err.Message + "), so it cannot be told whether it turns the engine's output off",
			Hint:    "Correct the script, or put it in [check] exclude if it never runs.",
		}}
	}
	m.tree.EachUse(m.judgeUse)
	gdscript.Walk(m.tree.Class, m.judgeString)
	slices.SortStableFunc(m.findings, func(a, b gates.Finding) int { return a.Line - b.Line })
	return m.findings
}

type scan struct {
	// model is put off, since few scripts need it.
	model  func() *infer.Model
	script *project.Script
	tree   *gdscript.File
	// judged is where the strings start that judgeUse has dealt with.
	judged   map[int32]bool
	findings []gates.Finding
}

func (m *scan) flag(what string, at int32) {
	finding := rules.MutedOutput.Finding(rules.AtToken(m.script, at), what+" may turn the engine's output off", mutedHint)
	m.findings = append(m.findings, finding)
}

func (m *scan) judgeUse(use gdscript.Use) {
	isSwitch, isSetter := slices.Contains(switches, use.Name), slices.Contains(setters, use.Name)
	if use.Name == "" && use.Assigned != nil && m.tree.IsGlobal(use.Receiver, "Engine") {
		m.flag("changing Engine through a computed name", use.At)
	}
	if !isSwitch && !isSetter {
		return
	}
	m.judged[use.At] = true
	value := use.Assigned
	if call, byString := use.Node.(*gdscript.Call); isSetter && byString && strings.HasPrefix(use.Through, "call") && len(call.Args) == 2 {
		value = call.Args[1]
	} else if isSetter {
		value = use.Arg(0)
	}
	reads, turnsOn := isSwitch && value == nil, m.tree.Value(value) == true
	if assign, ok := use.Parent.(*gdscript.Assign); ok && assign.Target == use.Node && !assign.Op.Is("=") {
		turnsOn = false
	}
	if !reads && !turnsOn && m.mayBeEngine(use.Receiver) {
		m.flag(use.Name, use.At)
	}
}

// judgeString flags a switch's name that is handed to anything else, such as a tween or a variable.
func (m *scan) judgeString(n gdscript.Node, above []gdscript.Node) bool {
	text, ok := n.(*gdscript.String)
	if !ok || m.judged[text.Start] || !slices.Contains(switches, text.Value) && !slices.Contains(setters, text.Value) {
		return true
	}
	switch parent := above[len(above)-1].(type) {
	case *gdscript.Binary:
		if parent.Op.Is("in", "not in", "==", "!=") {
			return true
		}
	case *gdscript.Call:
		at := slices.Index(parent.Args, n)
		turnsOn := at == len(parent.Args)-2 && m.tree.Value(parent.Args[at+1]) == true
		if name := gdscript.NameOf(parent.Fun); turnsOn || name == "has" || name == "has_method" {
			return true
		}
	}
	if m.engineTravels() {
		m.flag(text.Value, text.Start)
	}
	return true
}

// engineTravels reports whether a name could meet the Engine, in this script or in the game's. If not, it is
// only a word, such as a table's key. Other addons do not count: GUT, for one, lists every singleton.
func (m *scan) engineTravels() bool {
	return handsEngineOn(m.script) || slices.ContainsFunc(m.model().Game.AllScripts(), func(script *project.Script) bool {
		return !project.InAddons(script.Path) && handsEngineOn(script)
	})
}

// byName are the methods of any object that take the name of a member.
var byName = []string{"set", "set_deferred", "set_indexed", "call", "callv", "call_deferred"}

// handsEngineOn reports whether a script does more with the Engine than use a member that it spells out.
func handsEngineOn(script *project.Script) (found bool) {
	if !strings.Contains(script.Source, "Engine") {
		return false
	}
	if script.Tree().Err != nil {
		return true
	}
	gdscript.Walk(script.Tree().Class, func(n gdscript.Node, above []gdscript.Node) bool {
		switch n := n.(type) {
		case *gdscript.String:
			found = found || n.Value == "Engine"
		case *gdscript.Ident:
			member, isMember := above[len(above)-1].(*gdscript.Selector)
			speltOut := isMember && !slices.Contains(byName, member.Name)
			found = found || n.Name == "Engine" && !speltOut
		}
		return !found
	})
	return found
}

// mayBeEngine clears only an object whose type is known, and is one that Engine does not have.
func (m *scan) mayBeEngine(object gdscript.Expr) bool {
	if object == nil {
		return false
	}
	return !m.model().Declared(m.script, object).All(func(t infer.Type) bool {
		return t.Class.Class != nil || !slices.Contains([]string{"Object", "Engine", "_Engine"}, t.Name)
	})
}
