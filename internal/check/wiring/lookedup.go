package wiring

import (
	"iter"
	"maps"
	"slices"
	"strings"

	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/infer"
	"gdgate/internal/rules"
)

var (
	// actionArgs is how many of a method's first arguments are input actions.
	actionArgs = map[string]int{
		"is_action": 1, "is_action_pressed": 1, "is_action_released": 1, "is_action_just_pressed": 1, "is_action_just_released": 1,
		"get_action_strength": 1, "get_action_raw_strength": 1, "action_press": 1, "action_release": 1, "action_get_events": 1, "get_action_list": 1,
		"action_has_event": 1, "get_axis": 2, "get_vector": 4, "is_action_just_pressed_by_event": 1, "is_action_just_released_by_event": 1,
		"action_add_event": 1, "action_erase_event": 1, "action_erase_events": 1, "action_get_deadzone": 1, "action_set_deadzone": 1,
		"get_action_description": 1, "erase_action": 1,
	}
	// groupArg is which argument of a method, from 1, is a group.
	groupArg = map[string]int{
		"call_group": 1, "notify_group": 1, "set_group": 1, "get_nodes_in_group": 1, "get_first_node_in_group": 1, "get_node_count_in_group": 1, "is_in_group": 1,
		"call_group_flags": 2, "notify_group_flags": 2, "set_group_flags": 2,
	}
)

// checkName is for input actions and groups.
func (s *survey) checkName(code *script, use gdscript.Use) {
	if use.Call == nil || actionArgs[use.Name]+groupArg[use.Name] == 0 && use.Name != "event_is_action" {
		return
	}
	onInput := code.Tree().IsGlobal(use.Receiver, "Input") || code.Tree().IsGlobal(use.Receiver, "InputMap")
	if decl, _ := s.model.DeclOf(code.Script, use.Node); decl != nil || !onInput && (actionArgs[use.Name] > 1 || s.model.Declarers(use.Name) != nil && use.Receiver != nil && !strings.Contains(gdscript.NameOf(use.Receiver), "event")) {
		return
	}
	for i, arg := range use.Call.Args {
		isAction := i < actionArgs[use.Name] || i == 1 && use.Name == "event_is_action"
		if isAction && code.tested[""] && code.says("has_action") {
			continue
		}
		for name, at := range s.namesIn(code, arg) {
			if isAction {
				s.report(s.lackingAction(name), code.at(at))
			} else if i+1 == groupArg[use.Name] {
				s.report(s.lackingGroup(name), code.at(at))
			}
		}
	}
}

// namesIn goes through the names that an expression can give, with the place of each: one for each arm of a conditional.
// It leaves out those that the script tests for.
func (s *survey) namesIn(code *script, e gdscript.Expr) iter.Seq2[string, int32] {
	return func(yield func(string, int32) bool) {
		if decl := code.Tree().DeclOf(e); decl != nil && decl.Local && decl.Kind == gdscript.Variable && s.game.KeepsItsValue(decl) {
			e = decl.Value
		}
		for _, arm := range infer.Arms(e) {
			if name := s.game.ConstantText(code.Script, arm); name != "" && !code.tested[name] && !yield(name, arm.Range().Start) {
				return
			}
		}
	}
}

// checkActionArgs is for a call to a function of the project that polls the action which it is given.
func (s *survey) checkActionArgs(code *script, use gdscript.Use) {
	if use.Call == nil || len(s.names.actionParams) == 0 || s.model.Declarers(use.Name) == nil {
		return
	}
	if decl, _ := s.model.DeclOf(code.Script, use.Node); decl != nil && decl.Kind == gdscript.Function {
		for i, param := range decl.Value.(*gdscript.Func).Params {
			for name := range s.namesIn(code, use.Arg(i)) {
				if s.names.actionParams[param] {
					s.report(s.lackingAction(name), code.at(use.At))
				}
			}
		}
	}
}

func (s *survey) lackingAction(name string) *cause {
	if s.game.Settings.Get("input/"+name).Key != "" || s.names.mayMake(s.names.actions, name) || slices.Contains(s.classes.Actions, name) {
		return nil
	}
	if strings.HasPrefix(name, "ui_") && (s.engineIsOlder || len(s.classes.Actions) == 0) {
		return nil // it may be built into the project's own engine
	}
	var defined []string
	for _, setting := range s.game.Settings {
		if action, ok := strings.CutPrefix(setting.Key, "input/"); ok {
			defined = append(defined, action)
		}
	}
	if len(defined) == 0 && len(s.names.actions.computers) > 0 {
		return nil // the whole map is made at run time, perhaps from a file
	}
	why := because(rules.MissingAction, func() string {
		return rules.Suggest(name, defined, "Add it in Project Settings > Input Map, or correct the name.")
	}, "the input map has no action %s", name)
	why.isGuess = s.names.actions.fromData
	return why
}

func (s *survey) lackingGroup(name string) *cause {
	if s.names.mayMake(s.names.groups, name) || s.names.hasBinaryScenes {
		return nil
	}
	why := because(rules.EmptyGroup, func() string {
		return rules.Suggest(name, slices.Collect(maps.Keys(s.names.groups.exact)), "Add a node to the group, or correct the name.")
	}, "no node is ever in the group %s", name)
	why.isGuess = s.names.groups.fromData
	return why
}

// checkSceneNames is for the input actions and translation keys that a scene stores.
func (s *survey) checkSceneNames(file string) {
	for _, declared := range s.Declarations[file] {
		for _, field := range declared.Props {
			if field.Key == "action" && field.Text != "" && declared.Node().Class == "TouchScreenButton" {
				s.report(s.lackingAction(field.Text), lineOf(file, int(field.Line)))
			}
			s.checkStoredText(declared, field)
		}
	}
}
