package layers

import (
	"slices"
	"strings"

	"gdgate/gates"
	"gdgate/internal/godot/deps"
	"gdgate/internal/godot/project"
	"gdgate/internal/plan"
	"gdgate/internal/rules"
)

// impurity is one kind of thing that a pure layer does without.
type impurity struct {
	kind string
	// globals are banned as bare names, and methods after any dot.
	globals, methods []string
	// planted is a statement that the rule must reject.
	planted string
}

const (
	pureRule   = "pure"
	randomness = "unseeded randomness"
	input      = "input"
	files      = "files"
	sceneTree  = "the scene tree"
)

var impurities = []impurity{
	{
		"clocks", []string{"Time", "OS", "Performance"},
		[]string{"get_frames_drawn", "get_process_frames", "get_idle_frames", "get_physics_frames", "get_frames_per_second"}, "Time.get_ticks_msec()",
	},
	{"timers", []string{"Timer", "SceneTreeTimer", "Tween", "SceneTreeTween"}, []string{"create_timer", "create_tween"}, "Timer.new()"},
	{randomness, append([]string{"Crypto"}, globalRandom...), []string{"randomize"}, "randi()"},
	{input, []string{"Input", "InputMap", "DisplayServer"}, nil, "Input.is_anything_pressed()"},
	{
		files, []string{"FileAccess", "DirAccess", "File", "Directory", "ConfigFile", "ResourceLoader", "ResourceSaver", "ZIPReader", "ZIPPacker", "PCKPacker"},
		[]string{"load_from_file", "save_png", "save_jpg", "save_webp"}, `FileAccess.open("user://save", 1)`,
	},
	{
		sceneTree, []string{"SceneTree", "MainLoop", "PackedScene"},
		[]string{"get_main_loop", "get_tree", "get_viewport", "queue_free"}, "Node2D.new()",
	},
}

func (j judge) impurities(layer plan.Layer, s source) []breach {
	if !layer.Pure {
		return nil
	}
	var breaches []breach
	add := func(at gates.Place, kind, name string) {
		breaches = append(breaches, breach{rules.LayerPurity, at, "is pure, so it bans " + kind + ": " + name,
			"Move this to a layer that is not pure, and pass the result in."})
	}
	seeded := s.seeds()
	s.eachMention(func(m mention) {
		if kind := j.impurityOf(m, seeded); kind != "" {
			add(m.at, kind, strings.TrimPrefix(m.owner+"."+m.name, "."))
		}
	})
	for _, load := range deps.Loads(j.game, s.Script) {
		if loaded, _ := load.Files(j.game); load.Bare && load.By == "load" && (len(loaded) != 1 || project.Ext(loaded[0]) != ".gd") {
			add(s.line(load.Line), files, load.By)
		}
	}
	// A base class in another layer can make the script a node without its naming one.
	if base := j.game.NativeBase(s.Script); j.classes.Descends(base, "Node") && base != s.Extends.Name {
		add(rules.AtNode(s.Script, s.tree.Class.Extends), sceneTree, "its base is a "+base)
	}
	return breaches
}

func (j judge) impurityOf(m mention, seeded bool) (kind string) {
	for _, impure := range impurities {
		if m.member && slices.Contains(impure.methods, m.name) || !m.member && slices.Contains(impure.globals, m.name) && j.game.Classes[m.name] == nil {
			return impure.kind
		}
	}
	withoutArguments := m.use.Call != nil && len(m.use.Call.Args) == 0
	switch {
	case m.member && withoutArguments && (m.name == "shuffle" || m.name == "pick_random") && m.owner != "self",
		m.member && m.name == "new" && m.owner == "RandomNumberGenerator" && !seeded:
		return randomness
	case m.member:
	case strings.HasPrefix(m.name, "InputEvent"):
		return input
	case j.isNode(m) || j.autoloads[m.name] != "":
		return sceneTree
	}
	return ""
}

// seeds reports whether the script gives some generator its seed or state.
func (s source) seeds() (found bool) {
	s.eachMention(func(m mention) {
		found = found || m.member && (m.name == "set_seed" || m.name == "set_state" || (m.name == "seed" || m.name == "state") && m.use.Assigned != nil)
	})
	return found
}
