package wiring

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"gdgate/internal/godot/scenetree"
	"gdgate/internal/rules"
)

// outcome is what one place says of a reference. The zero value means that it holds, or that nothing can be said.
type outcome struct {
	// broken is why it fails there.
	broken *cause
	// outside means that it leads out of the scene, so only the scenes that instance it can tell.
	outside bool
}

func (o outcome) holds() bool { return o.broken == nil && !o.outside }

// excuser says whether a child that a node lacks may be there at run time.
type excuser func(parent scenetree.Place, name string) bool

// walk follows a node path. The place is zero unless it is certain.
func (s *survey) walk(from scenetree.Place, nodePath string, excused excuser) (scenetree.Place, outcome) {
	if rest, absolute := strings.CutPrefix(nodePath, "/"); absolute {
		rest, _, _ = strings.Cut(rest, ":")
		return s.walkFromRoot(rest, excused)
	}
	at, miss := s.Walk(from, nodePath)
	switch {
	case !miss.At.Known():
		return at, outcome{outside: miss.Outside}
	case miss.Unique:
		return at, s.missingUnique(miss.At, miss.Name, excused)
	}
	return at, s.missingChild(miss.At, miss.Name, excused)
}

func (s *survey) missingChild(parent scenetree.Place, name string, excused excuser) outcome {
	if s.mayNameNode(name) || excused != nil && excused(parent, name) {
		return outcome{}
	}
	why := because(rules.MissingNode, func() string { return nodeHint(parent, name) }, "%s has no node %s", parent.Scene, parent.Path(name))
	why.confirm = s.askForRoots
	return outcome{broken: why.in(parent.Scene)}
}

// reportLostNodes is for the sections that change, or add to, a node which the base scene no longer has.
func (s *survey) reportLostNodes() {
	for _, lost := range s.Lost {
		parent := lost.Parent
		s.reportAs(lostValue, because(rules.LostOverride, func() string {
			return rules.Suggest(lost.Name, parent.Node().ChildNames(), "Give it the name that it has now, or delete the section.")
		}, "%s changes the node %s, which is gone, so its values and children are lost",
			parent.Scene, parent.Path(lost.Name)), lineOf(parent.Scene, lost.Line))
	}
}

// walkFromRoot takes a path under /root to start at an autoload, or at any scene that has a root of that name.
func (s *survey) walkFromRoot(nodePath string, excused excuser) (scenetree.Place, outcome) {
	steps := strings.SplitN(nodePath+"//", "/", 3)
	name, rest := steps[1], steps[2]
	if steps[0] != "root" || name == "" || name[0] == '@' {
		return scenetree.Place{}, outcome{}
	}
	if _, isAutoload := s.names.autoloads[name]; isAutoload {
		at, result := s.walk(s.Autoload(name), rest, excused)
		result.outside = false
		return at, result
	}
	if s.mayNameNode(name) {
		return scenetree.Place{}, outcome{}
	}
	var first outcome
	for _, file := range s.scenesRootedAt(name) {
		_, result := s.walk(s.Top(file), rest, excused)
		if result.broken == nil {
			return scenetree.Place{}, outcome{}
		} else if first.broken == nil {
			first = result
		}
	}
	if first.broken == nil {
		first.broken = s.lackingRoot(name)
	}
	return scenetree.Place{}, first
}

func (s *survey) lackingRoot(name string) *cause {
	why := because(rules.MissingNode, func() string {
		others := slices.Collect(maps.Keys(s.names.autoloads))
		for root, files := range s.names.rootedAt {
			if slices.ContainsFunc(files, func(file string) bool { return !s.isPlanted(file) }) {
				others = append(others, root)
			}
		}
		return rules.Suggest(name, others, "Add the autoload, or correct the path.")
	}, "there is no /root/%s: no autoload, and no root of a scene, has that name", name)
	why.confirm = s.askForRoots
	return why
}

// judge tries a reference in its own scene, and then in those that instance or inherit it: they may
// add what it lacks. It is broken only if it holds in none. With strict, each heir must have it too.
func (s *survey) judge(at scenetree.Place, strict bool, try func(scenetree.Place) outcome) []*cause {
	budget := 2000 // beyond so many places, nothing is said
	var visit func(at scenetree.Place) (holds bool, broken []*cause)
	visit = func(at scenetree.Place) (holds bool, broken []*cause) {
		result := try(at)
		if budget--; result.holds() || budget < 0 || result.outside && (len(s.Instances[at.Scene]) == 0 || s.names.spawned[at.Scene]) {
			return true, nil
		}
		var inHeirs []*cause
		for _, host := range s.Instances[at.Scene] {
			outer, _ := s.walk(host, at.Path(), nil)
			holdsThere, brokenThere := true, []*cause(nil)
			if outer.Known() {
				holdsThere, brokenThere = visit(outer)
			}
			if holds, broken = holds || holdsThere, append(broken, brokenThere...); holds && !strict {
				break
			} else if len(host.Trail) == 1 && outer.Known() && outer.Node().Script == at.Node().Script {
				inHeirs = append(inHeirs, brokenThere...)
			}
		}
		switch {
		case holds && strict:
			return true, inHeirs
		case holds:
			return true, nil
		case result.outside:
			return false, broken
		}
		return false, []*cause{result.broken}
	}
	_, broken := visit(at)
	return broken
}

func prefixed(prefix string, names []string) []string {
	for i := range names {
		names[i] = prefix + names[i]
	}
	return names
}

func nodeHint(parent scenetree.Place, name string) string {
	best, alike := rules.NearestName(name, parent.Node().ChildNames())
	moved := parent.Top().Find(name)
	switch {
	case moved.Known() && !strings.EqualFold(best, name):
		return fmt.Sprintf("There is a node of that name at %s. Was it moved?", moved.Path())
	case alike:
		return fmt.Sprintf("%s has %s named %s. Did you mean %s?", parent.Label(), kindOf(parent.Node().Children[best]), best, parent.Path(best))
	case best != "":
		return fmt.Sprintf("The nearest name under %s is %s. Add the node, or correct the path.", parent.Label(), best)
	}
	return parent.Label() + " has no children. Add the node, or correct the path."
}

func kindOf(n *scenetree.Node) string {
	switch {
	case n.Class == "":
		return "a node"
	case strings.ContainsAny(n.Class[:1], "AEIO"):
		return "an " + n.Class
	}
	return "a " + n.Class
}
