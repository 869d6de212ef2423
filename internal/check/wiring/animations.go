package wiring

import (
	"maps"
	"slices"
	"strings"

	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/project"
	"gdgate/internal/godot/scene"
)

// playing is the methods and properties that take the name of an animation.
var playing = set(
	"play", "play_backwards", "play_with_capture", "queue", "capture", "get_animation", "animation_set_next", "set_blend_time",
	"play_section", "play_section_backwards", "play_section_with_markers", "play_section_with_markers_backwards",
	"animation", "current_animation", "assigned_animation", "set_animation", "set_current_animation", "set_assigned_animation",
)

// resourceAt follows a value to the section that holds the resource. That is nil if it is not in text form.
func (s *survey) resourceAt(file string, value scene.Value) layer {
	if inner := s.game.Resources[file].Internal(value); inner != nil {
		return layer{file, inner}
	}
	file = target(s.game, file, value)
	if outer := s.game.Resources[file]; outer != nil && outer.Err == nil {
		for section := range outer.Tagged("resource") {
			return layer{file, section}
		}
	}
	return layer{}
}

// animationsOf lists a player's or a sprite's animations by name. Whole is false if there may be more.
func (s *survey) animationsOf(n *node) (found map[string]layer, whole bool) {
	found, whole = map[string]layer{}, true
	if strings.HasPrefix(n.class, "AnimatedSprite") {
		return s.framesOf(n)
	}
	for _, name := range n.animations {
		found[name] = layer{}
	}
	addLibrary := func(file, name string, value scene.Value) {
		library := s.resourceAt(file, value)
		if whole = whole && library.Section != nil; library.Section != nil {
			for animation, held := range library.Props.Get("_data").Entries() {
				found[strings.TrimPrefix(name+"/"+animation, "/")] = s.resourceAt(library.file, held)
			}
		}
	}
	for _, l := range n.layers {
		for _, field := range l.Props {
			if name, ok := strings.CutPrefix(field.Key, "anims/"); ok {
				found[name] = s.resourceAt(l.file, field.Value)
			} else if name, ok := strings.CutPrefix(field.Key, "libraries/"); ok {
				addLibrary(l.file, name, field.Value)
			} else if field.Key == "libraries" {
				for name, library := range field.Entries() {
					addLibrary(l.file, name, library)
				}
			}
		}
	}
	return found, whole && s.holdsLibraries(n) && len(found) > 0
}

// holdsLibraries reports whether a node plays from libraries of its own. A tree that is given a player takes the player's instead.
func (s *survey) holdsLibraries(n *node) bool {
	return n.class == "AnimationPlayer" || n.class == "AnimationTree" && n.path("anim_player") == "" && !s.names.setsPlayers
}

func (s *survey) framesOf(n *node) (found map[string]layer, whole bool) {
	found = map[string]layer{}
	for _, key := range []string{"sprite_frames", "frames"} {
		value, l := n.value(key)
		if value.Kind == 0 || s.resourceAt(l.file, value).Section == nil {
			continue
		}
		for _, animation := range s.resourceAt(l.file, value).Props.Get("animations").Items {
			found[maps.Collect(animation.Entries())["name"].Text] = layer{}
		}
	}
	return found, len(found) > 0 && !s.game.IsAssigned("sprite_frames") && !s.game.IsAssigned("frames")
}

func (s *survey) lackingAnimation(at place, name string) *cause {
	found, whole := s.animationsOf(at.node())
	if _, has := found[name]; has || !whole || name == "[stop]" || s.names.addsLibraries && strings.Contains(name, "/") ||
		s.names.animations.has(name) || s.changesAnimations(at.node().script) {
		return nil
	}
	return because(func() string {
		return suggest(name, slices.Collect(maps.Keys(found)), "Add the animation, or correct the name.")
	}, "%s in %s has no animation %s", at.label(), at.scene, name).in(at.scene)
}

func (s *survey) changesAnimations(source *project.Script) bool {
	return slices.ContainsFunc(s.ancestry(classOf(source)), func(t project.Type) bool {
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
	name := constant(s.game, code.Script, given)
	if decl, _ := s.game.DeclOf(code.Script, use.Node); decl != nil || name == "" || code.tested[name] || code.tested[""] && code.says("has_animation") {
		return
	}
	s.inEachHost(code, use.At, nil, func(self place) outcome {
		at, result := s.nodeOf(code.Script, use.Receiver, self)
		if at.trail == nil {
			return result
		}
		if own, _ := s.declared(classOf(at.node().script), use.Name); own == nil && (self.trail == nil || !s.changesAnimations(self.node().script)) {
			result.broken = s.lackingAnimation(at, name)
		}
		return result
	})
}

// checkAnimations is for what the scene itself says: tracks, autoplay, and the animations of a tree.
func (s *survey) checkAnimations(file string) {
	for _, declared := range s.declarations[file] {
		n := declared.node()
		if autoplay := declared.Props.Get("autoplay"); autoplay.Kind == scene.String && autoplay.Text != "" {
			s.reportUnlessMended(staleTrack, declared.place, spot{file, int(autoplay.Line)}, func(at place) outcome {
				return outcome{broken: s.lackingAnimation(at, autoplay.Text)}
			})
		}
		if n.class == "AnimationTree" {
			s.checkTree(declared, s.resourceAt(file, declared.Props.Get("tree_root")), map[*scene.Section]bool{})
		}
		if s.holdsLibraries(n) {
			found, _ := s.animationsOf(n)
			for _, name := range slices.Sorted(maps.Keys(found)) {
				// One in a file of its own may be shared with scenes that have more nodes.
				if animation := found[name]; animation.file == file {
					s.checkTracks(declared.place, animation)
				}
			}
		}
	}
}

func (s *survey) reportUnlessMended(as severity, at place, use spot, try func(place) outcome) {
	for _, why := range s.judge(at, false, try) {
		s.reportAs(as, why, use)
	}
}

func (s *survey) checkTree(tree declaration, part layer, seen map[*scene.Section]bool) {
	if part.Section == nil || seen[part.Section] || part.file != tree.scene {
		return
	}
	seen[part.Section] = true
	for _, field := range part.Props {
		if field.Key != "animation" || field.Text == "" {
			s.checkTree(tree, s.resourceAt(part.file, field.Value), seen)
			continue
		}
		s.reportUnlessMended(breaks, tree.place, spot{part.file, int(field.Line)}, func(at place) outcome {
			if player, _ := s.walk(at, at.node().path("anim_player"), nil); player.trail != nil && len(s.names.animations.computers) == 0 {
				return outcome{broken: s.lackingAnimation(player, field.Text)}
			}
			return outcome{}
		})
	}
}
