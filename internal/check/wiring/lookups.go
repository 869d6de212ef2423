package wiring

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/infer"
	"gdgate/internal/godot/project"
	"gdgate/internal/godot/scene"
	"gdgate/internal/godot/scenetree"
	"gdgate/internal/rules"
)

// nodeOf finds the node that an expression stands for where the script is attached to self. It gives the zero place if
// that is not certain. A nil expression is self.
func (s *survey) nodeOf(code *project.Script, e gdscript.Expr, self scenetree.Place) (scenetree.Place, outcome) {
	if e == nil {
		return self, outcome{}
	}
	at, result := s.follow(s.model.Of(code, e).Route, self, scenetree.Place{})
	return at, outcome{outside: result.outside}
}

// follow takes a route from self, or from the current scene.
func (s *survey) follow(route *infer.Route, self, current scenetree.Place) (scenetree.Place, outcome) {
	switch {
	case route == nil:
		return scenetree.Place{}, outcome{}
	case route.From != nil:
		from, result := s.follow(route.From, self, current)
		if nodePath := route.PathFrom(from); nodePath != "" && result.holds() {
			return s.walk(from, nodePath, nil)
		}
		return scenetree.Place{}, result
	case route.Start == infer.FromAutoload:
		return s.Autoload(route.Name), outcome{}
	case route.Start == infer.FromScene:
		return s.Top(route.Name), outcome{}
	case route.Start == infer.FromRoot:
		return scenetree.Place{}, outcome{}
	case route.Start == infer.FromCurrentScene:
		return current, outcome{}
	}
	return self, outcome{}
}

// lackingInEveryScene is the cause if a path from the current scene leads nowhere, whichever scene that is.
func (s *survey) lackingInEveryScene(from *infer.Route, nodePath string, excused excuser) *cause {
	var nearest scenetree.Place
	for _, file := range s.game.Files {
		if project.Ext(file.Path) != ".tscn" || s.isPlanted(file.Path) {
			continue
		}
		start, result := s.follow(from, scenetree.Place{}, s.Top(file.Path))
		if start.Known() {
			_, result = s.walk(start, nodePath, excused)
		}
		isPart := len(s.Instances[file.Path]) > 0 && s.Top(file.Path).Node().Opaque
		if result.broken == nil && !isPart {
			return nil
		}
		if !nearest.Known() {
			nearest = s.Top(file.Path).Find(path.Base(nodePath))
		}
	}
	if s.names.hasBinaryScenes {
		return nil
	}
	hint := "Add the node, or correct the path."
	if nearest.Known() {
		hint = fmt.Sprintf("%s has a node of that name at %s. Was it moved?", nearest.Scene, nearest.Path())
	}
	why := because(rules.MissingNode, say(hint), "no scene has the node %s, which is looked for in the current scene", nodePath)
	why.confirm = s.askForRoots
	return why
}

func firstArg(game *project.Project, code *project.Script, call *gdscript.Call) string {
	if len(call.Args) == 0 {
		return ""
	}
	return game.ConstantText(code, call.Args[0])
}

// inEachHost tries a use wherever its script is attached. Unless it is certain to be made in each,
// one place in which it holds is enough: the others may never get to that line.
func (s *survey) inEachHost(code *script, offset int32, certain func(host scenetree.Place) bool, try func(self scenetree.Place) outcome) {
	hosts := s.Hosts[code.Script]
	if len(hosts) == 0 || code.Tree().ClassAt(offset).Outer != nil {
		s.report(try(scenetree.Place{}).broken, code.at(offset))
		return
	}
	var doubtful []*cause
	holds := false
	for _, host := range hosts {
		strict := certain != nil && certain(host)
		if holds && !strict {
			continue
		}
		broken := s.judge(host, strict, try)
		if holds = holds || len(broken) == 0; !strict {
			doubtful = append(doubtful, broken...)
			continue
		}
		for _, why := range broken {
			s.report(why, code.at(offset))
		}
	}
	if !holds && len(doubtful) > 0 {
		inUse := slices.IndexFunc(doubtful, s.isInUse)
		s.report(doubtful[max(0, inUse)], code.at(offset))
	}
}

