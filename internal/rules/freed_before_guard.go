package rules

import (
	"fmt"
	"slices"
	"strings"

	"gdgate/gates"
	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/infer"
	"gdgate/internal/godot/project"
)

var _ = register(Rule{
	ID: "freed-before-guard", Group: gates.Misuse, Grade: gates.Guess, NeedsGodot4: true,
	Title: "An object is cast or tested before its `is_instance_valid`",
	Fault: "In Godot 4, `as` and `is` raise an error on an object that has been freed, and so does putting it into a typed " +
		"variable. A guard that comes after them is never reached. " +
		"A node that comes and goes, such as a projectile, is also reported if it tests a node that it was handed and has no guard at all.",
	Repair: "Call `is_instance_valid` on the stored value first.",
	Planted: `
-- turret.gd --
extends Node2D

var target

func aim():
	if target is Node2D and is_instance_valid(target): #! target is tested with "is"
		look_at(target.position)
`,
	Healthy: `
-- turret.gd --
extends Node2D

var target

func aim():
	if is_instance_valid(target) and target is Node2D:
		look_at(target.position)
`,
	Run: findFreedBeforeGuard,
})

// earlyUse is a use of a stored object that fails if the object has been freed.
type earlyUse struct {
	node gdscript.Node
	// object is as it is written. holder is the local variable that gets it, or "".
	object, holder, how string
}

// guardSearch reads one function from top to bottom.
type guardSearch struct {
	*Pass
	script *project.Script
	// guarded has the objects that have been tested, or assigned to. early has the uses of the others.
	guarded map[string]bool
	early   []earlyUse
	// collections has what each loop variable goes through.
	collections map[*gdscript.Decl]gdscript.Expr
}

func findFreedBeforeGuard(p *Pass) {
	for _, script := range p.Scripts() {
		isFleeting := p.says(script, "queue_free")
		for _, node := range p.Nodes(script) {
			decl, ok := node.(*gdscript.Decl)
			if !ok || decl.Kind != gdscript.Function || !isFleeting && !strings.Contains(script.Tree().Text(decl), "is_instance_valid") {
				continue
			}
			search := &guardSearch{Pass: p, script: script, guarded: map[string]bool{}, collections: map[*gdscript.Decl]gdscript.Expr{}}
			gdscript.Walk(decl.Value, search.visit)
			if isFleeting && !slices.Contains(startCallbacks, decl.Name) {
				search.reportUnguarded()
			}
		}
	}
}

func (s *guardSearch) visit(node gdscript.Node, above []gdscript.Node) bool {
	tree := s.script.Tree()
	switch node := node.(type) {
	case *gdscript.Func:
		return len(above) == 0
	case *gdscript.For:
		s.collections[node.Var] = node.In
	case *gdscript.Assign:
		s.settle(tree.Text(node.Target))
	case *gdscript.Decl:
		if node.Kind == gdscript.Variable && s.isObjectType(node.Type) && !s.Model().Declared(s.script, node.Value).Known() {
			s.note(node.Value, node.Value, node.Name, "put into a typed variable")
		}
	case *gdscript.Binary:
		if holder, ok := above[len(above)-1].(*gdscript.Decl); ok && node.Op.Is("as") && s.isObjectType(node.Y) {
			s.note(node, node.X, holder.Name, `cast with "as"`)
		} else if node.Op.Is("is", "is not") && s.isObjectType(node.Y) {
			s.note(node, node.X, "", `tested with "is"`)
		}
	}
	if isWait(node) {
		s.early = nil // a later guard is for what is freed meanwhile
	}
	if object := guardedBy(node); object != nil {
		s.reportBefore(tree.Text(object))
	} else if len(above) > 0 && isCondition(node, above[len(above)-1]) {
		// A freed object counts as null.
		tested, _ := nullTest(node)
		s.guarded[tree.Text(tested)] = true
	}
	return true
}

func isCondition(node, parent gdscript.Node) bool {
	switch parent := parent.(type) {
	case *gdscript.Branch:
		return parent.Cond == node
	case *gdscript.Unary:
		return parent.Op.Is("not", "!")
	case *gdscript.Binary:
		return parent.Op.Is("and", "&&", "or", "||")
	}
	return false
}

