// Package scenetree puts each scene together as the engine would, with its bases and instances, and follows node paths in it.
package scenetree

import (
	"maps"
	"slices"

	"gdgate/internal/godot/project"
	"gdgate/internal/godot/scene"
)

// Node is a node as the engine would make it. A scene shares the nodes of those that it instances
// until it changes them, so a node knows no parent.
type Node struct {
	Name, Class string
	Script      *project.Script
	// Foreign means that it may have a script which cannot be read, and Opaque that it may have any children.
	Foreign, Opaque bool
	Children        map[string]*Node
	// Layers is the sections that give it values, from the base scene's to the latest.
	Layers []Layer
	// Uniques has the way from the root of a scene to each of its %Names.
	Uniques map[string][]string
	// Model is the file that only the engine can read, and Animations what the engine said of a player in one.
	Model      string
	Animations []string

	// modelIDs has the way from the root of a model to the node with each id. It is nil if the ids are not known.
	modelIDs map[string]string
	// madeBy is the scene that may change this copy.
	madeBy string
}

// Layer is a section and its file.
type Layer struct {
	File string
	*scene.Section
}

// IsRoot reports whether the section is that of its scene's root.
func (l Layer) IsRoot() bool { return l.Attrs.Get("parent").Kind == 0 }

// makesNode is false of a section that only changes a node of another scene.
func (l Layer) makesNode() bool {
	return l.Attrs.Get("type").Kind != 0 || l.Attrs.Get("instance").Kind != 0 || l.Attrs.Get("instance_placeholder").Kind != 0
}

// isRootOf reports whether the node is the root of that scene, or of an heir of it.
func (n *Node) isRootOf(file string) bool {
	return slices.ContainsFunc(n.Layers, func(l Layer) bool { return l.File == file && l.IsRoot() })
}

// Value is the latest that any layer gives to a property.
func (n *Node) Value(key string) (scene.Value, Layer) {
	for _, l := range slices.Backward(n.Layers) {
		if v := l.Props.Get(key); v.Kind != 0 {
			return v, l
		}
	}
	return scene.Value{}, Layer{}
}

// StoredPath is the NodePath that a property holds, or "".
func (n *Node) StoredPath(key string) string {
	value, _ := n.Value(key)
	nodePath, _ := value.Arg("NodePath")
	return nodePath
}

// ChildNames is sorted.
func (n *Node) ChildNames() []string { return slices.Sorted(maps.Keys(n.Children)) }

// copyFor returns a node that the scene may change.
func (n *Node) copyFor(scene string) *Node {
	if n.madeBy == scene {
		return n
	}
	own := *n
	own.madeBy = scene
	own.Children = maps.Clone(n.Children)
	own.Uniques = maps.Clone(n.Uniques)
	own.Layers = slices.Clip(n.Layers)
	if own.Children == nil {
		own.Children = map[string]*Node{}
	}
	return &own
}

func (n *Node) markUnique(way []string) {
	if n.Uniques == nil {
		n.Uniques = map[string][]string{}
	}
	n.Uniques[way[len(way)-1]] = way
}
