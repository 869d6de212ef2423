package scenetree

import (
	"slices"

	"gdgate/internal/godot/scene"
)

// FollowIDs finds a node by the ids that Godot 4.6 saves beside a path into another scene: one for each instance on the way,
// and the node's own. The engine falls back on them when the path fails. Lost is true only if they certainly lead nowhere.
func (t *Trees) FollowIDs(top Place, ids scene.Value) (found Place, lost bool) {
	found = top
	for _, id := range ids.Items {
		within := found
		found = withID(within, id.Text)
		if !found.Known() {
			t.enter(within.Node())
			return Place{}, within.Node().hasKnownIDs()
		}
	}
	if len(ids.Items) == 0 {
		return Place{}, true
	}
	return found, false
}

// hasKnownIDs reports whether the node is the root of a scene whose ids have all been read.
func (n *Node) hasKnownIDs() bool {
	if n.Model != "" {
		return n.modelIDs != nil
	}
	return !n.Opaque && slices.ContainsFunc(n.Layers, Layer.IsRoot)
}

// withID finds a node that was saved with the id in the scene of which top is the root, or in a base of that scene.
func withID(top Place, id string) Place {
	if way, ok := top.Node().modelIDs[id]; ok {
		return top.descend(way)
	}
	hasID := func(l Layer) bool { return l.Attrs.Get("unique_id").Text == id && top.Node().isRootOf(l.File) }
	return top.Search(func(at Place) bool { return slices.ContainsFunc(at.Node().Layers, hasID) })
}
