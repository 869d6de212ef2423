package rules

import (
	"slices"
	"strings"

	"gdgate/gates"
	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/infer"
	"gdgate/internal/godot/project"
)

// MissingAwait is the rule missing-await.
var MissingAwait = register(Rule{
	ID: "missing-await", Group: gates.Typecheck, Grade: gates.Guess, IsOptIn: true, InTests: true, NeedsGodot4: true,
	Title: "A coroutine that is called without `await`",
	Fault: "The caller goes on before the coroutine ends. A game mostly means that, so outside tests the rule is off until " +
		"you give it a level. Godot 4 only.",
	Repair: "Add `await`, or mark the call with `@warning_ignore(\"missing_await\")`.",
	Planted: `
-- door.gd --
extends Node

func fade_out():
	await get_tree().process_frame

func leave():
	fade_out() #! is a coroutine called without await
	queue_free()
`,
	Healthy: `
-- door.gd --
extends Node

func fade_out():
	await get_tree().process_frame

func leave():
	await fade_out()
	queue_free()
`,
	Run: findMissingAwaits,
})

func findMissingAwaits(p *Pass) {
	model := p.Model()
	waiting := model.CoroutineNames()
	statements := map[infer.Code]bool{}
	for script, block := range Each[*gdscript.Block](p) {
		for _, statement := range block.Stmts {
			if _, isCall := statement.(*gdscript.Call); isCall {
				statements[infer.Code{Script: script, Expr: statement}] = true
			}
		}
	}
	for script, use := range p.memberUses() {
		if use.Call == nil || !waiting[use.Name] || !statements[infer.Code{Script: script, Expr: use.Call}] {
			continue
		}
		// It goes by what the compiler knows, as Godot's own warning of that name does.
		object := model.Receiver(script, use)
		if use.Receiver != nil {
			object = model.Declared(script, use.Receiver)
		}
		isCoroutine := func(t infer.Type) bool {
			callee := model.Inherited(t, use.Name)
			return callee != nil && callee.Func != nil && model.IsCoroutine(callee.Func)
		}
		if object.All(isCoroutine) && !ignoresWarning(script, use.Call, "missing_await") {
			p.Report(Fault{
				At:      AtNode(script, nameOf(use)),
				Message: use.Name + "() is a coroutine called without await, so its caller goes on before it ends",
				Hint:    `Add await, or mark the call with @warning_ignore("missing_await").`,
			})
		}
	}
}

// ignoresWarning reports whether an annotation on the statement, on its function or above it turns one of Godot's warnings off.
func ignoresWarning(script *project.Script, statement gdscript.Node, warning string) (ignores bool) {
	if !strings.Contains(script.Source, warning) {
		return false
	}
	names := func(n gdscript.Node, kind string) bool {
		annotation, ok := n.(*gdscript.Annotation)
		isWarning := func(arg gdscript.Expr) bool { return script.Tree().Value(arg) == warning }
		return ok && annotation.Name == kind && slices.ContainsFunc(annotation.Args, isWarning)
	}
	at, inRegion := statement.Range().Start, false
	gdscript.Walk(script.Tree().Class, func(n gdscript.Node, above []gdscript.Node) bool {
		if n.Range().Start < at && (names(n, "warning_ignore_start") || names(n, "warning_ignore_restore")) {
			inRegion = names(n, "warning_ignore_start")
		}
		if names(n, "warning_ignore") {
			annotated := annotatedBy(n, above[len(above)-1]).Range()
			ignores = ignores || annotated.Start <= at && at < annotated.End
		}
		return true
	})
	return ignores || inRegion
}

// annotatedBy is the declaration that holds an annotation, or the statement that follows it in its block.
func annotatedBy(annotation, holder gdscript.Node) gdscript.Node {
	block, ok := holder.(*gdscript.Block)
	if !ok {
		return holder
	}
	for _, statement := range block.Stmts[slices.Index(block.Stmts, annotation):] {
		if _, isAnnotation := statement.(*gdscript.Annotation); !isAnnotation {
			return statement
		}
	}
	return annotation
}
