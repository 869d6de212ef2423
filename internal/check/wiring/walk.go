package wiring

import (
	"fmt"
	"maps"
	"slices"
	"strings"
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
type excuser func(parent place, name string) bool

// walk follows a node path. The place is zero unless it is certain.
func (s *survey) walk(from place, nodePath string, excused excuser) (place, outcome) {
	nodePath, _, _ = strings.Cut(nodePath, ":")
	if rest, absolute := strings.CutPrefix(nodePath, "/"); absolute {
		return s.walkFromRoot(rest, excused)
	}
	at := from
	for step := range strings.SplitSeq(nodePath, "/") {
		switch {
		case at.trail == nil:
			return place{}, outcome{}
		case step == "" || step == ".":
		case step == ".." && len(at.trail) == 1:
			return place{}, outcome{outside: true}
		case step == "..":
			at.trail = at.trail[:len(at.trail)-1]
		case step[0] == '%':
			found, result := s.unique(at, step[1:], excused)
			if at = found; !result.holds() {
				return place{}, result
			}
		case at.node().children[step] != nil:
			at = at.down(at.node().children[step])
		default:
			return place{}, s.missingChild(at, step, excused)
		}
	}
	return at, outcome{}
}

func (s *survey) missingChild(parent place, name string, excused excuser) outcome {
	s.enter(parent.node())
	// The engine's own hidden children have names that start so.
	if parent.node().opaque || name[0] == '_' || name[0] == '@' || s.mayNameNode(name) || excused != nil && excused(parent, name) {
		return outcome{}
	}
	why := because(func() string { return nodeHint(parent, name) }, "%s has no node %s", parent.scene, parent.path(name))
	why.confirm = s.askForRoots
	return outcome{broken: why.in(parent.scene)}
}

// walkFromRoot takes a path under /root to start at an autoload, or at any scene that has a root of that name.
func (s *survey) walkFromRoot(nodePath string, excused excuser) (place, outcome) {
	steps := strings.SplitN(nodePath+"//", "/", 3)
	name, rest := steps[1], steps[2]
	if steps[0] != "root" || name == "" || name[0] == '@' {
		return place{}, outcome{}
	}
	if _, isAutoload := s.names.autoloads[name]; isAutoload {
		at, result := s.walk(s.autoload(name), rest, excused)
		result.outside = false
		return at, result
	}
	if s.mayNameNode(name) {
		return place{}, outcome{}
	}
	var first outcome
	for _, file := range s.scenesRootedAt(name) {
		_, result := s.walk(place{file, []*node{s.root(file)}}, rest, excused)
		if result.broken == nil {
			return place{}, outcome{}
		} else if first.broken == nil {
			first = result
		}
	}
	if first.broken == nil {
		first.broken = s.lackingRoot(name)
	}
	return place{}, first
}

func (s *survey) lackingRoot(name string) *cause {
	why := because(func() string {
		others := slices.Collect(maps.Keys(s.names.autoloads))
		for root, files := range s.names.rootedAt {
			if slices.ContainsFunc(files, func(file string) bool { return !s.isPlanted(file) }) {
				others = append(others, root)
			}
		}
		return suggest(name, others, "Add the autoload, or correct the path.")
	}, "there is no /root/%s: no autoload, and no root of a scene, has that name", name)
	why.confirm = s.askForRoots
	return why
}

func (s *survey) autoload(name string) place {
	file := s.names.autoloads[name]
	if script := s.game.Scripts[file]; script != nil {
		// Whatever children it has, it makes itself.
		return place{file, []*node{{name: name, script: script, class: s.game.NativeBase(script), opaque: true}}}
	} else if s.game.Resources[file] == nil {
		return place{}
	}
	return place{file, []*node{s.root(file)}}
}

// judge tries a reference in its own scene, and then in those that instance or inherit it: they may
// add what it lacks. It is broken only if it holds in none. With strict, each heir must have it too.
func (s *survey) judge(at place, strict bool, try func(place) outcome) []*cause {
	budget := 2000 // beyond so many places, nothing is said
	var visit func(at place) (holds bool, broken []*cause)
	visit = func(at place) (holds bool, broken []*cause) {
		result := try(at)
		if budget--; result.holds() || budget < 0 || result.outside && (len(s.instances[at.scene]) == 0 || s.names.spawned[at.scene]) {
			return true, nil
		}
		var inHeirs []*cause
		for _, host := range s.instances[at.scene] {
			outer, _ := s.walk(host, at.path(), nil)
			holdsThere, brokenThere := true, []*cause(nil)
			if outer.trail != nil {
				holdsThere, brokenThere = visit(outer)
			}
			if holds, broken = holds || holdsThere, append(broken, brokenThere...); holds && !strict {
				break
			} else if len(host.trail) == 1 && outer.trail != nil && outer.node().script == at.node().script {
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

// find looks for a name anywhere under a node, nearest first.
func find(top place, name string) place {
	return search(top, func(at place) bool { return at.node().name == name })
}

// search returns the nearest node under top that fits, or the zero place.
func search(top place, fits func(place) bool) place {
	seen := map[*node]bool{}
	for queue := []place{top}; len(queue) > 0; queue = queue[1:] {
		for _, name := range childNames(queue[0].node()) {
			child := queue[0].down(queue[0].node().children[name])
			if fits(child) {
				return child
			}
			if !seen[child.node()] {
				seen[child.node()] = true
				queue = append(queue, child)
			}
		}
	}
	return place{}
}

func childNames(n *node) []string { return slices.Sorted(maps.Keys(n.children)) }

func prefixed(prefix string, names []string) []string {
	for i := range names {
		names[i] = prefix + names[i]
	}
	return names
}

func nodeHint(parent place, name string) string {
	best, alike := nearest(name, childNames(parent.node()))
	moved := find(parent.top(), name)
	switch {
	case moved.trail != nil && !strings.EqualFold(best, name):
		return fmt.Sprintf("There is a node of that name at %s. Was it moved?", moved.path())
	case alike:
		return fmt.Sprintf("%s has %s named %s. Did you mean %s?", parent.label(), kindOf(parent.node().children[best]), best, parent.path(best))
	case best != "":
		return fmt.Sprintf("The nearest name under %s is %s. Add the node, or correct the path.", parent.label(), best)
	}
	return parent.label() + " has no children. Add the node, or correct the path."
}

func kindOf(n *node) string {
	switch {
	case n.class == "":
		return "a node"
	case strings.ContainsAny(n.class[:1], "AEIO"):
		return "an " + n.class
	}
	return "a " + n.class
}
