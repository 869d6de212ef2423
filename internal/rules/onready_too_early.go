package rules

import (
	"fmt"
	"slices"
	"strings"

	"gdgate/gates"
	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/project"
	"gdgate/internal/godot/scene"
	"gdgate/internal/godot/scenetree"
)

var _ = register(Rule{
	ID: "onready-too-early", Group: gates.Misuse, Grade: gates.Break,
	Title: "An `@onready` variable that is used while it is still null",
	Fault: "A scene's stored values are set before its nodes are ready. So a setter that runs for one finds each `@onready` " +
		"variable null, and so do `_init` and `_enter_tree`. So does a setter that a script runs on a new instance, " +
		"before it adds that to the tree.",
	Repair: "In the setter, wait with `if not is_node_ready(): await ready`. Or skip the work there, and do it in `_ready` " +
		"too.",
	Planted: `
-- sign.gd --
extends Node

@export var heading := "":
	set(value):
		heading = value
		caption.text = value #! caption is still null

@onready var caption: Label = $Caption
-- sign.tscn --
[node name="Sign" type="Node"]
script = @(sign.gd)
heading = "Harbour"
[node name="Caption" type="Label" parent="."]
`,
	Healthy: `
-- sign.gd --
extends Node

@export var heading := "":
	set(value):
		heading = value
		if not is_node_ready():
			await ready
		caption.text = value

@onready var caption: Label = $Caption
`,
	Run: findEarlyOnready,
})

// earlyCall is code that runs on a node before the node is ready.
type earlyCall struct {
	script *project.Script
	// Either callback is set, or property and what its setter is given. That is the zero Value if it is not known.
	callback, property string
	given              scene.Value
	// isChildless means that the node has no children yet.
	isChildless bool
	// cause is the line that sets the property.
	cause gates.Place
}

func findEarlyOnready(p *Pass) {
	for _, script := range p.Scripts() {
		if slices.ContainsFunc(p.Model().Trees.Hosts[script], isHostOf(script)) {
			earlyCall{script: script, callback: "_init"}.check(p)
			earlyCall{script: script, callback: "_enter_tree"}.check(p)
		}
		findEarlyAssignments(p, script)
	}
	for file := range p.Resources() {
		for _, declared := range p.Model().Trees.Declarations[file] {
			findEarlyStores(p, declared)
		}
	}
}

// isHostOf returns a test for whether a node has that very script, and not an heir of it.
func isHostOf(script *project.Script) func(scenetree.Place) bool {
	return func(host scenetree.Place) bool { return host.Node().Script == script }
}

func findEarlyStores(p *Pass, declared scenetree.Declaration) {
	script := declared.Node().Script
	if script == nil {
		return
	}
	for _, field := range declared.Props {
		if field.Line < declared.Props.Get("script").Line {
			continue
		}
		// The engine sets an exported node last, once the children are there.
		isChildless := declared.Attrs.Get("type").Kind != 0 && declared.Attrs.Get("node_paths").Kind == 0
		cause := AtLine(declared.Scene, int(field.Line))
		earlyCall{script: script, property: field.Key, given: field.Value, isChildless: isChildless, cause: cause}.check(p)
	}
}

// findEarlyAssignments looks at the properties that a block sets on a node which it has just made, before it does anything else with it.
func findEarlyAssignments(p *Pass, script *project.Script) {
	for _, node := range p.Nodes(script) {
		block, isBlock := node.(*gdscript.Block)
		if !isBlock {
			continue
		}
		for i, statement := range block.Stmts {
			if made, ok := statement.(*gdscript.Decl); ok && isInstancing(p, script, made.Value) {
				checkAssignments(p, script, made, block.Stmts[i+1:])
			}
		}
	}
}

func isInstancing(p *Pass, script *project.Script, e gdscript.Expr) bool {
	if cast, ok := gdscript.Unparen(e).(*gdscript.Binary); ok && cast.Op.Is("as") {
		e = cast.X
	}
	call, ok := gdscript.Unparen(e).(*gdscript.Call)
	if !ok || objectOf(call.Fun) == nil {
		return false
	}
	name := calledName(call)
	return name == "new" || strings.HasPrefix(name, "instan") && p.Model().Of(script, objectOf(call.Fun)).Is("PackedScene")
}

func checkAssignments(p *Pass, script *project.Script, made *gdscript.Decl, following []gdscript.Node) {
	const mostStatements = 30
	for _, statement := range following[:min(len(following), mostStatements)] {
		property := assignedProperty(statement)
		if property == nil || script.Tree().DeclOf(property.X) != made {
			if mentions(statement, made) {
				return
			}
			continue
		}
		if types := p.Model().Of(script, property.X).Solid(); len(types) == 1 && types[0].Exact && isWholeScript(types[0].Class) {
			earlyCall{script: types[0].Class.Script, property: property.Name, cause: AtNode(script, property)}.check(p)
		}
	}
}

func isWholeScript(class project.Type) bool { return class.Class != nil && class.Class.Outer == nil }

func assignedProperty(statement gdscript.Node) (property *gdscript.Selector) {
	if assign, ok := statement.(*gdscript.Assign); ok {
		property, _ = assign.Target.(*gdscript.Selector)
	}
	return property
}

func mentions(within gdscript.Node, decl *gdscript.Decl) (found bool) {
	gdscript.Inspect(within, func(node gdscript.Node) bool {
		name, isName := node.(*gdscript.Ident)
		found = found || isName && name.Decl == decl
		return !found
	})
	return found
}

