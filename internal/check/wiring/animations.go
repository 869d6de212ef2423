package wiring

import (
	"maps"
	"slices"
	"strings"

	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/project"
	"gdgate/internal/godot/scene"
	"gdgate/internal/godot/scenetree"
	"gdgate/internal/rules"
)

// playing is the methods and properties that take the name of an animation.
var playing = set(
	"play", "play_backwards", "play_with_capture", "queue", "capture", "get_animation", "animation_set_next", "set_blend_time",
	"play_section", "play_section_backwards", "play_section_with_markers", "play_section_with_markers_backwards",
	"animation", "current_animation", "assigned_animation", "set_animation", "set_current_animation", "set_assigned_animation",
)

// animationsOf lists a player's or a sprite's animations by name. Whole is false if there may be more.
func (s *survey) animationsOf(n *scenetree.Node) (found map[string]scenetree.Layer, whole bool) {
	found, whole = map[string]scenetree.Layer{}, true
	if strings.HasPrefix(n.Class, "AnimatedSprite") {
		return s.framesOf(n)
	}
	for _, name := range n.Animations {
		found[name] = scenetree.Layer{}
	}
	addLibrary := func(file, name string, value scene.Value) {
		library := scenetree.ResourceAt(s.game, file, value)
		if whole = whole && library.Section != nil; library.Section != nil {
			for animation, held := range library.Props.Get("_data").Entries() {
				found[strings.TrimPrefix(name+"/"+animation, "/")] = scenetree.ResourceAt(s.game, library.File, held)
			}
		}
	}
	for _, l := range n.Layers {
		for _, field := range l.Props {
			if name, ok := strings.CutPrefix(field.Key, "anims/"); ok {
				found[name] = scenetree.ResourceAt(s.game, l.File, field.Value)
			} else if name, ok := strings.CutPrefix(field.Key, "libraries/"); ok {
				addLibrary(l.File, name, field.Value)
			} else if field.Key == "libraries" {
				for name, library := range field.Entries() {
					addLibrary(l.File, name, library)
				}
			}
		}
	}
	return found, whole && s.holdsLibraries(n) && len(found) > 0
}

// holdsLibraries reports whether a node plays from libraries of its own. A tree that is given a player takes the player's instead.
func (s *survey) holdsLibraries(n *scenetree.Node) bool {
	return n.Class == "AnimationPlayer" || n.Class == "AnimationTree" && n.StoredPath("anim_player") == "" && !s.names.setsPlayers
}

func (s *survey) framesOf(n *scenetree.Node) (found map[string]scenetree.Layer, whole bool) {
	found = map[string]scenetree.Layer{}
	for _, key := range []string{"sprite_frames", "frames"} {
		value, l := n.Value(key)
		if value.Kind == 0 || scenetree.ResourceAt(s.game, l.File, value).Section == nil {
			continue
		}
		for _, animation := range scenetree.ResourceAt(s.game, l.File, value).Props.Get("animations").Items {
			found[maps.Collect(animation.Entries())["name"].Text] = scenetree.Layer{}
		}
	}
	return found, len(found) > 0 && !s.game.IsAssigned("sprite_frames") && !s.game.IsAssigned("frames")
}

func (s *survey) lackingAnimation(at scenetree.Place, name string) *cause {
	found, whole := s.animationsOf(at.Node())
	if _, has := found[name]; has || !whole || name == "[stop]" || s.names.addsLibraries && strings.Contains(name, "/") ||
		s.names.animations.has(name) || s.changesAnimations(at.Node().Script) {
		return nil
	}
	return because(rules.MissingAnimation, func() string {
		return rules.Suggest(name, slices.Collect(maps.Keys(found)), "Add the animation, or correct the name.")
	}, "%s in %s has no animation %s", at.Label(), at.Scene, name).in(at.Scene)
}

func (s *survey) changesAnimations(source *project.Script) bool {
	return slices.ContainsFunc(s.model.Ancestry(source.Class()), func(t project.Type) bool {
		return s.names.code[t.Script].says("add_animation", "add_animation_library", "rename_animation", "set_sprite_frames")
	})
}

func (s *survey) checkAnimationName(code *script, use gdscript.Use) {
	if !playing[use.Name] || use.Through != "" || s.changesAnimations(code.Script) {
		return
	}
	given := use.Assigned
	if given == nil {
		given = use.Arg(0)
	}
	if decl, _ := s.model.DeclOf(code.Script, use.Node); decl != nil || code.tested[""] && code.says("has_animation") {
		return
	}
	for name := range s.namesIn(code, given) {
		s.checkAnimationOnNode(code, use, name)
	}
}

func (s *survey) checkAnimationOnNode(code *script, use gdscript.Use, name string) {
	s.inEachHost(code, use.At, nil, func(self scenetree.Place) outcome {
		at, result := s.nodeOf(code.Script, use.Receiver, self)
		if !at.Known() {
			return result
		}
		if own, _ := s.declared(at.Node().Script.Class(), use.Name); own == nil && (!self.Known() || !s.changesAnimations(self.Node().Script)) {
			result.broken = s.lackingAnimation(at, name)
		}
		return result
	})
}

// checkAnimations is for what the scene itself says: tracks, autoplay, and the animations of a tree.
func (s *survey) checkAnimations(file string) {
	for _, declared := range s.Declarations[file] {
		n := declared.Node()
		if autoplay := declared.Props.Get("autoplay"); autoplay.Kind == scene.String && autoplay.Text != "" {
			s.reportUnlessMended(staleTrack, declared.Place, lineOf(file, int(autoplay.Line)), func(at scenetree.Place) outcome {
				return outcome{broken: s.lackingAnimation(at, autoplay.Text)}
			})
		}
		if n.Class == "AnimationTree" {
			s.checkTree(declared, scenetree.ResourceAt(s.game, file, declared.Props.Get("tree_root")), map[*scene.Section]bool{})
		}
		if s.holdsLibraries(n) {
			found, _ := s.animationsOf(n)
			for _, name := range slices.Sorted(maps.Keys(found)) {
				// One in a file of its own may be shared with scenes that have more nodes.
				if animation := found[name]; animation.File == file {
					s.checkTracks(declared.Place, animation)
				}
			}
		}
	}
}

func (s *survey) reportUnlessMended(as severity, at scenetree.Place, use spot, try func(scenetree.Place) outcome) {
	for _, why := range s.judge(at, false, try) {
		s.reportAs(as, why, use)
	}
}

func (s *survey) checkTree(tree scenetree.Declaration, part scenetree.Layer, seen map[*scene.Section]bool) {
	if part.Section == nil || seen[part.Section] || part.File != tree.Scene {
		return
	}
	seen[part.Section] = true
	for _, field := range part.Props {
		if field.Key != "animation" || field.Text == "" {
			s.checkTree(tree, scenetree.ResourceAt(s.game, part.File, field.Value), seen)
			continue
		}
		s.reportUnlessMended(breaks, tree.Place, lineOf(part.File, int(field.Line)), func(at scenetree.Place) outcome {
			if player, _ := s.walk(at, at.Node().StoredPath("anim_player"), nil); player.Known() && len(s.names.animations.computers) == 0 {
				return outcome{broken: s.lackingAnimation(player, field.Text)}
			}
			return outcome{}
		})
	}
}
