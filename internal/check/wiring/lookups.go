package wiring

import (
	"slices"
	"strings"

	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/project"
	"gdgate/internal/godot/scene"
	"gdgate/internal/godot/scenetree"
)

// evaluation works out which node an expression stands for, in one place.
type evaluation struct {
	*survey
	steps int
}

// nodeOf gives the zero place if that is not certain. A nil expression is the node itself.
func (s *survey) nodeOf(code *project.Script, e gdscript.Expr, self scenetree.Place) (scenetree.Place, outcome) {
	at, result := (&evaluation{survey: s}).node(code, e, self)
	return at, outcome{outside: result.outside}
}

func (v *evaluation) node(code *project.Script, e gdscript.Expr, self scenetree.Place) (scenetree.Place, outcome) {
	if v.steps++; v.steps > 50 { // variables may be given each other
		return scenetree.Place{}, outcome{}
	}
	switch e := gdscript.Unparen(e).(type) {
	case nil:
		return self, outcome{}
	case *gdscript.NodePath:
		return v.walk(self, e.Path, nil)
	case *gdscript.Binary:
		if e.Op.Is("as") {
			return v.node(code, e.X, self)
		}
	case *gdscript.Call:
		return v.call(code, e, self)
	case *gdscript.Ident:
		return v.name(code, e, self)
	case *gdscript.Selector:
		owner, result := v.node(code, e.X, self)
		if !owner.Known() {
			return scenetree.Place{}, result
		}
		decl, declarer := v.declared(classOf(owner.Node().Script), e.Name)
		return v.variable(declarer, decl, owner)
	}
	return scenetree.Place{}, outcome{}
}

func (v *evaluation) name(code *project.Script, name *gdscript.Ident, self scenetree.Place) (scenetree.Place, outcome) {
	switch decl, declarer := v.game.DeclOf(code, name); {
	case decl != nil:
		return v.variable(declarer, decl, self)
	case name.Name == "self":
		return self, outcome{}
	case v.names.autoloads[name.Name] != "":
		return v.Autoload(name.Name), outcome{}
	}
	return scenetree.Place{}, outcome{}
}

func (v *evaluation) variable(code *project.Script, decl *gdscript.Decl, self scenetree.Place) (scenetree.Place, outcome) {
	if decl == nil || decl.Kind != gdscript.Variable || !v.game.KeepsItsValue(decl) {
		return scenetree.Place{}, outcome{}
	}
	if self.Known() && !decl.Local && decl.Value == nil && gdscript.NameOf(decl.Type) != "NodePath" {
		if stored, _ := self.Node().Value(decl.Name); stored.Kind == scene.Call && stored.Text == "NodePath" && len(stored.Items) == 1 && stored.Items[0].Text != "" {
			return v.walk(self, stored.Items[0].Text, nil)
		}
	}
	if decl.Value == nil {
		return scenetree.Place{}, outcome{}
	}
	return v.node(code, decl.Value, self)
}

func (v *evaluation) call(code *project.Script, call *gdscript.Call, self scenetree.Place) (scenetree.Place, outcome) {
	if decl, _ := v.game.DeclOf(code, call.Fun); decl != nil {
		return scenetree.Place{}, outcome{}
	}
	switch receiver := receiverOf(call); gdscript.NameOf(call.Fun) {
	case "get_node", "get_node_or_null":
		from, result := v.node(code, receiver, self)
		if nodePath := firstArg(v.game, code, call); nodePath != "" && !result.outside {
			return v.walk(from, nodePath, nil)
		}
		return scenetree.Place{}, result
	case "get_parent":
		from, result := v.node(code, receiver, self)
		if from.Known() {
			return v.walk(from, "..", nil)
		}
		return scenetree.Place{}, result
	case "instantiate", "instance":
		if file := v.loadedBy(code, receiver); project.Ext(file) == ".tscn" && v.game.Has(file) {
			return v.Top(file), outcome{}
		}
	}
	return scenetree.Place{}, outcome{}
}

// loadedBy names the file of load(path), or of a variable that holds nothing else.
func (v *evaluation) loadedBy(code *project.Script, e gdscript.Expr) string {
	if decl, declarer := v.game.DeclOf(code, e); decl != nil {
		exported := slices.ContainsFunc(decl.Annotations, func(a *gdscript.Annotation) bool { return strings.HasPrefix(a.Name, "export") })
		if exported || decl.Kind != gdscript.Constant && (decl.Kind != gdscript.Variable || !v.game.KeepsItsValue(decl)) {
			return ""
		}
		code, e = declarer, decl.Value
	}
	if call, ok := gdscript.Unparen(e).(*gdscript.Call); ok {
		if loader := gdscript.NameOf(call.Fun); (loader == "load" || loader == "preload") && firstArg(v.game, code, call) != "" {
			return v.game.ResolveLoad(code.Path, loader, firstArg(v.game, code, call))
		}
	}
	return ""
}

func receiverOf(call *gdscript.Call) gdscript.Expr {
	if method, ok := call.Fun.(*gdscript.Selector); ok {
		return method.X
	}
	return nil
}

func firstArg(game *project.Project, code *project.Script, call *gdscript.Call) string {
	if len(call.Args) == 0 {
		return ""
	}
	return constant(game, code, call.Args[0])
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
	var receiver gdscript.Expr
	var nodePath string
	switch e := asked.Expr.(type) {
	case *gdscript.NodePath:
		nodePath = e.Path
	case *gdscript.Call:
		if receiver, nodePath = receiverOf(e), firstArg(s.game, code.Script, e); nodePath == "" || s.names.declarers["get_node"] != nil && receiver != nil {
			return
		}
	}
	if !asked.onReady && code.testsNode(nodePath, asked.certain) || s.testing(code.Path) && !asked.certain {
		return
	}
	certain := func(host scenetree.Place) bool {
		_, declarer := s.declared(classOf(host.Node().Script), "_ready")
		return asked.onReady || asked.certain && declarer == code.Script
	}
	s.inEachHost(code, asked.Range().Start, certain, func(self scenetree.Place) outcome {
		if why := shadowed(self, nodePath); why != nil && receiver == nil {
			return outcome{broken: why}
		}
		from, result := s.nodeOf(code.Script, receiver, self)
		if !result.outside {
			_, result = s.walk(from, nodePath, func(parent scenetree.Place, name string) bool { return s.mayBeAdded(code, asked, parent, name) })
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
