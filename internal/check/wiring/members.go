package wiring

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"gdgate/internal/godot/classes"
	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/infer"
	"gdgate/internal/godot/project"
	"gdgate/internal/godot/scenetree"
	"gdgate/internal/rules"
)

// unlisted is what every object or class has, although no ClassDB says so.
var unlisted = set("free", "new", "script")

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

var signalMethods = set("connect", "disconnect", "is_connected", "emit")

// membersIn lists what a use asks of objects: by its own name, and by the strings that it is given.
func (s *survey) membersIn(code *script, use gdscript.Use) (uses []memberUse) {
	text := func(index int) string { return s.game.ConstantText(code.Script, use.Arg(index)) }
	switch use.Through {
	case "":
	case "call", "callv", "call_deferred", "Callable", "funcref":
		// A Callable has call() too, and its first argument may be any string.
		takesObject := use.Through == "Callable" || use.Through == "funcref"
		if takesObject || s.model.IsObject(s.model.Receiver(code.Script, use)) {
			return []memberUse{{use.Receiver, use.Name, asMethod}}
		}
		return nil
	default:
		return nil
	}
	if decl, _ := s.model.DeclOf(code.Script, use.Node); decl != nil {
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
		object := s.model.Receiver(code.Script, gdscript.Use{Receiver: member.receiver, At: use.At})
		declared := object
		if member.receiver != nil {
			declared = s.model.Declared(code.Script, member.receiver)
		}
		if member.receiver != nil && code.typeTested[code.Tree().Text(member.receiver)] {
			object = declared
		}
		var owner infer.Type
		if len(declared.Types) == 1 {
			owner = declared.Types[0]
		}
		if s.model.Inherited(owner, member.name) == nil && !s.checkOnNode(code, use, member) {
			s.report(s.lackingInValue(code, member, owner, object), code.at(use.At))
		}
	}
}

// checkOnNode tries a member on its node, wherever the script is attached. It reports whether that has settled the matter.
func (s *survey) checkOnNode(code *script, use gdscript.Use, member memberUse) (settled bool) {
	if member.receiver == nil || gdscript.NameOf(member.receiver) == "self" || s.model.Of(code.Script, member.receiver).Route == nil {
		return false
	}
	if s.mayBeAnotherNode(code, member) {
		return false
	}
	s.inEachHost(code, use.At, nil, func(self scenetree.Place) outcome {
		at, result := s.nodeOf(code.Script, member.receiver, self)
		if at.Known() && !at.Node().Foreign && (at.Node().Script != nil || member.role != asProperty) {
			settled = true
			result.broken = s.lacking(at, member.name, member.role)
		}
		return result
	})
	return settled
}

// lackingInValue goes by the declared class first, then by the name alone, and last by what is inferred.
func (s *survey) lackingInValue(code *script, use memberUse, owner infer.Type, object infer.Value) *cause {
	access := infer.Access(use.role == asMethod)
	switch {
	case owner.Class.Class != nil && s.model.Lookup(infer.Value{Types: []infer.Type{owner}}, use.name, access).Missing():
		return s.goneFrom(owner.Class, use.name, use.role)
	case owner.Class.Class == nil && use.role != asProperty && s.isUnheardOf(code, use, owner):
		return because(ruleOf[use.role], func() string { return s.hintAnywhere(use) },
			"no script of the project, and no class of the engine, has a %s %s", use.role, use.name)
	case !s.model.Lookup(object, use.name, access).Missing() || use.role == asProperty && s.takesUnlisted(object, use.name):
		return nil
	}
	hint := func() string {
		return rules.SuggestIfAlike(use.name, s.model.NamesOf(object), "If it was renamed, use the new name here.")
	}
	ofScripts := object.All(func(t infer.Type) bool { return t.Class.Class != nil })
	why := because(ruleOf[use.role], hint, "%s has no %s %s", object.Describe(), use.role, use.name)
	if !object.All(func(t infer.Type) bool { return t.Exact || !s.classes.Descends(t.Name, "Object") }) {
		if s.mayBeOutside(code, use.receiver) {
			return nil
		}
		why.message += ", and nor has any class that extends it"
		why.isGuess = s.model.LoadsPacks() && !ofScripts
	}
	why.isGuess = why.isGuess || s.engineIsOlder && !ofScripts
	return why
}

// takesUnlisted asks the engine, whose nodes and resources still answer to some of their earlier names.
func (s *survey) takesUnlisted(object infer.Value, name string) bool {
	return slices.ContainsFunc(object.Solid(), func(t infer.Type) bool {
		mayTake := s.classes.Descends(t.Name, "Node") || s.classes.Descends(t.Name, "Resource")
		return mayTake && slices.Equal(s.engine.ask(stores, t.Name, name), []string{"yes"})
	})
}

