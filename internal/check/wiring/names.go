package wiring

import (
	"maps"
	"slices"
	"strings"

	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/infer"
	"gdgate/internal/godot/project"
	"gdgate/internal/godot/scene"
	"gdgate/internal/godot/scenetree"
)

// names is what the whole project defines, addons included. It does not depend on the engine's answers.
type names struct {
	game    *project.Project
	model   *infer.Model
	scripts []*script
	code    map[*project.Script]*script

	autoloads map[string]string
	// emitted has the numbers of arguments with which a signal of that name is emitted.
	emitted map[string][]int

	// actionParams is the parameters that a function polls as input actions.
	actionParams map[*gdscript.Decl]bool

	nodes, groups, actions, animations, signals *made
	// mentioned is every string that could be handed to code which makes a name.
	mentioned map[string]bool
	// keys is those that are the keys of dictionaries, which can be written like members.
	keys map[string]bool
	// rootedAt maps a name to the scenes whose root has it. spawned is the scenes that are instanced at run time.
	rootedAt map[string][]string
	spawned  map[string]bool
	// binaryScenes is the scenes and models that only the engine can read.
	binaryScenes []string
	// savedNodes has the name of each autoload, and of each node in a scene in text form.
	savedNodes map[string]bool
	// engineKeys is the properties that some scene stores for a class of the engine, and not for a script.
	engineKeys map[string]bool
	// These mean that some script does so.
	marksUnique, addsTranslations, addsLibraries, reparents, testsFiles bool
	hasBinaryScenes, setsPlayers, setsContexts                          bool

	lowerPaths map[string]string
}

func readNames(model *infer.Model) *names {
	game := model.Game
	n := &names{
		game: game, model: model, code: map[*project.Script]*script{}, autoloads: game.Autoloads(), emitted: map[string][]int{},
		nodes: newMade(), groups: newMade(), actions: newMade(), animations: newMade(), signals: newMade(),
		actionParams: map[*gdscript.Decl]bool{}, mentioned: map[string]bool{}, keys: map[string]bool{}, rootedAt: map[string][]string{}, spawned: map[string]bool{}, lowerPaths: map[string]string{},
		savedNodes: set(slices.Collect(maps.Keys(game.Autoloads()))...), engineKeys: map[string]bool{},
	}
	for _, source := range game.AllScripts() {
		code := readScript(model, source)
		n.scripts, n.code[source] = append(n.scripts, code), code
		n.readCode(code)
	}
	for _, file := range game.Files {
		n.lowerPaths[strings.ToLower(file.Path)] = file.Path
		if resource := game.Resources[file.Path]; resource != nil {
			n.readResource(file.Path, resource)
		} else if project.IsBinaryScene(file.Path) {
			n.binaryScenes = append(n.binaryScenes, file.Path)
			n.hasBinaryScenes = n.hasBinaryScenes || project.Ext(file.Path) == ".scn"
		}
	}
	for _, setting := range game.Settings {
		if name, ok := strings.CutPrefix(setting.Key, "global_group/"); ok {
			n.groups.exact[name] = true
		}
	}
	return n
}

func (n *names) readCode(code *script) {
	n.marksUnique = n.marksUnique || code.says("unique_name_in_owner", "set_unique_name_in_owner") && !project.InAddons(code.Path)
	n.addsTranslations = n.addsTranslations || code.says("add_translation")
	n.addsLibraries = n.addsLibraries || code.says("add_animation_library")
	n.setsPlayers = n.setsPlayers || code.says("set_animation_player") || n.game.IsAssigned("anim_player")
	n.setsContexts = n.setsContexts || code.says("translation_context", "set_translation_context")
	n.reparents = n.reparents || code.says("reparent", "remove_child")
	n.testsFiles = n.testsFiles || code.says("exists", "file_exists") && !project.InAddons(code.Path)
	makers := map[string]*made{"set_name": n.nodes, "add_to_group": n.groups, "add_action": n.actions, "add_animation": n.animations, "add_user_signal": n.signals}
	for _, use := range code.uses {
		if action, ok := use.Arg(0).(*gdscript.Ident); ok && actionArgs[use.Name] == 1 && action.Decl != nil && action.Decl.Kind == gdscript.Parameter && !code.says("has_action") {
			n.actionParams[action.Decl] = !action.Decl.Assigned
		}
		switch signal, args := emission(n.game, code, use); {
		case use.Name == "name" && use.Assigned != nil && use.Decl == nil:
			n.nodes.add(n.game, code, use.Assigned)
		case makers[use.Name] != nil && use.Arg(0) != nil:
			makers[use.Name].add(n.game, code, use.Arg(0))
		case signal != "" && !slices.Contains(n.emitted[signal], args):
			n.emitted[signal] = append(n.emitted[signal], args)
		}
	}
	for _, text := range code.literals {
		n.mentioned[text.Value] = n.mentioned[text.Value] || !isAskedFor(text)
		switch text.parent.(type) {
		case *gdscript.Dict, *gdscript.Index:
			n.keys[text.Value] = true
		}
		n.noteSpawned(code.Path, text.Value, isSceneChange(text))
	}
}

