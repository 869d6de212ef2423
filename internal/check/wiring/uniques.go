package wiring

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"gdgate/internal/godot/scenetree"
	"gdgate/internal/rules"
)

func (s *survey) missingUnique(from scenetree.Place, name string, excused excuser) outcome {
	mayBeThere := func() bool {
		return s.mayNameNode(name) || from.Top().Find(name).Known() || excused != nil && excused(from, name)
	}
	if s.names.marksUnique && mayBeThere() {
		return outcome{}
	}
	return outcome{broken: lackingUnique(from, name)}
}

func lackingUnique(from scenetree.Place, name string) *cause {
	return because(rules.MissingUniqueName, func() string {
		namesake := from.Top().Find(name)
		if !namesake.Known() {
			marked := slices.Collect(maps.Keys(from.Trail[0].Uniques))
			return rules.Suggest("%"+name, prefixed("%", marked), "Mark the node with Access as Unique Name.")
		}
		if mark, _ := namesake.Node().Value("unique_name_in_owner"); mark.Text == "true" {
			return fmt.Sprintf("%s has that name only within the scene that it comes from. Use its path.", namesake.Label())
		}
		return fmt.Sprintf("%s is there, but is not marked. Turn on Access as Unique Name for it.", namesake.Label())
	}, "%s has no node with the unique name %%%s", from.Scene, name).in(from.Scene)
}

// shadowed is the cause if the script of an instanced scene asks for a %Name that a node of its own has but is not marked with.
// The engine then hands it the host's node of that name in silence.
func shadowed(self scenetree.Place, nodePath string) *cause {
	first, _, _ := strings.Cut(nodePath, "/")
	name, isUnique := strings.CutPrefix(first, "%")
	if !isUnique || len(self.Trail) < 2 || self.Node().Uniques[name] != nil {
		return nil
	}
	_, attached := self.Node().Value("script")
	if attached.Section == nil || !attached.IsRoot() {
		return nil
	}
	isOwn := func(at scenetree.Place) bool {
		return at.Node().Name == name && len(at.Owner().Trail) == len(self.Trail)
	}
	if !self.Search(isOwn).Known() {
		return nil
	}
	return lackingUnique(self, name)
}
