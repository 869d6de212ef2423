package scenetree

import (
	"path"
	"slices"

	"gdgate/internal/godot/project"
	"gdgate/internal/godot/scene"
)

// builder makes the tree of one scene, section by section.
type builder struct {
	*Trees
	file string
	// byPath has the nodes that the scene has declared, under the paths that it uses for them.
	byPath map[string]Place
}

func (t *Trees) build(name string, resource *project.Resource) {
	b := builder{t, name, map[string]Place{}}
	for section := range resource.Tagged("node") {
		if at := b.add(section); at.Known() {
			b.apply(at, section)
		}
	}
	if top, ok := b.byPath["."]; ok {
		t.roots[name] = top.Node()
	}
}

func (b builder) add(section *scene.Section) Place {
	name, parentPath := section.Attrs.Get("name").Text, section.Attrs.Get("parent").Text
	made := b.newNode(section)
	if len(b.byPath) == 0 {
		if made == nil {
			made = b.unknown(name)
		}
		b.byPath["."] = Place{b.file, []*Node{made}}
		return b.byPath["."]
	}
	parent := b.parentOf(section)
	if made == nil {
		// From Godot 4.6 on, the engine finds a node that was renamed or moved by its id.
		id := section.Attrs.Get("unique_id")
		isMoved := func() bool { return id.Kind != 0 && hasID(parent.Trail[0], id.Text, map[*Node]bool{}) }
		made = b.existing(parent, name, section.Line, isMoved)
	}
	parent.Node().Children[made.Name] = made
	b.byPath[path.Join(parentPath, name)] = parent.down(made)
	return parent.down(made)
}

// newNode is nil for a section that only changes a node of another scene.
func (b builder) newNode(section *scene.Section) *Node {
	var made *Node
	switch instance := section.Attrs.Get("instance"); {
	case instance.Kind != 0:
		made = b.root(Target(b.game, b.file, instance)).copyFor(b.file)
	case section.Attrs.Get("instance_placeholder").Kind != 0:
		made = b.unknown("")
	case section.Attrs.Get("type").Kind != 0:
		made = (&Node{Class: section.Attrs.Get("type").Text}).copyFor(b.file)
	default:
		return nil
	}
	made.Name = section.Attrs.Get("name").Text
	return made
}

func (b builder) unknown(name string) *Node {
	return (&Node{Name: name, Opaque: true, Foreign: true}).copyFor(b.file)
}

// parentOf finds a section's parent by its path, or else by its ids.
func (b builder) parentOf(section *scene.Section) Place {
	way, top := path.Clean(section.Attrs.Get("parent").Text), b.byPath["."]
	if known, ok := b.byPath[way]; ok {
		return known
	}
	if top.descend(way).Known() {
		return b.own(way, section.Line, false)
	}
	moved, lost := b.FollowIDs(top, section.Attrs.Get("parent_id_path"))
	if moved.Known() {
		return b.own(path.Clean(moved.Path()), section.Line, false)
	}
	return b.own(way, section.Line, !lost)
}

// own makes the way to a node of an instanced scene this scene's own. With excused, a node that is missing on the way is not reported.
func (b builder) own(way string, line int, excused bool) Place {
	if known, ok := b.byPath[way]; ok {
		return known
	}
	above := b.byPath["."]
	if path.Dir(way) != way {
		above = b.own(path.Dir(way), line, excused)
	}
	child := b.existing(above, path.Base(way), line, func() bool { return excused })
	above.Node().Children[child.Name] = child
	b.byPath[way] = above.down(child)
	return b.byPath[way]
}

// existing finds the child that a section changes. A lost one is reported, and stood in for, so that nothing else is blamed on it.
func (b builder) existing(parent Place, name string, line int, excused func() bool) *Node {
	if child := parent.Node().Children[name]; child != nil {
		return child.copyFor(b.file)
	}
	b.enter(parent.Node())
	if !parent.Node().Opaque && !excused() {
		b.Lost = append(b.Lost, LostNode{parent, name, line})
	}
	return b.unknown(name)
}

func hasID(n *Node, id string, seen map[*Node]bool) bool {
	if seen[n] {
		return false
	}
	seen[n] = true
	if slices.ContainsFunc(n.Layers, func(l Layer) bool { return l.Attrs.Get("unique_id").Text == id }) {
		return true
	}
	for _, child := range n.Children {
		if hasID(child, id, seen) {
			return true
		}
	}
	return false
}

func (b builder) apply(at Place, section *scene.Section) {
	n := at.Node()
	n.Layers = append(n.Layers, Layer{b.file, section})
	b.Declarations[b.file] = append(b.Declarations[b.file], Declaration{at, section})
	if instance := section.Attrs.Get("instance"); instance.Kind != 0 {
		base := Target(b.game, b.file, instance)
		b.Instances[base] = append(b.Instances[base], at)
	}
	if value := section.Props.Get("script"); value.Kind != 0 {
		n.Script, n.Foreign = ScriptOf(b.game, b.file, value)
		for _, script := range b.game.Lineage(n.Script) {
			b.Hosts[script] = append(b.Hosts[script], at)
		}
	}
	// The root of an instanced scene may bring the mark along.
	if unique, _ := n.Value("unique_name_in_owner"); unique.Text == "true" && len(at.Trail) > 1 {
		markInOwner(at)
	}
}
