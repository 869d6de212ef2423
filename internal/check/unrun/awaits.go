package unrun

import (
	"slices"
	"strings"

	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/project"
	"gdgate/internal/rules"
)

var (
	callers = []string{"call", "callv", "call_deferred"}
	// waitingAsserts are gdUnit4's assertions whose methods are coroutines.
	waitingAsserts = []string{"assert_signal", "assert_func"}
)

// checkAwaits looks at each call that stands as a statement, so that nothing keeps its result.
func (t *tests) checkAwaits(script *project.Script) {
	for _, caller := range allFunctionsOf(script) {
		t.checkCallsIn(caller)
	}
}

func (t *tests) checkCallsIn(caller function) {
	script, waits := caller.script, awaitsIn(caller.Body)
	gdscript.Walk(caller.Body, func(n gdscript.Node, above []gdscript.Node) bool {
		call, isCall := n.(*gdscript.Call)
		if _, isLambda := n.(*gdscript.Func); isLambda || !isCall {
			return !isLambda
		}
		if _, alone := above[len(above)-1].(*gdscript.Block); !alone {
			return true
		}
		waitsLater := slices.ContainsFunc(waits, func(wait gdscript.Node) bool { return wait.Range().Start >= call.End })
		if name := waitingAssert(call); name != "" && t.runnerOf(script) == byGdUnit4 {
			t.report(rules.UnawaitedTest, cutOffIf(!waitsLater), script, call, "Put await before it.",
				"%s is not awaited, so the test ends before it can fail", name)
		}
		for _, callee := range t.calleesOf(caller, call) {
			// One that ends the run itself is the suite's main function. One that is no test may be meant to run beside its caller.
			if t.checksLate(callee) && !t.quits(callee) && (!waitsLater || isTestName(callee.name)) {
				certain := !waitsLater && outlastsAFrame(callee) && t.endsAfter(caller, call)
				t.report(rules.UnawaitedTest, cutOffIf(certain), script, call, "Put await before the call.",
					"%s is not awaited, so the checks after its first await may never run", callee.label())
			}
		}
		return true
	})
}

func waitingAssert(call *gdscript.Call) string {
	last := gdscript.NameOf(call.Fun)
	for method, ok := call.Fun.(*gdscript.Selector); ok; method, ok = call.Fun.(*gdscript.Selector) {
		if call, ok = method.X.(*gdscript.Call); !ok {
			return ""
		}
	}
	if first := gdscript.NameOf(call.Fun); slices.Contains(waitingAsserts, first) && strings.HasPrefix(last, "is_") && last != "is_signal_exists" {
		return first + "()." + last + "()"
	}
	return ""
}

// calleesOf lists the functions that a call may start, also through a Callable or a name.
func (t *tests) calleesOf(caller function, call *gdscript.Call) []function {
	name := gdscript.NameOf(call.Fun)
	if !slices.Contains(callers, name) {
		return []function{t.named(caller.script, call.Fun)}
	}
	if method, ok := call.Fun.(*gdscript.Selector); ok {
		if found := t.valuesOf(caller, method.X); len(found) > 0 {
			return found
		}
	}
	if len(call.Args) == 0 {
		return nil
	}
	if found := t.valuesOf(caller, call.Args[0]); len(found) > 0 || !strings.Contains(caller.script.Source, "method_list") || len(awaitsIn(caller.Body)) > 0 {
		return found
	}
	// A runner that lists methods starts every test of the scripts that it runs.
	var found []function
	for _, script := range t.running {
		if t.runnerOf(script) == byHand && (script == caller.script || !t.isSuite(script)) {
			found = append(found, slices.DeleteFunc(functionsOf(script, script.Tree().Class), func(f function) bool { return !isTestName(f.name) })...)
		}
	}
	return found
}

// valuesOf lists the functions that flow into an expression, as into a loop variable from its list.
func (t *tests) valuesOf(within function, e gdscript.Expr) (found []function) {
	for _, source := range t.model().Sources(within.script, e) {
		if f := t.named(source.Script, source.Expr); f.Func != nil {
			found = append(found, f)
		}
	}
	return found
}

// checksLate reports whether a function of the testing side checks something after it has waited.
func (t *tests) checksLate(f function) (found bool) {
	if f.Func == nil || !t.testing[f.script] {
		return false
	}
	waits := awaitsIn(f.Body)
	if len(waits) == 0 {
		return false
	}
	gdscript.Inspect(f.Body, func(n gdscript.Node) bool {
		if call, ok := n.(*gdscript.Call); ok && call.End >= waits[0].Range().End {
			// What is awaited first runs at once, as far as its own first await.
			if callee := t.named(f.script, call.Fun); call.Start > waits[0].Range().Start && call.End == waits[0].Range().End {
				found = found || callee.Func != nil && len(awaitsIn(callee.Body)) > 0 && t.checks(f.script, call)
			} else {
				found = found || t.checks(f.script, call)
			}
		}
		return !found
	})
	return found
}

// outlastsAFrame is true of a function that always starts by waiting on a timer.
func outlastsAFrame(f function) bool {
	for _, statement := range f.Body.Stmts {
		if isAwait(statement) {
			return strings.Contains(f.script.Tree().Text(statement), "create_timer")
		} else if len(awaitsIn(statement)) > 0 {
			return false
		}
	}
	return false
}

// endsAfter reports whether the run certainly ends, with no wait, once the caller has made the call.
func (t *tests) endsAfter(caller function, call *gdscript.Call) bool {
	if t.runnerOf(caller.script) == byKit && strings.HasPrefix(caller.name, "test_") {
		return len(t.heirs[caller.script]) == 0 && !slices.ContainsFunc(functionsOf(caller.script, caller.script.Tree().Class), func(later function) bool {
			return later.Start > call.Start && strings.HasPrefix(later.name, "test_") && len(awaitsIn(later.Body)) > 0
		})
	}
	return slices.ContainsFunc(caller.Body.Stmts, func(statement gdscript.Node) bool {
		quit, ok := statement.(*gdscript.Call)
		return ok && quit.Start > call.Start && gdscript.NameOf(quit.Fun) == "quit"
	})
}
