package wiring

import (
	"path"
	"slices"

	"gdgate/internal/godot/project"
	"gdgate/internal/godot/scene"
)

// builder makes the tree of one scene, section by section.
type builder struct {
	*forest
	file string
	// byPath has the nodes that the scene has declared, under the paths that it uses for them.
	byPath map[string]place
}

func (f *forest) build(name string, resource *project.Resource) {
	b := builder{f, name, map[string]place{}}
	for section := range resource.Tagged("node") {
		if at := b.add(section); at.trail != nil {
			b.apply(at, section)
		}
	}
	if top, ok := b.byPath["."]; ok {
		f.roots[name] = top.node()
	}
}

func (b builder) add(section *scene.Section) place {
	name, parentPath := section.Attrs.Get("name").Text, section.Attrs.Get("parent").Text
	made := b.newNode(section)
	if len(b.byPath) == 0 {
		if made == nil {
			made = b.unknown(name)
		}
		b.byPath["."] = place{b.file, []*node{made}}
		return b.byPath["."]
	}
	parent := b.parentOf(section)
	if made == nil {
		// From Godot 4.6 on, the engine finds a node that was renamed or moved by its id.
		id := section.Attrs.Get("unique_id")
		isMoved := func() bool { return id.Kind != 0 && hasID(parent.trail[0], id.Text, map[*node]bool{}) }
		made = b.existing(parent, name, section.Line, isMoved)
	}
	parent.node().children[made.name] = made
	b.byPath[path.Join(parentPath, name)] = parent.down(made)
	return parent.down(made)
}

// newNode is nil for a section that only changes a node of another scene.
func (b builder) newNode(section *scene.Section) *node {
	var made *node
	switch instance := section.Attrs.Get("instance"); {
	case instance.Kind != 0:
		made = b.root(target(b.game, b.file, instance)).copyFor(b.file)
	case section.Attrs.Get("instance_placeholder").Kind != 0:
		made = b.unknown("")
	case section.Attrs.Get("type").Kind != 0:
		made = (&node{class: section.Attrs.Get("type").Text}).copyFor(b.file)
	default:
		return nil
	}
	made.name = section.Attrs.Get("name").Text
	return made
}

func (b builder) unknown(name string) *node {
	return (&node{name: name, opaque: true, foreign: true}).copyFor(b.file)
}

// parentOf finds a section's parent by its path, or else by its ids.
func (b builder) parentOf(section *scene.Section) place {
	way, top := path.Clean(section.Attrs.Get("parent").Text), b.byPath["."]
	if known, ok := b.byPath[way]; ok {
		return known
	}
	if descend(top, way).trail != nil {
		return b.own(way, section.Line, false)
	}
	moved, lost := b.followIDs(top, section.Attrs.Get("parent_id_path"))
	if moved.trail != nil {
		return b.own(path.Clean(moved.path()), section.Line, false)
	}
	return b.own(way, section.Line, !lost)
}

// own makes the way to a node of an instanced scene this scene's own. With excused, a node that is missing on the way is not reported.
func (b builder) own(way string, line int, excused bool) place {
	if known, ok := b.byPath[way]; ok {
		return known
	}
	above := b.byPath["."]
	if path.Dir(way) != way {
		above = b.own(path.Dir(way), line, excused)
	}
	child := b.existing(above, path.Base(way), line, func() bool { return excused })
	above.node().children[child.name] = child
	b.byPath[way] = above.down(child)
	return b.byPath[way]
}

// existing finds the child that a section changes. A lost one is reported, and stood in for, so that nothing else is blamed on it.
func (b builder) existing(parent place, name string, line int, excused func() bool) *node {
	if child := parent.node().children[name]; child != nil {
		return child.copyFor(b.file)
	}
	b.enter(parent.node())
	if !parent.node().opaque && !excused() {
		b.lost(spot{b.file, line}, parent, name)
	}
	return b.unknown(name)
}

func hasID(n *node, id string, seen map[*node]bool) bool {
	if seen[n] {
		return false
	}
	seen[n] = true
	if slices.ContainsFunc(n.layers, func(l layer) bool { return l.Attrs.Get("unique_id").Text == id }) {
		return true
	}
	for _, child := range n.children {
		if hasID(child, id, seen) {
			return true
		}
	}
	return false
}

func (b builder) apply(at place, section *scene.Section) {
	n := at.node()
	n.layers = append(n.layers, layer{b.file, section})
	b.declarations[b.file] = append(b.declarations[b.file], declaration{at, section})
	if instance := section.Attrs.Get("instance"); instance.Kind != 0 {
		base := target(b.game, b.file, instance)
		b.instances[base] = append(b.instances[base], at)
	}
	if value := section.Props.Get("script"); value.Kind != 0 {
		n.script, n.foreign = scriptOf(b.game, b.file, value)
		for _, script := range b.game.Lineage(n.script) {
			b.hosts[script] = append(b.hosts[script], at)
		}
	}
	// The root of an instanced scene may bring the mark along.
	if unique, _ := n.value("unique_name_in_owner"); unique.Text == "true" && len(at.trail) > 1 {
		markInOwner(at)
	}
}

// lostNode reports a section that changes, or adds to, a node which the base scene no longer has.
func (s *survey) lostNode(at spot, parent place, name string) {
	others := childNames(parent.node())
	s.reportAs(lostValue, because(func() string {
		return suggest(name, others, "Give it the name that it has now, or delete the section.")
	}, "%s changes the node %s, which is gone, so its values and children are lost", parent.scene, parent.path(name)), at)
}
