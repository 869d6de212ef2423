package wiring

import (
	"cmp"
	_ "embed"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/project"
	"gdgate/internal/godot/scenetree"
	"gdgate/internal/rules"
)

// builtinsText has the methods of String, Array and the other built-in types of Godot 3.6 and 4.6, which no ClassDB lists.
//
//go:embed builtins.txt
var builtinsText string

var (
	builtIn = set(strings.Fields(builtinsText)...)
	// unlisted is what every object or class has, although no ClassDB says so.
	unlisted = set("free", "new", "script")
)

// role is how a member is used.
type role string

const (
	asMethod   role = "method"
	asSignal   role = "signal"
	asProperty role = "member"
)

var ruleOf = map[role]*rules.Rule{asMethod: rules.MissingMethod, asSignal: rules.MissingSignal, asProperty: rules.MissingProperty}

// memberUse is a name that is looked up on an object, or on the script's own if receiver is nil.
type memberUse struct {
	receiver gdscript.Expr
	name     string
	role     role
}

var (
	signalMethods = set("connect", "disconnect", "is_connected", "emit")
	// outsiders give objects whose members no class declares.
	outsiders = []string{"JavaScriptBridge", "JavaScript", "JavaScriptObject", "JavaClassWrapper", "ClassDB", "set_script", "source_code"}
)

// membersIn lists what a use asks of objects: by its own name, and by the strings that it is given.
func (s *survey) membersIn(code *script, use gdscript.Use) (uses []memberUse) {
	text := func(index int) string { return constant(s.game, code.Script, use.Arg(index)) }
	switch use.Through {
	case "":
	case "call", "callv", "call_deferred", "Callable", "funcref":
		// A Callable has call() too, and its first argument may be any string.
		if use.Through == "Callable" || use.Through == "funcref" || use.Receiver == nil || s.game.TypeOf(code.Script, use.Receiver).Class != nil {
			return []memberUse{{use.Receiver, use.Name, asMethod}}
		}
		return nil
	default:
		return nil
	}
	if decl, _ := s.game.DeclOf(code.Script, use.Node); decl != nil {
		return nil
	}
	switch outer, _ := use.Parent.(*gdscript.Selector); {
	case use.Receiver == nil:
	case use.Call != nil:
		uses = append(uses, memberUse{use.Receiver, use.Name, asMethod})
	case outer != nil && signalMethods[outer.Name] && !code.givenSignalName[use.Node] || isAwait(use.Parent):
		uses = append(uses, memberUse{use.Receiver, use.Name, asSignal})
	default:
		uses = append(uses, memberUse{use.Receiver, use.Name, asProperty})
	}
	switch name := use.Name; {
	case use.Call == nil:
	case name == "yield" && use.Arg(1) != nil && text(1) != "completed":
		uses = append(uses, memberUse{use.Arg(0), text(1), asSignal})
	case name == "emit_signal" || name == "connect" && use.Arg(1) != nil:
		if uses = append(uses, memberUse{use.Receiver, text(0), asSignal}); name == "connect" && use.Arg(2) != nil {
			uses = append(uses, memberUse{use.Arg(1), text(2), asMethod})
		}
	case name == "rpc" && use.Receiver == nil:
		uses = append(uses, memberUse{nil, text(0), asMethod})
	}
	return uses
}

func isAwait(n gdscript.Node) bool {
	unary, ok := n.(*gdscript.Unary)
	return ok && unary.Op.Is("await")
}

