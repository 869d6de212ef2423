package wiring

import (
	"slices"
	"strings"

	"gdgate/internal/godot/scene"
)

// followIDs finds a node by the ids that Godot 4.6 saves beside a path into another scene: one for each instance on the way,
// and the node's own. The engine falls back on them when the path fails. Lost is true only if they certainly lead nowhere.
func (f *forest) followIDs(top place, ids scene.Value) (found place, lost bool) {
	found = top
	for _, id := range ids.Items {
		within := found
		found = withID(within, id.Text)
		if found.trail == nil {
			f.enter(within.node())
			return place{}, within.node().hasKnownIDs()
		}
	}
	if len(ids.Items) == 0 {
		return place{}, true
	}
	return found, false
}

// hasKnownIDs reports whether the node is the root of a scene whose ids have all been read.
func (n *node) hasKnownIDs() bool {
	if n.model != "" {
		return n.modelIDs != nil
	}
	return !n.opaque && slices.ContainsFunc(n.layers, layer.isRoot)
}

// withID finds a node that was saved with the id in the scene of which top is the root, or in a base of that scene.
func withID(top place, id string) place {
	if way, ok := top.node().modelIDs[id]; ok {
		return descend(top, way)
	}
	hasID := func(l layer) bool { return l.Attrs.Get("unique_id").Text == id && top.node().isRootOf(l.file) }
	return search(top, func(at place) bool { return slices.ContainsFunc(at.node().layers, hasID) })
}

// descend follows a path of plain names. The place is zero if a node is not there.
func descend(from place, way string) place {
	for name := range strings.SplitSeq(way, "/") {
		if name == "." {
			continue
		}
		child := from.node().children[name]
		if child == nil {
			return place{}
		}
		from = from.down(child)
	}
	return from
}