// mayBeAnotherNode reports whether the script tests or casts the node's type, or may be given another parent that has the member.
func (s *survey) mayBeAnotherNode(code *script, use memberUse) bool {
	source := code.Tree().Text(code.Tree().Origin(use.receiver))
	goesUp := strings.Contains(source, "get_parent") || strings.Contains(source, "..")
	return code.typeTested[code.Tree().Text(use.receiver)] || goesUp && s.names.reparents && s.model.Declarers(use.name) != nil
}

// declared finds a member of a class or of its bases in the project.
func (s *survey) declared(class project.Type, name string) (*gdscript.Decl, *project.Script) {
	for _, ancestor := range s.model.Ancestry(class) {
		if decl := ancestor.Class.Member(name); decl != nil {
			return decl, ancestor.Script
		}
	}
	return nil, nil
}

// mayHave is true of a class that declares the name, that serves names of its own making, or that cannot be read whole.
func (s *survey) mayHave(class project.Type, name string, as role) bool {
	line := s.model.Ancestry(class)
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
	if unlisted[name] || !s.lacks(n, name, as) {
		return nil
	}
	if n.Script != nil {
		return s.goneFrom(n.Script.Class(), name, as).in(at.Scene)
	}
	return because(ruleOf[as], say("Attach the script that has it, or correct the name."),
		"%s in %s is %s with no script, so it has no %s %s", at.Label(), at.Scene, kindOf(n), as, name).in(at.Scene)
}

// lacks is true if neither a node's script nor its class has the name. The class of a model's root is known only by its script.
func (s *survey) lacks(n *scenetree.Node, name string, as role) bool {
	switch class := n.Script.Class(); {
	case s.mayHaveOfItsOwn(n, name, as):
		return false
	case n.Model != "" && n.Script != nil:
		return s.classes.HeirsLack(s.model.Instance(class).Name, name)
	}
	return s.classes.Lacks(n.Class, name) && (as == asMethod || !classes.MayBeUnlisted(name))
}

// mayHaveOfItsOwn reports whether a node may have a member that the engine's class does not give it.
func (s *survey) mayHaveOfItsOwn(n *scenetree.Node, name string, as role) bool {
	return n.Foreign || n.Script == nil && (n.Class == "" || s.engineIsOlder) || s.mayHave(n.Script.Class(), name, as)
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
		for _, ancestor := range s.model.Ancestry(class) {
			for _, member := range ancestor.Class.Members {
				if roleOf[member.Kind] == as || as == asProperty && member.Name != "" {
					others = append(others, member.Name)
				}
			}
		}
		return rules.Suggest(name, others, "If it was renamed, use the new name here.")
	}, "%s has no %s %s", owner, as, name)
}

// isUnheardOf is for an object of unknown type: no object at all could answer.
func (s *survey) isUnheardOf(code *script, use memberUse, owner infer.Type) bool {
	if s.model.AnyHas(use.name) || strings.ContainsFunc(use.name, unicode.IsUpper) || use.role == asSignal && s.mayBeEntry(use.name, owner) {
		return false
	}
	likeliest := owner.Name
	if global, ok := use.receiver.(*gdscript.Ident); ok && likeliest == "" {
		likeliest = global.Name
	}
	mayBeNew := s.engineIsOlder && likeliest != "Node" && strings.IndexFunc(likeliest, unicode.IsUpper) == 0
	return !mayBeNew && !s.mayBeOutside(code, use.receiver)
}

// mayBeOutside reports whether an object may be of a class that neither the project nor the engine has.
func (s *survey) mayBeOutside(code *script, object gdscript.Expr) bool {
	return s.model.MayBeOutsider(code.Script, object) || s.mayBeOutsideNode(code.Script, object, map[*gdscript.Decl]bool{})
}

// mayBeEntry reports whether a name after a dot may be a key of a dictionary. The engine's lists of connections have the key "signal".
func (s *survey) mayBeEntry(name string, owner infer.Type) bool {
	return name == "signal" || owner.Name == "Dictionary" || s.names.keys[name] || s.game.IsAssigned(name)
}

func (s *survey) hintAnywhere(use memberUse) string {
	var others []string
	for _, name := range s.model.NamesOf(infer.Value{}) {
		if decl := s.model.Declarers(name)[0].Class.Member(name); decl != nil && roleOf[decl.Kind] == use.role {
			others = append(others, name)
		}
	}
	if best, alike := rules.NearestName(use.name, others); alike {
		return fmt.Sprintf("%s has %s. Did you mean that?", s.model.Declarers(best)[0].Script.Path, best)
	}
	return "If it was renamed, use the new name here."
}
