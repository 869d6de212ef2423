package wiring

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// owner is the root of the scene that made the node. It is zero for the top of the trail, and for a node that is only stood in for.
func (p place) owner() place {
	made := slices.IndexFunc(p.node().layers, func(l layer) bool { return !l.isRoot() && l.makesNode() })
	for depth, above := range slices.Backward(p.trail[:len(p.trail)-1]) {
		inModel := made < 0 && above.model != ""
		inScene := made >= 0 && above.isRootOf(p.node().layers[made].file)
		if inModel || inScene {
			return place{p.scene, p.trail[:depth+1]}
		}
	}
	return place{}
}

// markInOwner records a node's %Name where the engine does.
func markInOwner(at place) {
	owner := at.owner()
	if owner.trail == nil {
		owner = at.top()
	}
	owner.node().markUnique(at.steps()[len(owner.trail)-1:])
}

func (n *node) markUnique(way []string) {
	if n.uniques == nil {
		n.uniques = map[string][]string{}
	}
	n.uniques[way[len(way)-1]] = way
}

// unique looks for a %Name as the engine does: among the nodes that a node owns, and then among those of its owner.
func (s *survey) unique(from place, name string, excused excuser) (place, outcome) {
	scopes := []place{from}
	if owner := from.owner(); owner.trail != nil {
		scopes = append(scopes, owner)
	}
	for _, scope := range scopes {
		if way := scope.node().uniques[name]; way != nil {
			return s.walk(scope, strings.Join(way, "/"), func(place, string) bool { return true })
		}
		if scope.node().opaque {
			s.enter(scope.node())
			return place{}, outcome{}
		}
	}
	mayBeThere := func() bool {
		return s.mayNameNode(name) || find(from.top(), name).trail != nil || excused != nil && excused(from, name)
	}
	if s.names.marksUnique && mayBeThere() {
		return place{}, outcome{}
	}
	return place{}, outcome{broken: lackingUnique(from, name)}
}

func lackingUnique(from place, name string) *cause {
	return because(func() string {
		namesake := find(from.top(), name)
		if namesake.trail == nil {
			marked := slices.Collect(maps.Keys(from.trail[0].uniques))
			return suggest("%"+name, prefixed("%", marked), "Mark the node with Access as Unique Name.")
		}
		if mark, _ := namesake.node().value("unique_name_in_owner"); mark.Text == "true" {
			return fmt.Sprintf("%s has that name only within the scene that it comes from. Use its path.", namesake.label())
		}
		return fmt.Sprintf("%s is there, but is not marked. Turn on Access as Unique Name for it.", namesake.label())
	}, "%s has no node with the unique name %%%s", from.scene, name).in(from.scene)
}

// shadowed is the cause if the script of an instanced scene asks for a %Name that a node of its own has but is not marked with.
// The engine then hands it the host's node of that name in silence.
func shadowed(self place, nodePath string) *cause {
	first, _, _ := strings.Cut(nodePath, "/")
	name, isUnique := strings.CutPrefix(first, "%")
	if !isUnique || len(self.trail) < 2 || self.node().uniques[name] != nil {
		return nil
	}
	_, attached := self.node().value("script")
	if attached.Section == nil || !attached.isRoot() {
		return nil
	}
	isOwn := func(at place) bool { return at.node().name == name && len(at.owner().trail) == len(self.trail) }
	if search(self, isOwn).trail == nil {
		return nil
	}
	return lackingUnique(self, name)
}
