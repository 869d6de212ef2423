package wiring

import (
	"slices"

	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/infer"
	"gdgate/internal/godot/project"
	"gdgate/internal/rules"
)

// script is what the checks need of a script, gathered once.
type script struct {
	*project.Script
	// uses is the members that it uses and the calls that it makes. said has every name that it uses at all.
	uses []gdscript.Use
	said map[string]bool
	// lookups is each $Path and get_node.
	lookups []lookup
	// literals is its strings, each with the node above it.
	literals []literal
	// tested has the names and paths that it asks for with has_method, has_node, in and the like. "" stands for a computed one.
	tested map[string]bool
	// typeTested has, as it is written, each value whose class it tests.
	typeTested map[string]bool
	// givenSignalName has each value on which connect or the like is called with the name of a signal. It is an object, and no signal.
	givenSignalName map[gdscript.Node]bool
	firstReturns    map[*gdscript.Func]int32
}

type lookup struct {
	gdscript.Expr
	// onReady means that it is made before _ready runs, and certain that nothing can keep it from being made.
	onReady, certain bool
}

type literal struct {
	*gdscript.String
	parent gdscript.Node
}

func (s *script) at(offset int32) spot { return spot{s.Path, rules.AtToken(s.Script, offset)} }

func (s *script) says(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return s.said[name] })
}

var testers = set("has_method", "has_signal", "has_user_signal", "has_node", "get_node_or_null", "find_child", "find_node", "has_animation", "has_action", "has_group")

func readScript(model *infer.Model, source *project.Script) *script {
	game := model.Game
	s := &script{Script: source, uses: model.Uses(source),
		said: map[string]bool{}, tested: map[string]bool{}, typeTested: map[string]bool{}}
	s.givenSignalName = map[gdscript.Node]bool{}
	s.firstReturns = map[*gdscript.Func]int32{}
	tree := source.Tree()
	tree.EachUse(func(use gdscript.Use) {
		s.said[use.Name] = true
		if (use.Name == "is_class" || use.Name == "is_in_group") && use.Receiver != nil {
			s.typeTested[tree.Text(use.Receiver)] = true
		}
		if use.Receiver != nil && takesSignalName(game, source, use) {
			s.givenSignalName[use.Receiver] = true
		}
		if use.Through == "get" {
			s.tested[use.Name] = s.tested[use.Name] || use.Name != "" && isTestedForNull(use.Node, use.Parent)
		}
		if testers[use.Name] && use.Arg(0) != nil {
			s.tested[game.ConstantText(source, use.Arg(0))] = true
		}
	})
	gdscript.Walk(tree.Class, func(n gdscript.Node, above []gdscript.Node) bool {
		switch n := n.(type) {
		case *gdscript.String:
			s.literals = append(s.literals, literal{n, above[len(above)-1]})
		case *gdscript.Binary:
			if name := game.ConstantText(source, n.X); n.Op.Is("in", "not in") && name != "" {
				s.tested[name] = true
			} else if n.Op.Is("is", "is not") {
				s.typeTested[tree.Text(n.X)] = true
			}
		case *gdscript.NodePath:
			s.addLookup(n, n.Path, above)
		case *gdscript.Call:
			if gdscript.NameOf(n.Fun) == "get_node" && len(n.Args) == 1 {
				s.addLookup(n, game.ConstantText(source, n.Args[0]), above)
			}
		}
		return true
	})
	return s
}

// takesSignalName tells the methods of Object from their namesakes of Signal, whose first argument is a Callable.
func takesSignalName(game *project.Project, source *project.Script, use gdscript.Use) bool {
	switch use.Name {
	case "connect":
		return use.Arg(2) != nil || game.ConstantText(source, use.Arg(0)) != ""
	case "disconnect", "is_connected":
		return use.Arg(1) != nil
	}
	return false
}

func (s *script) addLookup(e gdscript.Expr, nodePath string, above []gdscript.Node) {
	if isTestedForNull(e, above[len(above)-1]) {
		s.tested[nodePath] = true
		return
	}
	found := lookup{Expr: e, certain: true}
	member, _ := above[min(1, len(above)-1)].(*gdscript.Decl)
	for _, outer := range above[min(2, len(above)):] {
		switch outer := outer.(type) {
		case *gdscript.Class:
			return // the nodes of an inner class are made at run time
		case *gdscript.Func:
			found.certain = found.certain && member != nil && member.Value == outer && member.Name == "_ready" && s.firstReturn(outer) > e.Range().Start
		case *gdscript.If, *gdscript.Match, *gdscript.For, *gdscript.While, *gdscript.Ternary:
			found.certain = false
		case *gdscript.Binary:
			found.certain = found.certain && !outer.Op.Is("and", "or", "&&", "||")
		}
	}
	found.onReady = found.certain && member != nil && gdscript.Annotated(member.Annotations, "onready")
	s.lookups = append(s.lookups, found)
}

func isTestedForNull(e gdscript.Expr, parent gdscript.Node) bool {
	switch parent := parent.(type) {
	case *gdscript.Branch:
		return parent.Cond == e
	case *gdscript.Ternary:
		return parent.Cond == e
	case *gdscript.Unary:
		return parent.Op.Is("not", "!")
	case *gdscript.Binary:
		return parent.Op.Is("and", "or", "&&", "||") || parent.Op.Is("==", "!=") && (gdscript.NameOf(parent.X) == "null" || gdscript.NameOf(parent.Y) == "null")
	case *gdscript.Call:
		return gdscript.NameOf(parent.Fun) == "is_instance_valid"
	}
	return false
}

// firstReturn is where the first return of a function ends, or else the function.
func (s *script) firstReturn(function *gdscript.Func) int32 {
	end, known := s.firstReturns[function]
	if !known {
		end = function.End
		gdscript.Inspect(function, func(n gdscript.Node) bool {
			if _, returns := n.(*gdscript.Return); returns {
				end = min(end, n.Range().End)
			}
			return true
		})
		s.firstReturns[function] = end
	}
	return end
}

func set(names ...string) map[string]bool {
	all := map[string]bool{}
	for _, name := range names {
		all[name] = true
	}
	return all
}
