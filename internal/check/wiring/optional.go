package wiring

import (
	"path"
	"strings"

	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/project"
)

var nodeFinders = set("get_node", "get_node_or_null", "find_child", "find_node", "find_parent")

// mayBeOutsideNode reports whether a value may come from a node that the project does not have, such as the autoload of
// an addon that is not installed. Nothing can be said of its members. Seen has the declarations that were followed already.
func (s *survey) mayBeOutsideNode(code *project.Script, e gdscript.Expr, seen map[*gdscript.Decl]bool) (found bool) {
	if e == nil {
		return false
	}
	gdscript.Inspect(e, func(n gdscript.Node) bool {
		switch n := n.(type) {
		case *gdscript.NodePath:
			found = found || s.namesOutsideNode(n.Path)
		case *gdscript.Call:
			found = found || nodeFinders[gdscript.NameOf(n.Fun)] && s.namesOutsideNode(firstArg(s.game, code, n))
		case *gdscript.Ident:
			found = found || s.mayHoldOutsideNode(code, n, seen)
		case *gdscript.Selector:
			found = found || s.mayHoldOutsideNode(code, n, seen)
		}
		return !found
	})
	return found
}

// mayHoldOutsideNode follows a variable to each value that its script gives it, and a function to its body.
func (s *survey) mayHoldOutsideNode(code *project.Script, name gdscript.Expr, seen map[*gdscript.Decl]bool) bool {
	decl, declarer := s.model.DeclOf(code, name)
	if decl == nil || seen[decl] || decl.Kind != gdscript.Variable && decl.Kind != gdscript.Function {
		return false
	}
	seen[decl] = true
	for _, use := range s.names.code[declarer].uses {
		if use.Decl == decl && s.mayBeOutsideNode(declarer, use.Assigned, seen) {
			return true
		}
	}
	return s.mayBeOutsideNode(declarer, decl.Value, seen)
}

// namesOutsideNode reports whether a step of a path, or a pattern for find_child, fits no node that the project has or makes.
func (s *survey) namesOutsideNode(nodePath string) bool {
	for step := range strings.SplitSeq(strings.TrimPrefix(nodePath, "/root/"), "/") {
		name := strings.TrimPrefix(step, "%")
		if strings.Trim(name, ".") != "" && !s.names.hasNodeLike(name) && !s.mayNameNode(name) {
			return true
		}
	}
	return false
}

func (n *names) hasNodeLike(pattern string) bool {
	if !strings.ContainsAny(pattern, "*?") {
		return n.savedNodes[pattern]
	}
	for name := range n.savedNodes {
		if fits, _ := path.Match(pattern, name); fits {
			return true
		}
	}
	return false
}