func (s *survey) checkMember(code *script, use gdscript.Use) {
	for _, member := range s.membersIn(code, use) {
		if member.name == "" || code.tested[member.name] || member.role == asSignal && s.names.signals.has(member.name) || code.says("set_script") {
			continue
		}
		if s.engineIsOlder && s.names.engineKeys[member.name] {
			continue
		}
		owner, onNode := s.game.TypeOf(code.Script, member.receiver), false
		if member.receiver == nil {
			owner = project.Type{Script: code.Script, Class: code.Tree().ClassAt(use.At)}
		} else if decl, _ := s.declared(owner, member.name); decl == nil && gdscript.NameOf(member.receiver) != "self" {
			mayDiffer := s.mayBeAnotherNode(code, member, owner)
			s.inEachHost(code, use.At, nil, func(self scenetree.Place) outcome {
				at, result := s.nodeOf(code.Script, member.receiver, self)
				if at.Known() && !at.Node().Foreign && (at.Node().Script != nil || member.role != asProperty) {
					if why := s.lacking(at, member.name, member.role); !mayDiffer {
						onNode, result.broken = true, why
					}
				}
				return result
			})
		}
		switch {
		case onNode:
		case owner.Class != nil:
			s.report(s.lackingInClass(owner, member), code.at(use.At))
		case member.role != asProperty && s.isUnheardOf(code, member, owner):
			s.report(because(ruleOf[member.role], func() string { return s.hintAnywhere(member) },
				"no script of the project, and no class of the engine, has a %s %s", member.role, member.name), code.at(use.At))
		}
	}
}

// mayBeAnotherNode reports whether the script tests or casts the node's type, or may be given another parent that has the member.
func (s *survey) mayBeAnotherNode(code *script, use memberUse, declared project.Type) bool {
	source := code.Tree().Text(code.Tree().Origin(use.receiver))
	goesUp := strings.Contains(source, "get_parent") || strings.Contains(source, "..")
	return code.typeTested[code.Tree().Text(use.receiver)] || goesUp && s.names.reparents && s.names.declarers[use.name] != nil ||
		declared.Native != "" && !s.engine.denies(hasMember, declared.Native, use.name)
}

func classOf(source *project.Script) project.Type {
	if source == nil {
		return project.Type{}
	}
	return project.Type{Script: source, Class: source.Tree().Class}
}

// declared finds a member of a class or of its bases in the project.
func (s *survey) declared(class project.Type, name string) (*gdscript.Decl, *project.Script) {
	for _, ancestor := range s.ancestry(class) {
		if decl := ancestor.Class.Member(name); decl != nil {
			return decl, ancestor.Script
		}
	}
	return nil, nil
}

func (s *survey) ancestry(class project.Type) []project.Type {
	line, known := s.ancestries[class]
	if !known {
		line = s.game.Ancestry(class)
		s.ancestries[class] = line
	}
	return line
}

// mayHave is true of a class that declares the name, that serves names of its own making, or that cannot be read whole.
func (s *survey) mayHave(class project.Type, name string, as role) bool {
	line := s.ancestry(class)
	if len(line) > 0 {
		if _, lost := line[len(line)-1].Class.Extends.(*gdscript.String); lost {
			return true
		}
	}
	return as == asSignal && s.names.signals.has(name) || slices.ContainsFunc(line, func(t project.Type) bool {
		return t.Class.Member(name) != nil || t.Script.Tree().Err != nil || as != asMethod && (t.Class.Member("_get") != nil || t.Class.Member("_set") != nil)
	})
}

// lacking is the cause if a node of a scene certainly has no such member.
func (s *survey) lacking(at scenetree.Place, name string, as role) *cause {
	n := at.Node()
	if unlisted[name] || !s.lacks(n, hasMember, name, as) {
		return nil
	}
	if n.Script != nil {
		return s.goneFrom(classOf(n.Script), name, as).in(at.Scene)
	}
	return because(ruleOf[as], say("Attach the script that has it, or correct the name."),
		"%s in %s is %s with no script, so it has no %s %s", at.Label(), at.Scene, kindOf(n), as, name).in(at.Scene)
}

// lacks is true if neither a node's script nor its class has the name. The class of a model's root is known only by its script.
func (s *survey) lacks(n *scenetree.Node, asked topic, name string, as role) bool {
	switch class := classOf(n.Script); {
	case n.Foreign || n.Script == nil && (n.Class == "" || s.engineIsOlder) || s.mayHave(class, name, as):
		return false
	case n.Model != "" && n.Script != nil:
		return s.engine.denies(heirHas, s.nativeBase(class), name)
	}
	return s.engine.denies(asked, n.Class, name)
}