func (s *guardSearch) isObjectType(annotation gdscript.Expr) bool {
	return s.Model().Annotation(s.script, annotation).All(func(t infer.Type) bool { return s.Model().Classes.Descends(t.Name, "Object") })
}

// maxEarlyUses bounds what is kept of a long function.
const maxEarlyUses = 100

func (s *guardSearch) note(use gdscript.Node, object gdscript.Expr, holder, how string) {
	if !s.isStored(object, 0) || len(s.early) >= maxEarlyUses {
		return
	}
	if text := s.script.Tree().Text(gdscript.Unparen(object)); !s.guarded[text] {
		s.early = append(s.early, earlyUse{use, text, holder, how})
	}
}

// isStored reports whether a value comes from a member, where an object can outlive its freeing. What a call gives is fresh.
func (s *guardSearch) isStored(e gdscript.Expr, steps int) bool {
	const mostSteps = 10
	if steps > mostSteps {
		return false
	}
	switch e := gdscript.Unparen(e).(type) {
	case *gdscript.Index:
		return s.isStored(e.X, steps+1)
	case *gdscript.Call:
		return slices.Contains(elementGetters, calledName(e)) && s.isStored(objectOf(e.Fun), steps+1)
	case *gdscript.Ident:
		if e.Decl != nil && e.Decl.Local {
			source := s.collections[e.Decl]
			if e.Decl.Kind == gdscript.Variable && !e.Decl.Assigned {
				source = e.Decl.Value
			}
			return !s.isGuardedSource(source) && s.isStored(source, steps+1)
		}
	case *gdscript.Selector:
	default:
		return false
	}
	decl, _ := s.Model().DeclOf(s.script, e)
	return decl != nil && decl.Kind == gdscript.Variable || s.isStored(objectOf(gdscript.Unparen(e)), steps+1) && s.isEntry(e)
}

var elementGetters = []string{"get", "keys", "values", "duplicate", "front", "back", "pop_front", "pop_back", "pick_random"}

func (s *guardSearch) isGuardedSource(source gdscript.Expr) bool {
	return source != nil && s.guarded[s.script.Tree().Text(source)] && !s.Model().Of(s.script, source).Is("Array", "Dictionary")
}

// isEntry reports whether x.name reads from a dictionary.
func (s *guardSearch) isEntry(e gdscript.Expr) bool {
	return s.Model().Of(s.script, objectOf(gdscript.Unparen(e))).Is("Dictionary")
}

// settle forgets the uses of an object, which is safe from here on.
func (s *guardSearch) settle(text string) {
	s.guarded[text] = true
	s.early = slices.DeleteFunc(s.early, func(use earlyUse) bool { return use.object == text || use.holder == text })
}

func (s *guardSearch) reportBefore(guarded string) {
	if at := slices.IndexFunc(s.early, func(use earlyUse) bool { return use.object == guarded || use.holder == guarded }); at >= 0 {
		s.report(s.early[at], "before is_instance_valid")
	}
	s.settle(guarded)
}

// reportUnguarded is for a member that another script fills with a node, which may be freed before this one.
func (s *guardSearch) reportUnguarded() {
	for _, use := range s.early {
		member := s.script.Tree().Class.Member(use.object)
		test, isTest := use.node.(*gdscript.Binary)
		if member == nil || !isTest || len(member.Annotations) > 0 || !s.Game.IsAssigned(member.Name) {
			continue
		}
		isNode := func(t infer.Type) bool { return s.Model().Classes.Descends(t.Name, "Node") }
		if s.Model().Annotation(s.script, test.Y).All(isNode) && !strings.Contains(s.script.Source, "is_instance_valid("+member.Name) {
			s.report(use, "with no is_instance_valid")
		}
	}
}

func (s *guardSearch) report(use earlyUse, when string) {
	s.Report(Fault{
		At:      AtNode(s.script, use.node),
		Message: fmt.Sprintf("%s is %s %s", use.object, use.how, when),
		Hint:    fmt.Sprintf("That is an error once the object has been freed. Call is_instance_valid(%s) first.", use.object),
	})
}
