package rules

import (
	"fmt"
	"slices"
	"strings"

	"gdgate/gates"
	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/project"
)

var _ = register(Rule{
	ID: "tool-uses-autoload", Group: gates.Misuse, Grade: gates.Break, NeedsGodot4: true,
	Title: "A `@tool` script uses an autoload that does not run in the editor",
	Fault: "In the editor, an autoload without `@tool` is only a placeholder. Using its functions, signals or variables " +
		"raises an error each time the scene is opened. The game itself is not affected.",
	Repair: "Return first if `Engine.is_editor_hint()`, or make the autoload a `@tool` script too.",
	Planted: `
-- project.godot --
config_version=5
[autoload]
Waves="*res://waves.gd"
-- waves.gd --
extends Node

var spawners := []
-- spawner.gd --
@tool
extends Node

func _ready():
	Waves.spawners.append(self) #! Waves.spawners
-- spawner.tscn --
[node name="Spawner" type="Node"]
script = @(spawner.gd)
`,
	Healthy: `
-- spawner.gd --
@tool
extends Node

func _ready():
	if Engine.is_editor_hint():
		return
	Waves.spawners.append(self)
`,
	Run: findAutoloadsInTools,
})

// The engine calls startCallbacks as a node comes to life, and frameCallbacks unless its script has stopped that.
var (
	startCallbacks = []string{"_init", "_enter_tree", "_ready"}
	frameCallbacks = []string{"_process", "_physics_process"}
)

func findAutoloadsInTools(p *Pass) {
	for _, tool := range p.Scripts() {
		if !isTool(tool) || !slices.ContainsFunc(p.Model().Trees.Hosts[tool], isHostOf(tool)) {
			continue
		}
		lineage := p.Game.Lineage(tool)
		newTrace := func() *trace {
			return &trace{
				lineage: lineage, inEditor: true,
				assume: func(*project.Script, gdscript.Expr) truth { return isUnknown },
				visit: func(script *project.Script, node gdscript.Node) bool {
					return !reportPlaceholder(p, lineage, script, node)
				},
			}
		}
		for _, member := range tool.Tree().Class.Members {
			if member.Kind == gdscript.Variable && member.Value != nil {
				newTrace().expression(tool, member.Value)
			}
		}
		callbacks := startCallbacks
		mayStop := func(script *project.Script) bool {
			return p.says(script, "set_process", "set_physics_process", "process_mode")
		}
		if !slices.ContainsFunc(lineage, mayStop) {
			callbacks = slices.Concat(startCallbacks, frameCallbacks)
		}
		for _, callback := range callbacks {
			newTrace().call(callback)
		}
	}
}

// reportPlaceholder reports a use of a member that a placeholder lacks. It has the constants and the exported values.
func reportPlaceholder(p *Pass, lineage []*project.Script, script *project.Script, node gdscript.Node) (reported bool) {
	name, isName := objectOf(node).(*gdscript.Ident)
	if !isName || name.Decl != nil {
		return false
	}
	autoload := p.Model().Trees.Autoload(name.Name)
	if own, _ := memberIn(lineage, name.Name); own != nil || !autoload.Known() {
		return false
	}
	source := autoload.Node().Script
	if source == nil || isTool(source) {
		return false
	}
	member, _ := memberIn(p.Game.Lineage(source), gdscript.NameOf(node))
	ofInstance := []gdscript.DeclKind{gdscript.Variable, gdscript.Function, gdscript.Signal}
	if member == nil || member.Static || !slices.Contains(ofInstance, member.Kind) {
		return false
	}
	if slices.ContainsFunc(member.Annotations, func(a *gdscript.Annotation) bool { return strings.HasPrefix(a.Name, "export") }) {
		return false
	}
	p.Report(Fault{
		At:      AtNode(script, node),
		Message: fmt.Sprintf("%s.%s fails in the editor, since this is a @tool script and %s is not", name.Name, member.Name, source.Path),
		Hint:    "Return before this if Engine.is_editor_hint(), or add @tool to the autoload.",
	})
	return true
}