func (s *survey) nativeBase(class project.Type) string {
	line := s.ancestry(class)
	return cmp.Or(gdscript.NameOf(line[len(line)-1].Class.Extends), "Object")
}

// lackingInClass allows for the object being of any class that descends from the declared one.
func (s *survey) lackingInClass(class project.Type, use memberUse) *cause {
	inHeir := func(name string) bool {
		return slices.ContainsFunc(s.names.declarers[name], func(heir project.Type) bool { return slices.Contains(s.ancestry(heir), class) })
	}
	if s.mayHave(class, use.name, use.role) || inHeir(use.name) || use.role != asMethod && inHeir("_get") || unlisted[use.name] {
		return nil
	}
	// What looks like an object may be its class, which is a GDScript.
	ofObject, ofScript := s.engine.denies(heirHas, s.nativeBase(class), use.name), s.engine.denies(hasMember, "GDScript", use.name)
	if !ofObject || !ofScript {
		return nil
	}
	return s.goneFrom(class, use.name, use.role)
}

var roleOf = map[gdscript.DeclKind]role{gdscript.Function: asMethod, gdscript.Signal: asSignal}

func (s *survey) goneFrom(class project.Type, name string, as role) *cause {
	owner := class.Script.Path
	if project.Ext(owner) != ".gd" {
		owner = "the built-in script of " + owner
	}
	if class.Class.Outer != nil {
		owner = fmt.Sprintf("the class %s in %s", class.Class.Name, owner)
	}
	return because(ruleOf[as], func() string {
		var others []string
		for _, ancestor := range s.ancestry(class) {
			for _, member := range ancestor.Class.Members {
				if roleOf[member.Kind] == as || as == asProperty && member.Name != "" {
					others = append(others, member.Name)
				}
			}
		}
		return suggest(name, others, "If it was renamed, use the new name here.")
	}, "%s has no %s %s", owner, as, name)
}

// isUnheardOf is for an object of unknown type: no object at all could answer.
func (s *survey) isUnheardOf(code *script, use memberUse, owner project.Type) bool {
	if s.names.declarers[use.name] != nil || builtIn[use.name] || unlisted[use.name] || strings.ContainsFunc(use.name, unicode.IsUpper) || code.hasOutsiders ||
		strings.Contains(s.names.unread, use.name) || use.role == asSignal && s.mayBeEntry(use.name, owner) {
		return false
	}
	if _, declarer := s.game.DeclOf(code.Script, use.receiver); declarer != nil && s.names.code[declarer].hasOutsiders {
		return false
	}
	likeliest := owner.Native
	if global, ok := use.receiver.(*gdscript.Ident); ok && likeliest == "" {
		likeliest = global.Name
	}
	mayBeNew := s.engineIsOlder && likeliest != "Node" && strings.IndexFunc(likeliest, unicode.IsUpper) == 0
	return !mayBeNew && s.engine.denies(anyHas, likeliest, use.name) &&
		!s.mayBeOutsideNode(code.Script, use.receiver, map[*gdscript.Decl]bool{})
}

// mayBeEntry reports whether a name after a dot may be a key of a dictionary. The engine's lists of connections have the key "signal".
func (s *survey) mayBeEntry(name string, owner project.Type) bool {
	return name == "signal" || owner.Native == "Dictionary" || s.names.keys[name] || s.game.IsAssigned(name)
}

func (s *survey) hintAnywhere(use memberUse) string {
	var others []string
	for name, declarers := range s.names.declarers {
		if decl := declarers[0].Class.Member(name); decl != nil && roleOf[decl.Kind] == use.role {
			others = append(others, name)
		}
	}
	if best, alike := nearest(use.name, others); alike {
		return fmt.Sprintf("%s has %s. Did you mean that?", s.names.declarers[best][0].Script.Path, best)
	}
	return "If it was renamed, use the new name here."
}
