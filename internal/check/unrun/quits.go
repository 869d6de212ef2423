package unrun

import (
	"regexp"
	"slices"

	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/project"
	"gdgate/internal/rules"
)

// maxCallers is how many functions up a failing quit() is followed.
const maxCallers = 3

var saysFailure = regexp.MustCompile(`\bFAIL|not ok|[✗❌]`)

// checkQuits finds a quit(1) that is the only sign of a failure. quit() returns, and the last call sets the exit code.
func (t *tests) checkQuits(script *project.Script) {
	eachStatementCall(script, func(call *gdscript.Call, above []gdscript.Node) {
		code, known := exitCodeOf(script, call)
		if !known || code == 0 || leavesAnotherSign(above[len(above)-1]) {
			return
		}
		if later := t.quitAfter(script, call, above, 0); later != nil {
			t.report(rules.OverwrittenQuit, mayBeLost, script, call,
				"quit() does not stop the script. Count the failure and quit once at the end, or print a line that starts with FAIL.",
				"this quit(%d) is overwritten by the quit() that line %d leads to, so the failure is lost", code, script.LinesAbove+script.Tree().LineOf(later))
		}
	})
}

func eachStatementCall(script *project.Script, visit func(call *gdscript.Call, above []gdscript.Node)) {
	gdscript.Walk(script.Tree().Class, func(n gdscript.Node, above []gdscript.Node) bool {
		if call, ok := n.(*gdscript.Call); ok {
			if _, alone := above[len(above)-1].(*gdscript.Block); alone {
				visit(call, above)
			}
		}
		return true
	})
}

func exitCodeOf(script *project.Script, call *gdscript.Call) (code int64, known bool) {
	if gdscript.NameOf(call.Fun) != "quit" || len(call.Args) == 0 {
		return 0, gdscript.NameOf(call.Fun) == "quit"
	}
	code, known = script.Tree().Value(call.Args[0]).(int64)
	return code, known
}

// leavesAnotherSign reports whether a block also says that it failed, or notes it for later.
func leavesAnotherSign(block gdscript.Node) (found bool) {
	gdscript.Inspect(block, func(n gdscript.Node) bool {
		switch n := n.(type) {
		case *gdscript.Assign:
			found = true
		case *gdscript.Call:
			found = found || slices.Contains([]string{"append", "push_back", "assert", "crash", "kill"}, gdscript.NameOf(n.Fun))
		}
		return !found
	})
	return found || hasText(block, saysFailure)
}

// quitAfter follows what runs after a statement, out of its blocks and back into its callers, to a quit() with code 0.
func (t *tests) quitAfter(script *project.Script, from gdscript.Node, above []gdscript.Node, callers int) gdscript.Node {
	returned := false
	for depth, outer := range slices.Backward(above) {
		if _, isFunction := outer.(*gdscript.Func); isFunction {
			if decl, named := above[depth-1].(*gdscript.Decl); named && decl.Kind == gdscript.Function && callers < maxCallers {
				return t.quitAfterCallsOf(script, decl, callers+1)
			}
			return nil
		}
		block, isBlock := outer.(*gdscript.Block)
		if !isBlock || returned {
			continue
		}
		for _, next := range block.Stmts {
			_, returns := next.(*gdscript.Return)
			switch {
			case next.Range().Start < from.Range().End || returned:
			case len(awaitsIn(next)) > 0:
				return nil // the engine ends with this frame
			case t.quitsWell(script, next, 0):
				return next
			default:
				returned = returns
			}
		}
	}
	return nil
}

func (t *tests) quitAfterCallsOf(script *project.Script, decl *gdscript.Decl, callers int) (later gdscript.Node) {
	eachStatementCall(script, func(call *gdscript.Call, above []gdscript.Node) {
		if later == nil && script.Tree().DeclOf(call.Fun) == decl && !hasText(call, saysFailure) {
			later = t.quitAfter(script, call, above, callers)
		}
	})
	return later
}

// quitsWell reports whether a statement always calls quit() with code 0.
func (t *tests) quitsWell(script *project.Script, statement gdscript.Node, depth int) bool {
	call, ok := statement.(*gdscript.Call)
	if !ok || depth > maxCallers {
		return false
	}
	if code, known := exitCodeOf(script, call); known {
		// In Godot 3, quit() with no code keeps the one that was set.
		return code == 0 && (len(call.Args) > 0 || t.game.Major() != 3)
	}
	callee := t.named(script, call.Fun)
	return callee.Func != nil && len(awaitsIn(callee.Body)) == 0 &&
		slices.ContainsFunc(callee.Body.Stmts, func(inner gdscript.Node) bool { return t.quitsWell(callee.script, inner, depth+1) })
}