// check traces the call in the game, and then in the editor if it runs there too.
func (c earlyCall) check(p *Pass) {
	lineage := p.Game.Lineage(c.script)
	setter, declarer := setterOf(lineage, c.property)
	if setter == nil && c.callback == "" {
		return
	}
	for _, inEditor := range []bool{false, true} {
		t := &trace{lineage: lineage, inEditor: inEditor}
		t.assume = func(_ *project.Script, cond gdscript.Expr) truth { return c.assume(p, lineage, setter, cond) }
		t.visit = func(script *project.Script, node gdscript.Node) bool {
			object := objectOf(node)
			if !c.isNull(p, lineage, object) {
				return true
			}
			p.Report(c.fault(script, object, inEditor))
			return false
		}
		if setter != nil {
			t.function(declarer, setter)
		} else {
			t.call(c.callback)
		}
		if t.isOver || !isTool(c.script) {
			return
		}
	}
}

func setterOf(lineage []*project.Script, property string) (*gdscript.Func, *project.Script) {
	decl, script := memberIn(lineage, property)
	if decl == nil || decl.Property == nil {
		return nil, nil
	}
	setter := decl.Property.Setter
	if name, isName := setter.(*gdscript.Ident); isName {
		if decl, script = memberIn(lineage, name.Name); decl == nil {
			return nil, nil
		}
		setter = decl.Value
	}
	function, _ := setter.(*gdscript.Func)
	return function, script
}

// objectOf is the x of x.name, or nil.
func objectOf(node gdscript.Node) gdscript.Expr {
	if member, ok := node.(*gdscript.Selector); ok {
		return gdscript.Unparen(member.X)
	}
	return nil
}

// isNull is true of an @onready variable that holds an object and is set nowhere else, and of a child that is not there yet.
func (c earlyCall) isNull(p *Pass, lineage []*project.Script, e gdscript.Expr) bool {
	if child, ok := e.(*gdscript.NodePath); ok {
		return c.isChildless && !slices.Contains([]byte("./%"), (child.Path + ".")[0]) && !addsChildren(p, lineage)
	}
	decl, script := memberIn(lineage, ownName(e))
	if decl == nil || !gdscript.Annotated(decl.Annotations, "onready") || !p.Game.KeepsItsValue(decl) {
		return false
	}
	declared := p.Model().DeclaredType(script, decl)
	if !declared.Known() {
		return decl.Type == nil && !decl.Inferred
	}
	return p.Model().Classes.Descends(declared.Types[0].Name, "Object")
}

func addsChildren(p *Pass, lineage []*project.Script) bool {
	return slices.ContainsFunc(lineage, func(script *project.Script) bool { return p.says(script, "add_child") })
}

func (c earlyCall) assume(p *Pass, lineage []*project.Script, setter *gdscript.Func, cond gdscript.Expr) truth {
	if call, ok := cond.(*gdscript.Call); ok && ownName(call.Fun) == "is_node_ready" {
		return isFalse
	} else if ok && ownName(call.Fun) == "is_inside_tree" {
		return truthOf(c.callback == "_enter_tree")
	}
	isGiven := func(e gdscript.Expr) bool {
		name, ok := e.(*gdscript.Ident)
		return ok && c.given.Kind != 0 && len(setter.Params) == 1 && name.Decl == setter.Params[0]
	}
	isProperty := func(e gdscript.Expr) bool { return c.given.Kind != 0 && ownName(e) == c.property }
	// The editor stores only a value that differs from the default.
	if both, ok := cond.(*gdscript.Binary); ok && both.Op.Is("==", "!=") {
		if isGiven(both.X) && isProperty(both.Y) || isProperty(both.X) && isGiven(both.Y) {
			return truthOf(both.Op.Is("!="))
		}
	}
	tested, ifSet := nullTest(cond)
	switch {
	case c.isNull(p, lineage, tested):
		return -ifSet
	case isGiven(tested) && isSomething(c.given):
		return ifSet
	case isProperty(tested) && isSomething(c.given) && isSetFirst(setter, c.property):
		return ifSet
	}
	return isUnknown
}

// isSomething reports whether a stored value certainly counts as true.
func isSomething(value scene.Value) bool {
	return slices.Contains([]string{"true", "ExtResource", "SubResource"}, value.Text) || value.Kind == scene.String && value.Text != ""
}

func isSetFirst(setter *gdscript.Func, property string) bool {
	if len(setter.Body.Stmts) == 0 {
		return false
	}
	first, ok := setter.Body.Stmts[0].(*gdscript.Assign)
	return ok && ownName(first.Target) == property
}

func (c earlyCall) fault(script *project.Script, object gdscript.Expr, inEditor bool) Fault {
	caller, hint := c.callback+"()", "The variable is set just before _ready. Move this there."
	if c.callback == "" {
		caller = "the setter of " + c.property
		hint = fmt.Sprintf("%s sets %s before the node is ready. Start this with `if not is_node_ready(): await ready`.",
			strings.TrimPrefix(c.cause.String(), "res://"), c.property)
	}
	message := fmt.Sprintf("%s is still null when %s uses it", script.Tree().Text(object), caller)
	if inEditor {
		message += " in the editor"
	}
	return Fault{At: AtNode(script, object), Message: message, Hint: hint, Needs: nameIn(c.cause)}
}
