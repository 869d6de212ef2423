package wiring

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"gdgate/internal/godot/classes"
	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/project"
	"gdgate/internal/godot/scene"
	"gdgate/internal/godot/scenetree"
	"gdgate/internal/rules"
	"gdgate/internal/sys/text"
)

// appendSource is the flag with which the engine passes the sender as one more argument. Before it had a name,
// the editor saved the same number to mark an inherited connection, and the engine ignored it.
const appendSource = 16

func (s *survey) checkConnections(file string, resource *project.Resource) {
	top := s.Top(file)
	for section := range resource.Tagged("connection") {
		try := func(top scenetree.Place) outcome { return s.tryConnection(top, section) }
		broken := s.judge(top, true, try)
		// An heir or a host may have given the node another script.
		for _, host := range s.Instances[file] {
			if len(broken) == 0 && host.Node().Script != top.Node().Script && host.Node().Script != nil && try(top).holds() {
				broken = s.judge(host, false, try)
			}
		}
		for _, why := range broken {
			as := staleConnection
			if why.isLoud {
				as = breaks
			}
			s.reportAs(as, why, lineOf(file, section.Line))
		}
	}
}

func (s *survey) tryConnection(top scenetree.Place, section *scene.Section) outcome {
	attr := section.Attrs.Get
	from, fromResult := s.endOf(top, section, "from")
	to, toResult := s.endOf(top, section, "to")
	for _, result := range []outcome{fromResult, toResult} {
		if result.broken != nil {
			return result
		}
	}
	signal, method := attr("signal").Text, attr("method").Text
	var sent sending
	var noSignal, noMethod *cause
	if from.Known() {
		noSignal, sent = s.lacking(from, signal, asSignal), s.sendingOf(from.Node().Script.Class(), from.Node().Class, signal)
	}
	if !to.Known() {
		return outcome{broken: noSignal}
	}
	noMethod, taken := s.lacking(to, method, asMethod), s.takingOf(to.Node(), method)
	if noSignal != nil {
		return outcome{broken: noSignal}
	} else if noMethod != nil {
		return outcome{broken: noMethod}
	}
	unbinds, _ := strconv.Atoi(attr("unbinds").Text)
	flags, _ := strconv.Atoi(attr("flags").Text)
	added := len(attr("binds").Items) - unbinds
	if flags&appendSource != 0 {
		switch ignored := s.classes.Lacks("Object", "CONNECT_APPEND_SOURCE_OBJECT"); {
		case !ignored:
			added++
		case s.engineIsOlder:
			return outcome{}
		}
	}
	why := misfit(sent, taken, added, unbinds == 0)
	if why != nil {
		why.isLoud = true
	}
	return outcome{broken: why}
}

// endOf finds the node at one end of a connection by its path, or else by its ids.
func (s *survey) endOf(top scenetree.Place, section *scene.Section, end string) (scenetree.Place, outcome) {
	at, result := s.walk(top, section.Attrs.Get(end).Text, nil)
	if result.broken == nil {
		return at, result
	}
	moved, lost := s.FollowIDs(top, section.Attrs.Get(end+"_uid_path"))
	if lost {
		return scenetree.Place{}, result
	}
	return moved, outcome{}
}

// sort is a kind of value that the engine does not convert to another kind.
type sort string

const (
	numeric sort = "a number or a bool"
	textual sort = "a string"
	object  sort = "an object"
)

var sortOfType = map[string]sort{"int": numeric, "float": numeric, "bool": numeric, "String": textual, "StringName": textual}

// sending is what a signal sends. With no counts, that is unknown.
type sending struct {
	name   string
	counts []int
	sorts  []sort
}

// taking is what a method takes. With no name, that is unknown.
type taking struct {
	name         string
	fewest, most int
	sorts        []sort
}

