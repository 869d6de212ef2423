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
	ID: "assert-effect", Group: gates.Export, Grade: gates.Break,
	Title:  "A call inside `assert` changes something",
	Fault:  "A release build leaves out the whole of an `assert`, so the call is never made. The editor and a debug build both make it.",
	Repair: "Make the call on a line of its own, and assert its result.",
	Planted: startsPlanted + `-- game.gd --
extends Node

var options := ConfigFile.new()

func _ready():
	assert(options.load("user://options.cfg") == OK) #! options.load() is never called
`,
	Healthy: `
-- game.gd --
extends Node

var options := ConfigFile.new()

func _ready():
	var result := options.load("user://options.cfg")
	assert(result == OK)
`,
	Run: findAssertEffects,
})

func findAssertEffects(p *Pass) {
	finder := effectFinder{Pass: p, known: map[infer.Code]*effects{}}
	for script, assertion := range Each[*gdscript.Call](p) {
		if !isAssert(assertion) {
			continue
		}
		gdscript.Inspect(assertion.Args[0], func(n gdscript.Node) bool {
			call, isCall := n.(*gdscript.Call)
			if !isCall {
				return true
			}
			done := &effects{}
			finder.addCall(done, script, call)
			isSeen := func(variable *gdscript.Decl) bool { return isUsedBeyondAsserts(script, variable, call) }
			if done.outside || done.self || slices.ContainsFunc(done.variables, isSeen) {
				message := fmt.Sprintf("%s() is never called in a release build, which leaves out each assert", calleeText(script, call))
				const hint = "Make the call on a line of its own, and assert its result."
				p.reportIfShipped(message, hint, infer.Code{Script: script, Expr: call})
			}
			return true
		})
	}
}

func isAssert(n gdscript.Node) bool {
	call, isCall := n.(*gdscript.Call)
	if !isCall || len(call.Args) == 0 {
		return false
	}
	name, isBare := call.Fun.(*gdscript.Ident)
	return isBare && name.Name == "assert"
}

func calleeText(script *project.Script, call *gdscript.Call) string {
	if text := script.Tree().Text(call.Fun); !strings.ContainsAny(text, "(\n") {
		return text
	}
	return gdscript.NameOf(call.Fun)
}

// isUsedBeyondAsserts is false of a variable that is made only for asserts to work on.
func isUsedBeyondAsserts(script *project.Script, variable *gdscript.Decl, after gdscript.Node) (used bool) {
	gdscript.Inspect(memberAround(script, variable), func(n gdscript.Node) bool {
		name, isName := n.(*gdscript.Ident)
		used = used || isName && name.Decl == variable && name.Start > after.Range().Start
		return !isAssert(n)
	})
	return used || variable.Kind == gdscript.Parameter
}