func (s *survey) checkLookup(code *script, asked lookup) {
	switch e := asked.Expr.(type) {
	case *gdscript.NodePath:
		s.checkNodePath(code, asked, nil, e.Path)
	case *gdscript.Call:
		receiver := e.Receiver()
		if receiver != nil && s.model.Declarers("get_node") != nil {
			return
		}
		arms := infer.Arms(e.Args[0])
		asked.certain, asked.onReady = asked.certain && len(arms) == 1, asked.onReady && len(arms) == 1
		for _, arm := range arms {
			nodePath := s.game.ConstantText(code.Script, arm)
			if nodePath == "" {
				continue
			}
			if absolute, isRoot := s.model.Of(code.Script, receiver).Route.Absolute(nodePath); isRoot {
				s.checkNodePath(code, asked, nil, absolute)
			} else {
				s.checkNodePath(code, asked, receiver, nodePath)
			}
		}
	}
}

func (s *survey) checkNodePath(code *script, asked lookup, receiver gdscript.Expr, nodePath string) {
	if !asked.onReady && code.testsNode(nodePath, asked.certain) || s.testing(code.Path) && !asked.certain {
		return
	}
	excused := func(parent scenetree.Place, name string) bool { return s.mayBeAdded(code, asked, parent, name) }
	if route := s.model.Of(code.Script, receiver).Route; route != nil && route.Start == infer.FromCurrentScene && nodePath[0] != '/' {
		s.report(s.lackingInEveryScene(route, nodePath, excused), code.at(asked.Range().Start))
		return
	}
	certain := func(host scenetree.Place) bool {
		_, declarer := s.declared(host.Node().Script.Class(), "_ready")
		return asked.onReady || asked.certain && declarer == code.Script
	}
	s.inEachHost(code, asked.Range().Start, certain, func(self scenetree.Place) outcome {
		if why := shadowed(self, nodePath); why != nil && receiver == nil {
			return outcome{broken: why}
		}
		from, result := s.nodeOf(code.Script, receiver, self)
		if !result.outside {
			_, result = s.walk(from, nodePath, excused)
		}
		if from.Scene != self.Scene {
			result.outside = result.outside && !from.Known()
		}
		return result
	})
}

// testsNode reports whether the script asks whether the node, or one on the way to it, is there.
func (s *script) testsNode(nodePath string, certain bool) bool {
	for way := nodePath; ; way = way[:strings.LastIndexByte(way, '/')] {
		if s.tested[way] || s.tested[way[strings.LastIndexByte(way, '/')+1:]] {
			return true
		} else if !strings.Contains(way[min(1, len(way)):], "/") {
			return !certain && s.tested[""] && s.says("has_node")
		}
	}
}

// mayBeAdded reports whether code close by may put a node there before it is asked for.
func (s *survey) mayBeAdded(code *script, asked lookup, parent scenetree.Place, name string) bool {
	if asked.onReady && code.Tree().Class.Member("_enter_tree") == nil && code.Tree().Class.Member("_init") == nil {
		return false
	}
	moves := code.says("reparent", "remove_child") && parent.Top().Find(name).Known()
	copies := code.says("duplicate") && name != strings.TrimRight(name, "0123456789")
	named := len(s.names.nodes.computers) > 0 && slices.ContainsFunc(code.literals, func(text literal) bool { return text.Value == name && !isAskedFor(text) })
	return moves || copies || named || slices.ContainsFunc(parent.Node().Layers, func(l scenetree.Layer) bool { return s.open[l.Section] })
}

// markOpenNodes finds the nodes that get children with names of which nothing can be told.
func (s *survey) markOpenNodes() {
	s.open = map[*scene.Section]bool{}
	for _, code := range s.names.scripts {
		for _, use := range code.uses {
			readable := use.Arg(1) != nil && gdscript.NameOf(use.Arg(1)) == "true"
			if use.Name != "add_child" || !readable && !s.names.nodes.computers[code.Script] {
				continue
			}
			for _, host := range s.Hosts[code.Script] {
				if parent, _ := s.nodeOf(code.Script, use.Receiver, host); parent.Known() && len(parent.Node().Layers) > 0 {
					s.open[parent.Node().Layers[len(parent.Node().Layers)-1].Section] = true
				}
			}
		}
	}
}