// sendingOf goes by how a script's signal is emitted too, since nothing holds that to its declaration.
func (s *survey) sendingOf(class project.Type, native, signal string) sending {
	if decl, _ := s.declared(class, signal); decl != nil {
		if function, ok := decl.Value.(*gdscript.Func); ok && decl.Kind == gdscript.Signal {
			return sending{name: signal, counts: append([]int{len(function.Params)}, s.names.emitted[signal]...)}
		}
		return sending{}
	}
	member := s.classes.Member(native, signal)
	if member == nil || member.Kind != classes.Signal {
		return sending{}
	}
	sent := sending{name: signal, counts: []int{len(member.Params)}}
	for _, param := range member.Params {
		kind := sortOfType[param]
		if s.classes.Descends(param, "Object") {
			kind = object
		}
		sent.sorts = append(sent.sorts, kind)
	}
	return sent
}

func (s *survey) takingOf(n *scenetree.Node, method string) taking {
	if decl, declarer := s.declared(n.Script.Class(), method); decl != nil {
		return takingOfFunc(decl.Value, method+"() in "+declarer.Path)
	}
	if native := s.classes.Member(n.Class, method); native != nil && native.Kind == classes.Method && !native.Variadic && !n.Foreign {
		return taking{name: n.Class + "." + method + "()", fewest: native.Required, most: len(native.Params)}
	}
	return taking{}
}

func takingOfFunc(e gdscript.Expr, name string) taking {
	function, ok := e.(*gdscript.Func)
	if !ok {
		return taking{}
	}
	taken := taking{name: name, most: len(function.Params)}
	for _, param := range function.Params {
		if taken.sorts = append(taken.sorts, sortOfType[gdscript.NameOf(param.Type)]); param.Variadic {
			taken.most = math.MaxInt
		} else if param.Value == nil {
			taken.fewest++
		}
	}
	return taken
}

func misfit(sent sending, taken taking, added int, inOrder bool) *cause {
	if sent.counts == nil || taken.name == "" {
		return nil
	}
	if !slices.ContainsFunc(sent.counts, func(count int) bool { return count+added >= taken.fewest && count+added <= taken.most }) {
		wanted := taken.fewest
		if sent.counts[0]+added > taken.most {
			wanted = taken.most
		}
		return because(rules.HandlerArguments,
			say("The engine will not call it. Change its parameters, or bind or unbind arguments in the connection."),
			"the signal %s passes %s, but %s takes %d", sent.name, text.Plural(sent.counts[0]+added, "argument"), taken.name, wanted)
	}
	for i, got := range sent.sorts[:min(len(sent.sorts), len(taken.sorts))] {
		if want := taken.sorts[i]; inOrder && got != "" && want != "" && got != want {
			return because(rules.HandlerArguments, say("The engine will not call it. Change the parameter's type."),
				"the signal %s passes %s as argument %d, but %s takes %s", sent.name, got, i+1, taken.name, want)
		}
	}
	return nil
}

// checkScriptConnection is for signal.connect(method), with nothing bound.
func (s *survey) checkScriptConnection(code *script, use gdscript.Use) {
	signal := gdscript.NameOf(use.Receiver)
	if use.Name != "connect" || use.Call == nil || len(use.Call.Args) != 1 || signal == "" {
		return
	}
	taken := takingOfFunc(use.Arg(0), fmt.Sprintf("a lambda in %s", code.Path))
	if name, bare := use.Arg(0).(*gdscript.Ident); bare && name.Decl != nil && name.Decl.Kind == gdscript.Function {
		taken = takingOfFunc(name.Decl.Value, name.Name+"() in "+code.Path)
	}
	var sender gdscript.Expr
	if member, ok := gdscript.Unparen(use.Receiver).(*gdscript.Selector); ok {
		sender = member.X
	}
	if decl, declarer := s.model.DeclOf(code.Script, use.Receiver); decl != nil || taken.name == "" {
		if taken.name != "" && decl.Kind == gdscript.Signal {
			class := project.Type{Script: declarer, Class: declarer.Tree().ClassAt(decl.Start)}
			s.report(misfit(s.sendingOf(class, "", signal), taken, 0, true), code.at(use.At))
		}
		return
	}
	s.inEachHost(code, use.At, nil, func(self scenetree.Place) outcome {
		at, result := s.nodeOf(code.Script, sender, self)
		if at.Known() {
			result.broken = misfit(s.sendingOf(at.Node().Script.Class(), at.Node().Class, signal), taken, 0, true)
		}
		return result
	})
}
