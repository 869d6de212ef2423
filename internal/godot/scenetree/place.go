package scenetree

import (
	"slices"
	"strings"
)

// Place is a node within a scene. The zero Place is unknown.
type Place struct {
	Scene string
	// Trail leads from the scene's root to the node.
	Trail []*Node
}

// Known is false of the zero Place.
func (p Place) Known() bool { return p.Trail != nil }

// Node is the node at a known place.
func (p Place) Node() *Node { return p.Trail[len(p.Trail)-1] }

// Top is the place of the scene's root.
func (p Place) Top() Place { return Place{p.Scene, p.Trail[:1]} }

func (p Place) down(child *Node) Place { return Place{p.Scene, append(slices.Clip(p.Trail), child)} }

func (p Place) steps() (names []string) {
	for _, n := range p.Trail[1:] {
		names = append(names, n.Name)
	}
	return names
}

// Path leads from the scene's root to the node, and on by more names.
func (p Place) Path(more ...string) string { return strings.Join(append(p.steps(), more...), "/") }

// Label names the node for a message.
func (p Place) Label() string {
	if len(p.Trail) == 1 {
		return p.Node().Name
	}
	return p.Path()
}

// Owner is the root of the scene that made the node. It is zero for the top of the trail, and for a node that is only stood in for.
func (p Place) Owner() Place {
	layers := p.Node().Layers
	made := slices.IndexFunc(layers, func(l Layer) bool { return !l.IsRoot() && l.makesNode() })
	for depth, above := range slices.Backward(p.Trail[:len(p.Trail)-1]) {
		inModel := made < 0 && above.Model != ""
		inScene := made >= 0 && above.isRootOf(layers[made].File)
		if inModel || inScene {
			return Place{p.Scene, p.Trail[:depth+1]}
		}
	}
	return Place{}
}

// Find looks for a name anywhere under the node, nearest first.
func (p Place) Find(name string) Place {
	return p.Search(func(at Place) bool { return at.Node().Name == name })
}

// Search returns the nearest place under the node that fits, or the zero Place.
func (p Place) Search(fits func(Place) bool) Place {
	seen := map[*Node]bool{}
	for queue := []Place{p}; len(queue) > 0; queue = queue[1:] {
		for _, name := range queue[0].Node().ChildNames() {
			child := queue[0].down(queue[0].Node().Children[name])
			if fits(child) {
				return child
			}
			if !seen[child.Node()] {
				seen[child.Node()] = true
				queue = append(queue, child)
			}
		}
	}
	return Place{}
}

// descend follows a path of plain names. The place is zero if a node is not there.
func (p Place) descend(way string) Place {
	for name := range strings.SplitSeq(way, "/") {
		if name == "." {
			continue
		}
		child := p.Node().Children[name]
		if child == nil {
			return Place{}
		}
		p = p.down(child)
	}
	return p
}
