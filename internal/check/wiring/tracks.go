package wiring

import (
	"cmp"
	"maps"
	"strings"

	"gdgate/internal/godot/scene"
	"gdgate/internal/godot/scenetree"
	"gdgate/internal/rules"
)

// checkTracks follows each track to its node, and on to the property or the methods that it drives.
func (s *survey) checkTracks(player scenetree.Place, animation scenetree.Layer) {
	values := map[string]scene.Value{}
	for _, field := range animation.Props {
		values[field.Key] = field.Value
	}
	for _, field := range animation.Props {
		track, isPath := strings.CutSuffix(field.Key, "/path")
		nodePath, _ := field.Arg("NodePath")
		if !isPath || nodePath == "" || values[track+"/enabled"].Text == "false" {
			continue
		}
		s.reportUnlessMended(staleTrack, player, lineOf(animation.File, int(field.Line)), func(player scenetree.Place) outcome {
			root, result := s.walk(player, cmp.Or(player.Node().StoredPath("root_node"), ".."), nil)
			if !root.Known() || !s.holdsLibraries(player.Node()) || s.game.IsAssigned("root_node") {
				return outcome{outside: result.outside}
			}
			driven, result := s.walk(root, nodePath, nil)
			if driven.Known() {
				result.broken = s.undrivable(driven, nodePath, values[track+"/type"].Text, values[track+"/keys"])
			}
			return result
		})
	}
}

func (s *survey) undrivable(driven scenetree.Place, nodePath, kind string, keys scene.Value) (broken *cause) {
	switch parts := strings.Split(nodePath, ":"); kind {
	case "value", "bezier":
		if n := driven.Node(); len(parts) > 1 && s.unstorable(n, scene.Field{Key: parts[1]}, nil) != nil {
			if n.Script != nil {
				return s.goneFrom(n.Script.Class(), parts[1], asProperty)
			}
			return because(rules.MissingProperty, say("Correct the track's path, or delete the track."),
				"%s in %s is %s, which has no property %s to animate", driven.Label(), driven.Scene, kindOf(n), parts[1])
		}
	case "method":
		for _, key := range maps.Collect(keys.Entries())["values"].Items {
			if method := maps.Collect(key.Entries())["method"].Text; method != "" && len(parts) == 1 {
				broken = cmp.Or(broken, s.lacking(driven, method, asMethod))
			}
		}
	}
	return broken
}
