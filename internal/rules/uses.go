package rules

import (
	"iter"
	"strings"

	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/infer"
	"gdgate/internal/godot/project"
)

type scriptUse struct {
	script *project.Script
	gdscript.Use
}

// memberUses goes through the members that the scripts to judge use, their calls and their assignments.
func (p *Pass) memberUses() iter.Seq2[*project.Script, gdscript.Use] {
	return func(yield func(*project.Script, gdscript.Use) bool) {
		for _, script := range p.Scripts() {
			for _, use := range p.Model().Uses(script) {
				if !yield(script, use) {
					return
				}
			}
		}
	}
}

// nameOf is the place of the name that a use writes out.
func nameOf(use gdscript.Use) gdscript.Span {
	return gdscript.Span{Start: use.At, End: use.At + int32(len(use.Name))}
}

// isFoundAtRunTime reports whether the compiler certainly does not know the member that is used, as behind $Node.
func (p *Pass) isFoundAtRunTime(script *project.Script, use gdscript.Use) bool {
	if use.Receiver == nil || p.Game.Autoloads()[gdscript.NameOf(use.Receiver)] != "" {
		return false
	}
	return p.Model().Declared(script, use.Receiver).All(func(t infer.Type) bool { return !t.IsClass && p.Model().Inherited(t, use.Name) == nil })
}

// asksFirst reports whether a script tests for a name or a key before it uses that, as with has(), has_method() or in.
// With a nil container, a test on anything counts.
func (p *Pass) asksFirst(script *project.Script, container, key gdscript.Expr) bool {
	tree, text := script.Tree(), p.Model().Text(script, key)
	for _, question := range p.questionsIn(script) {
		sameKey := tree.Text(question.key) == tree.Text(key) || text != "" && p.Model().Text(script, question.key) == text
		if sameKey || container != nil && question.container != nil && tree.Text(question.container) == tree.Text(container) {
			return true
		}
	}
	return false
}

type question struct{ container, key gdscript.Expr }

func (p *Pass) questionsIn(script *project.Script) []question {
	found, known := p.questions[script]
	if known {
		return found
	}
	for _, node := range p.Nodes(script) {
		switch node := node.(type) {
		case *gdscript.Binary:
			if node.Op.Is("in", "not in") {
				found = append(found, question{node.Y, node.X})
			}
		case *gdscript.Call:
			if strings.HasPrefix(gdscript.NameOf(node.Fun), "has") && len(node.Args) > 0 {
				found = append(found, question{node.Receiver(), node.Args[len(node.Args)-1]})
			}
		}
	}
	p.questions[script] = found
	return found
}

// mayBeNewer reports whether the project's own engine may have another signature for a method.
func (p *Pass) mayBeNewer(callee *infer.Member) bool { return p.EngineIsOlder && callee.Native != nil }