func emission(game *project.Project, code *script, use gdscript.Use) (signal string, args int) {
	switch {
	case use.Name == "emit" && use.Call != nil:
		return gdscript.NameOf(use.Receiver), len(use.Call.Args)
	case use.Name == "emit_signal" && use.Arg(0) != nil:
		return game.ConstantText(code.Script, use.Arg(0)), len(use.Call.Args) - 1
	}
	return "", 0
}

func isSceneChange(text literal) bool {
	call, ok := text.parent.(*gdscript.Call)
	return ok && strings.HasPrefix(gdscript.NameOf(call.Fun), "change_scene")
}

// noteSpawned also takes a folder, or the start of a path, for all the scenes under it.
func (n *names) noteSpawned(from, reference string, asMainScene bool) {
	if asMainScene || !strings.Contains(reference, "://") && !strings.HasSuffix(reference, ".tscn") && !project.IsBinaryScene(reference) {
		return
	}
	if file := n.game.Resolve(from, reference); n.game.Has(file) {
		n.spawned[file] = true
	} else if start := strings.TrimPrefix(placeholder.Split(reference, 2)[0], "res://"); start != "" {
		for _, file := range n.game.Under(start) {
			n.spawned[file.Path] = true
		}
	}
}

func (n *names) readResource(name string, resource *project.Resource) {
	for _, section := range resource.Sections {
		if section.Tag == "node" && section.Attrs.Get("parent").Kind == 0 {
			root := section.Attrs.Get("name").Text
			n.rootedAt[root] = append(n.rootedAt[root], name)
		}
		if section.Tag == "node" {
			n.savedNodes[section.Attrs.Get("name").Text] = true
		}
		for _, group := range section.Attrs.Get("groups").Items {
			n.groups.exact[group.Text] = true
		}
		for _, field := range section.Props {
			n.setsContexts = n.setsContexts || field.Key == "translation_context"
			if section.Attrs.Get("type").Kind != 0 && !followsScript(field, section) {
				n.engineKeys[field.Key] = true
			}
			field.Each(func(v scene.Value) {
				if v.Kind == scene.String && field.Key != "script/source" && section.Attrs.Get("type").Text != "TouchScreenButton" {
					n.mentioned[v.Text] = true
					n.noteSpawned(name, v.Text, false)
				} else if v.Text == "ExtResource" {
					n.spawned[scenetree.Target(n.game, name, v)] = true
				}
			})
		}
	}
}

// mayNameNode reports whether code may give a node the name, or instance a scene in text form whose root has it.
func (n *names) mayNameNode(name string) bool {
	isSpawned := func(file string) bool { return n.spawned[file] }
	return n.nodes.has(name) || slices.ContainsFunc(n.rootedAt[name], isSpawned) || strings.Contains(n.model.Unread(), `"`+name+`"`) ||
		slices.ContainsFunc(n.rootedAt[strings.TrimRight(name, "0123456789")], isSpawned)
}

// mayMake reports whether the project may make a name of that kind.
func (n *names) mayMake(kind *made, name string) bool {
	return kind.has(name) || len(kind.computers) > 0 && n.mentioned[name] || strings.Contains(n.model.Unread(), name)
}
