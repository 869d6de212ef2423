package rules

import (
	"slices"

	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/project"
)

// truth is what a condition gives.
type truth int8

const (
	isFalse truth = iota - 1
	isUnknown
	isTrue
)

func truthOf(holds bool) truth {
	if holds {
		return isTrue
	}
	return isFalse
}

// trace visits the expressions that are certain to run once a function of an object is called, also in the object's other functions.
// It skips whatever hangs on a condition of which nothing is known.
type trace struct {
	// lineage is the object's script and its bases.
	lineage  []*project.Script
	inEditor bool
	// assume judges a condition that has no and, or or not.
	assume func(script *project.Script, cond gdscript.Expr) truth
	// visit returns false to end the trace, as an error ends a function.
	visit func(script *project.Script, node gdscript.Node) bool

	entered []*gdscript.Func
	isOver  bool
}

// maxTracedFunctions bounds one trace.
const maxTracedFunctions = 50

// memberIn finds the nearest declaration of a name.
func memberIn(lineage []*project.Script, name string) (*gdscript.Decl, *project.Script) {
	for _, script := range lineage {
		if decl := script.Tree().Class.Member(name); decl != nil {
			return decl, script
		}
	}
	return nil, nil
}

// ownName is the name in name or self.name, unless that is a local. For anything else it is "".
func ownName(e gdscript.Expr) string {
	switch e := gdscript.Unparen(e).(type) {
	case *gdscript.Ident:
		if e.Decl == nil || !e.Decl.Local {
			return e.Name
		}
	case *gdscript.Selector:
		if object, ok := e.X.(*gdscript.Ident); ok && object.Name == "self" {
			return e.Name
		}
	}
	return ""
}

// call traces the object's function of that name, if it has one.
func (t *trace) call(name string) {
	if decl, script := memberIn(t.lineage, name); decl != nil && decl.Kind == gdscript.Function {
		t.function(script, decl.Value.(*gdscript.Func))
	}
}

func (t *trace) function(script *project.Script, function *gdscript.Func) {
	if function.Body != nil && len(t.entered) < maxTracedFunctions && !slices.Contains(t.entered, function) {
		t.entered = append(t.entered, function)
		t.statement(script, function.Body)
	}
}

// statement reports whether what follows it is certain to run.
func (t *trace) statement(script *project.Script, node gdscript.Node) (goesOn bool) {
	switch node := node.(type) {
	case *gdscript.Block:
		return !slices.ContainsFunc(node.Stmts, func(inner gdscript.Node) bool { return !t.statement(script, inner) })
	case *gdscript.If:
		return t.branches(script, node.Branches)
	case *gdscript.For:
		t.expression(script, node.In)
	case *gdscript.While:
		t.expression(script, node.Cond)
	case *gdscript.Match:
		t.expression(script, node.Subject)
	default:
		t.expression(script, node)
	}
	return !t.isOver && !mayLeave(node)
}

func (t *trace) branches(script *project.Script, branches []*gdscript.Branch) (goesOn bool) {
	for i, branch := range branches {
		holds := isTrue
		if branch.Cond != nil {
			t.expression(script, branch.Cond)
			holds = t.judge(script, branch.Cond)
		}
		switch {
		case t.isOver:
			return false
		case holds == isTrue:
			return t.statement(script, branch.Body)
		case holds == isUnknown:
			return !slices.ContainsFunc(branches[i:], func(rest *gdscript.Branch) bool { return mayLeave(rest) })
		}
	}
	return true
}

// mayLeave reports whether a function may return or wait within a node.
func mayLeave(within gdscript.Node) (found bool) {
	gdscript.Inspect(within, func(node gdscript.Node) bool {
		_, returns := node.(*gdscript.Return)
		_, isLambda := node.(*gdscript.Func)
		found = found || returns || isWait(node)
		return !found && !isLambda
	})
	return found
}

func isWait(node gdscript.Node) bool {
	switch node := node.(type) {
	case *gdscript.Unary:
		return node.Op.Is("await")
	case *gdscript.Call:
		return gdscript.NameOf(node.Fun) == "yield"
	}
	return false
}

func (t *trace) expression(script *project.Script, e gdscript.Node) {
	gdscript.Inspect(e, func(node gdscript.Node) bool {
		if t.isOver || !t.visit(script, node) {
			t.isOver = true
			return false
		}
		switch node := node.(type) {
		case *gdscript.Func:
			return false
		case *gdscript.Call:
			t.call(ownName(node.Fun))
		case *gdscript.Ternary:
			t.either(script, node.Cond, node.Then, node.Else)
			return false
		case *gdscript.Binary:
			if node.Op.Is("and", "&&") {
				t.either(script, node.X, node.Y, nil)
				return false
			}
			if node.Op.Is("or", "||") {
				t.either(script, node.X, nil, node.Y)
				return false
			}
		}
		return true
	})
}

// either traces a condition, and then the one of two expressions that it is known to choose. One of them may be nil.
func (t *trace) either(script *project.Script, cond, ifTrue, ifFalse gdscript.Expr) {
	t.expression(script, cond)
	if chosen := map[truth]gdscript.Expr{isTrue: ifTrue, isFalse: ifFalse}[t.judge(script, cond)]; chosen != nil {
		t.expression(script, chosen)
	}
}

func (t *trace) judge(script *project.Script, cond gdscript.Expr) truth {
	cond = gdscript.Unparen(cond)
	switch cond := cond.(type) {
	case *gdscript.Unary:
		if cond.Op.Is("not", "!") {
			return -t.judge(script, cond.X)
		}
	case *gdscript.Binary:
		if cond.Op.Is("and", "&&") {
			return min(t.judge(script, cond.X), t.judge(script, cond.Y))
		}
		if cond.Op.Is("or", "||") {
			return max(t.judge(script, cond.X), t.judge(script, cond.Y))
		}
	}
	if calledName(cond) == "is_editor_hint" || gdscript.NameOf(cond) == "editor_hint" {
		return truthOf(t.inEditor)
	}
	return t.assume(script, cond)
}

// calledName is the name of the function or method that an expression calls, or "".
func calledName(e gdscript.Expr) string {
	if call, ok := gdscript.Unparen(e).(*gdscript.Call); ok {
		return gdscript.NameOf(call.Fun)
	}
	return ""
}

// guardedBy is the x of is_instance_valid(x), or nil.
func guardedBy(e gdscript.Expr) gdscript.Expr {
	if call, ok := e.(*gdscript.Call); ok && calledName(call) == "is_instance_valid" && len(call.Args) == 1 {
		return gdscript.Unparen(call.Args[0])
	}
	return nil
}

// nullTest reads a condition as a test of one value, and says what it gives if that value is not null.
func nullTest(cond gdscript.Expr) (tested gdscript.Expr, ifSet truth) {
	if object := guardedBy(cond); object != nil {
		return object, isTrue
	}
	if compared, ok := cond.(*gdscript.Binary); ok && compared.Op.Is("==", "!=") && gdscript.NameOf(compared.Y) == "null" {
		return gdscript.Unparen(compared.X), truthOf(compared.Op.Is("!="))
	}
	return cond, isTrue
}

func isTool(script *project.Script) bool {
	return gdscript.Annotated(script.Tree().Class.Annotations, "tool")
}
