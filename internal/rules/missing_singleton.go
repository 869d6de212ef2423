package rules

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"gdgate/gates"
	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/project"
	"gdgate/internal/sys/tree"
)

var _ = register(Rule{
	ID: "missing-singleton", Group: gates.Misuse, Grade: gates.Break, NeedsGodot4: true,
	Title: "A platform's singleton is fetched with no test that it exists",
	Fault: "`Engine.get_singleton` raises an error where the singleton is absent, as that of an Android or iOS plugin is on " +
		"a desktop. A test of the result comes too late. Without such a test the script may be meant for one platform, " +
		"and this is a warning.",
	Repair: "Ask `Engine.has_singleton` first.",
	Planted: `
-- store.gd --
extends Node

func _ready():
	var billing = Engine.get_singleton("GodotGooglePlayBilling") #! no singleton GodotGooglePlayBilling
	if billing:
		billing.startConnection()
`,
	Healthy: `
-- store.gd --
extends Node

func _ready():
	if Engine.has_singleton("GodotGooglePlayBilling"):
		var billing = Engine.get_singleton("GodotGooglePlayBilling")
		billing.startConnection()
`,
	Run: findMissingSingletons,
})

var (
	// platformTest is in a condition that may keep code to the platforms that have a singleton.
	platformTest = regexp.MustCompile(`(?i)singleton|get_name\(|has_feature|editor|android|ios|mobile|platform|plugin|available|supported`)
	nativeCode   = []string{".gdextension", ".gdnlib", ".cs"}
)

// maxCallers is how many calls up a test of the platform is looked for. Beyond that there may be one.
const maxCallers = 4

func findMissingSingletons(p *Pass) {
	for script, call := range Each[*gdscript.Call](p) {
		method, isMethod := call.Fun.(*gdscript.Selector)
		if !isMethod || method.Name != "get_singleton" || len(call.Args) != 1 || !script.Tree().IsGlobal(method.X, "Engine") {
			continue
		}
		name := p.Model().Text(script, call.Args[0])
		if name == "" || mayBeSingleton(p, name) || !runsOnAnyPlatform(p, script, call, maxCallers) {
			continue
		}
		fault := Fault{
			At:      AtNode(script, call),
			Message: fmt.Sprintf("the engine has no singleton %s on a desktop, so fetching it raises an error", name),
			Hint:    fmt.Sprintf("Ask Engine.has_singleton(%q) first.", name),
			IsGuess: !isTestedLater(script, call),
		}
		if p.Game.Autoloads()[name] != "" {
			fault.Hint, fault.IsGuess = fmt.Sprintf("An autoload is no singleton of the engine. Write %s by itself.", name), false
		}
		p.Report(fault)
	}
}

// mayBeSingleton reports whether the engine has the name, or the project may register it.
func mayBeSingleton(p *Pass, name string) bool {
	table := p.Model().Classes
	if len(table.Singletons) == 0 || table.Singletons[name] != "" || table.Knows(name) {
		return true
	}
	if name == "AndroidRuntime" {
		return false // the engine's own, which no extension registers
	}
	isNative := func(file tree.File) bool { return slices.Contains(nativeCode, project.Ext(file.Path)) }
	return p.EngineIsOlder || slices.ContainsFunc(p.Game.Files, isNative) || len(p.usesOf("register_singleton")) > 0
}

// memberAround is the function or variable that holds a node.
func memberAround(script *project.Script, node gdscript.Node) *gdscript.Decl {
	at := node.Range().Start
	for _, member := range script.Tree().ClassAt(at).Members {
		if member.Start <= at && at < member.End {
			return member
		}
	}
	return nil
}

// runsOnAnyPlatform reports whether some chain of calls leads to a node with no test of the platform on the way.
// A chain starts at a variable, or at a function that nothing names and that the engine may call.
func runsOnAnyPlatform(p *Pass, script *project.Script, node gdscript.Node, callers int) bool {
	member := memberAround(script, node)
	if member == nil || callers == 0 || testsPlatformBefore(script, member, node) {
		return false
	}
	isPrivate := strings.HasPrefix(member.Name, "_")
	isCallback := isPrivate && p.Model().Classes.Declarers(member.Name) != nil
	if member.Kind != gdscript.Function || isCallback || member.Name == "_init" {
		return true
	}
	uses := p.usesOf(member.Name)
	if len(uses) == 0 {
		return isPrivate // a handler that a scene connects
	}
	const mostUses = 8
	return slices.ContainsFunc(uses[:min(len(uses), mostUses)], func(use scriptUse) bool {
		return !p.IsTest(use.script.Path) && runsOnAnyPlatform(p, use.script, use.Node, callers-1)
	})
}

func testsPlatformBefore(script *project.Script, member *gdscript.Decl, use gdscript.Node) (found bool) {
	gdscript.Inspect(member, func(node gdscript.Node) bool {
		var cond gdscript.Expr
		switch node := node.(type) {
		case *gdscript.Branch:
			cond = node.Cond
		case *gdscript.Ternary:
			cond = node.Cond
		case *gdscript.Match:
			cond = node.Subject
		}
		if cond != nil && node.Range().Start <= use.Range().Start {
			found = found || testsPlatform(script, cond, use)
		}
		return !found
	})
	return found
}

// testsPlatform reads only the part of a condition that runs before the use, and the first value of a variable that it tests.
func testsPlatform(script *project.Script, cond, use gdscript.Node) (found bool) {
	tree := script.Tree()
	gdscript.Inspect(cond, func(node gdscript.Node) bool {
		span, at := node.Range(), use.Range().Start
		if at < span.Start || span.End <= at {
			found = found || platformTest.MatchString(tree.Text(node)) || platformTest.MatchString(tree.Text(tree.Origin(node)))
		}
		return !found && node != use
	})
	return found
}

// isTestedLater reports whether the script tests the variable that a call fills for null, and so expects to run without it.
func isTestedLater(script *project.Script, call *gdscript.Call) (found bool) {
	tree, holder := script.Tree(), ""
	gdscript.Inspect(tree.Class, func(node gdscript.Node) bool {
		if decl, ok := node.(*gdscript.Decl); ok && decl.Value == call {
			holder = decl.Name
		} else if assign, ok := node.(*gdscript.Assign); ok && assign.Value == call {
			holder = gdscript.NameOf(assign.Target)
		} else if branch, ok := node.(*gdscript.Branch); ok && holder != "" && branch.Cond != nil {
			cond := branch.Cond
			if negated, ok := cond.(*gdscript.Unary); ok {
				cond = negated.X
			}
			tested, _ := nullTest(gdscript.Unparen(cond))
			found = found || gdscript.NameOf(tested) == holder
		}
		return !found
	})
	return found
}
