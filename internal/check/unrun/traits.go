package unrun

import (
	"regexp"

	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/project"
)

// function is a function of the project, or a lambda.
type function struct {
	*gdscript.Func
	name   string
	script *project.Script
}

func (f function) label() string {
	if f.name == "" {
		return "the lambda"
	}
	return f.name + "()"
}

func functionsOf(script *project.Script, class *gdscript.Class) (functions []function) {
	for _, member := range class.Members {
		if body, ok := member.Value.(*gdscript.Func); ok && member.Kind == gdscript.Function && body.Body != nil {
			functions = append(functions, function{body, member.Name, script})
		}
	}
	return functions
}

// allFunctionsOf has those of the inner classes too.
func allFunctionsOf(script *project.Script) []function {
	all := functionsOf(script, script.Tree().Class)
	for _, inner := range script.Tree().Class.Inner {
		all = append(all, functionsOf(script, inner)...)
	}
	return all
}

// named finds the function that an expression stands for. Its Func is nil if there is none.
func (t *tests) named(script *project.Script, e gdscript.Expr) function {
	e = script.Tree().Origin(e)
	if lambda, ok := e.(*gdscript.Func); ok {
		return function{lambda, "", script}
	}
	if call, ok := e.(*gdscript.Call); ok && gdscript.NameOf(call.Fun) == "bind" {
		if method, ok := call.Fun.(*gdscript.Selector); ok {
			e = method.X
		}
	}
	decl, declarer := t.model().DeclOf(script, e)
	if text, ok := e.(*gdscript.String); ok {
		decl, declarer = script.Tree().ClassAt(text.Start).Member(text.Value), script
	}
	if decl != nil && decl.Kind == gdscript.Function {
		if body, ok := decl.Value.(*gdscript.Func); ok && body.Body != nil {
			return function{body, decl.Name, declarer}
		}
	}
	return function{}
}

// trait is a question about what a function does, itself or through those that it calls.
type trait struct {
	of   *gdscript.Func
	kind string
}

// does is true if a call under the node is direct, or goes to a function of the testing side that does it.
func (t *tests) does(kind string, direct func(*project.Script, *gdscript.Call) bool, script *project.Script, under gdscript.Node) (found bool) {
	gdscript.Inspect(under, func(n gdscript.Node) bool {
		call, ok := n.(*gdscript.Call)
		if !ok || found {
			return !found
		}
		callee := t.named(script, call.Fun)
		if found = direct(script, call) && (callee.Func == nil || t.isTesting(callee.script)); found || callee.Func == nil || !t.isTesting(callee.script) {
			return !found
		}
		key := trait{callee.Func, kind}
		if _, known := t.traits[key]; !known {
			t.traits[key] = false // it may call itself
			t.traits[key] = t.does(kind, direct, callee.script, callee.Body)
		}
		found = t.traits[key]
		return !found
	})
	return found
}

func (t *tests) isTesting(script *project.Script) bool {
	return t.testing[script] || project.InTestAddon(script.Path)
}

var (
	checkName  = regexp.MustCompile(`^_*(?:assert|check|expect|require|fail|rejects|ok|eq)(?:_|$|[A-Z])`)
	resultText = regexp.MustCompile(`\bFAIL|\bPASS|^\s*(?:not )?ok `)
)

func isCheck(script *project.Script, call *gdscript.Call) bool {
	switch name := gdscript.NameOf(call.Fun); name {
	case "quit":
		return len(call.Args) > 0 && script.Tree().Value(call.Args[0]) != int64(0)
	case "print", "printerr", "print_rich", "push_error", "prints":
		return hasText(call, resultText)
	default:
		return checkName.MatchString(name)
	}
}

func hasText(under gdscript.Node, pattern *regexp.Regexp) (found bool) {
	gdscript.Inspect(under, func(n gdscript.Node) bool {
		text, ok := n.(*gdscript.String)
		found = found || ok && pattern.MatchString(text.Value)
		return !found
	})
	return found
}

func (t *tests) checks(script *project.Script, under gdscript.Node) bool {
	return t.does("check", isCheck, script, under)
}

func (t *tests) quits(f function) bool {
	return t.does("quit", func(_ *project.Script, call *gdscript.Call) bool { return gdscript.NameOf(call.Fun) == "quit" }, f.script, f.Body)
}

// awaitsIn lists the waits under a node, but not those of the lambdas in it.
func awaitsIn(under gdscript.Node) (waits []gdscript.Node) {
	gdscript.Inspect(under, func(n gdscript.Node) bool {
		if isAwait(n) {
			waits = append(waits, n)
		}
		_, isLambda := n.(*gdscript.Func)
		return !isLambda
	})
	return waits
}

func isAwait(n gdscript.Node) bool {
	if call, ok := n.(*gdscript.Call); ok {
		return gdscript.NameOf(call.Fun) == "yield"
	}
	unary, ok := n.(*gdscript.Unary)
	return ok && unary.Op.Is("await")
}
