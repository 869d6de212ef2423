package rules

import (
	"cmp"
	"fmt"
	"slices"

	"gdgate/gates"
	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/infer"
	"gdgate/internal/godot/project"
)

// UnknownMethod is the rule unknown-method.
var UnknownMethod = register(Rule{
	ID: "unknown-method", Group: gates.Typecheck, Grade: gates.Break, InTests: true, NeedsGodot4: true,
	Title: "A call to a method that no class of the project has",
	Fault: "The variable's declared class lacks the method, and so does every other script. Godot 4 compiles the call, and " +
		"fails only when it runs. A method of the node that a scene or `set_script` puts the script on is allowed.",
	Repair: "Use the new name. If the method may be absent, test with `has_method`.",
	Planted: `
-- shop.gd --
extends Node

class Purse:
	func spend(): pass

func buy(purse: Purse):
	purse.pay() #! calls pay()
`,
	Healthy: `
-- shop.gd --
extends Node

class Purse:
	func spend(): pass

func buy(purse: Purse):
	purse.spend()
`,
	Run: findUnknownMethods,
})

func findUnknownMethods(p *Pass) {
	model := p.Model()
	for script, use := range p.memberUses() {
		// The compiler itself refuses an unknown method on self and on a class.
		if use.Call == nil || use.Receiver == nil || gdscript.NameOf(use.Receiver) == "self" || model.AnyScriptHas(use.Name) {
			continue
		}
		object := model.Declared(script, use.Receiver)
		if len(object.Types) != 1 || object.Types[0].Class.Class == nil || object.Types[0].IsClass {
			continue
		}
		t, name := object.Types[0], &gdscript.String{Span: nameOf(use), Value: use.Name}
		if !model.Lacks(t, use.Name) || p.mayBeOnHost(script, t, use.Name) || p.asksFirst(script, nil, name) {
			continue
		}
		class := cmp.Or(t.Class.Class.Name, "res://"+t.Class.Script.Path)
		p.Report(Fault{
			At:      AtNode(script, nameOf(use)),
			Message: fmt.Sprintf("calls %s() on %s, but no class of the project has that method", use.Name, class),
			Hint:    "If it was renamed, update this call.",
		})
	}
}

// mayBeOnHost reports whether the script may be attached to an object whose class has the method, as when a Button carries one that
// extends Control. Only the classes that the project gives some sign of count: else a lost play() or start() would never be reported.
func (p *Pass) mayBeOnHost(caller *project.Script, t infer.Type, method string) bool {
	model := p.Model()
	if model.Classes.HeirsLack(t.Name, method) {
		return false
	}
	hosts, all := model.HostClasses(t.Class)
	for _, node := range p.Nodes(caller) {
		if test, ok := node.(*gdscript.Binary); ok && test.Op.Is("is", "is not") {
			hosts = append(hosts, gdscript.NameOf(test.Y))
		} else if call, ok := node.(*gdscript.Call); ok && gdscript.NameOf(call.Fun) == "is_class" && len(call.Args) == 1 {
			hosts = append(hosts, model.Text(caller, call.Args[0]))
		}
	}
	return !all || slices.ContainsFunc(hosts, func(host string) bool {
		return model.Classes.Descends(host, t.Name) && model.Classes.Member(host, method) != nil
	})
}
