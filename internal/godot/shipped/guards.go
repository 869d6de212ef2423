package shipped

import (
	"slices"

	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/project"
)

// skippedIn lists the code that stands behind a test which the build fails.
func (b Build) skippedIn(game *project.Project, script *project.Script) (spans []gdscript.Span) {
	gdscript.Inspect(script.Tree().Class, func(n gdscript.Node) bool {
		for _, part := range (condition{game: game, build: b, script: script}).skippedParts(n) {
			spans = append(spans, part.Range())
		}
		return true
	})
	return spans
}

// condition judges the tests in one script.
type condition struct {
	game   *project.Project
	build  Build
	script *project.Script
	// depth counts the declarations that have been followed, which may refer to each other.
	depth int
}

const deepestCondition = 4

func (c condition) skippedParts(n gdscript.Node) []gdscript.Node {
	switch n := n.(type) {
	case *gdscript.Block:
		if at := slices.IndexFunc(n.Stmts, c.leaves); at >= 0 {
			return n.Stmts[at+1:]
		}
	case *gdscript.If:
		return skippedChoices(n.Branches, c.takes, func(branch *gdscript.Branch) gdscript.Node { return branch.Body })
	case *gdscript.Match:
		if c.isCallOf(n.Subject, "OS", "get_name") {
			return skippedChoices(n.Arms, c.matchesSystem, func(arm *gdscript.Arm) gdscript.Node { return arm.Body })
		}
	case *gdscript.Ternary:
		return map[truth][]gdscript.Node{yes: {n.Else}, no: {n.Then}}[c.of(n.Cond)]
	case *gdscript.Binary:
		isCutShort := n.Op.Is("and", "&&") && c.of(n.X) == no || n.Op.Is("or", "||") && c.of(n.X) == yes
		if isCutShort {
			return []gdscript.Node{n.Y}
		}
	}
	return nil
}

// skippedChoices lists the bodies that are not taken, and all choices after one that must be.
func skippedChoices[T gdscript.Node](choices []T, takes func(T) truth, bodyOf func(T) gdscript.Node) (skipped []gdscript.Node) {
	taken := false
	for _, choice := range choices {
		holds := takes(choice)
		if taken {
			skipped = append(skipped, choice)
		} else if holds == no {
			skipped = append(skipped, bodyOf(choice))
		}
		taken = taken || holds == yes
	}
	return skipped
}

func (c condition) takes(branch *gdscript.Branch) truth {
	if branch.Cond == nil {
		return yes
	}
	return c.of(branch.Cond)
}

func (c condition) matchesSystem(arm *gdscript.Arm) truth {
	matches := no
	for _, pattern := range arm.Patterns {
		matches = either(matches, c.isSystem(pattern))
	}
	if matches == yes && arm.Guard != nil {
		return unknown
	}
	return matches
}

// leaves reports whether the build never comes past a statement.
func (c condition) leaves(statement gdscript.Node) bool {
	switch statement := statement.(type) {
	case *gdscript.Return:
		return true
	case *gdscript.Keyword:
		return statement.Word == "break" || statement.Word == "continue"
	case *gdscript.If:
		for _, branch := range statement.Branches {
			taken := c.takes(branch)
			if taken != no && !slices.ContainsFunc(branch.Body.Stmts, c.leaves) {
				return false
			}
			if taken == yes {
				return true
			}
		}
	}
	return false
}

func (c condition) of(e gdscript.Expr) truth {
	switch e := gdscript.Unparen(e).(type) {
	case *gdscript.Unary:
		if e.Op.Is("not", "!") {
			return c.of(e.X).not()
		}
	case *gdscript.Binary:
		return c.ofBinary(e)
	case *gdscript.Call:
		return c.ofCall(e)
	case *gdscript.Selector:
		if e.Name == "editor_hint" && c.script.Tree().IsGlobal(e.X, "Engine") {
			return no
		}
		return c.ofName(e)
	case *gdscript.Ident:
		if e.Name == "true" || e.Name == "false" {
			return truthOf(e.Name == "true")
		}
		return c.ofName(e)
	}
	return unknown
}

func (c condition) ofBinary(e *gdscript.Binary) truth {
	switch {
	case e.Op.Is("or", "||"):
		return either(c.of(e.X), c.of(e.Y))
	case e.Op.Is("and", "&&"):
		return either(c.of(e.X).not(), c.of(e.Y).not()).not()
	case e.Op.Is("==", "in"):
		return c.ofComparison(e)
	case e.Op.Is("!=", "not in"):
		return c.ofComparison(e).not()
	}
	return unknown
}

func (c condition) ofComparison(e *gdscript.Binary) truth {
	if c.isCallOf(e.X, "OS", "get_name") {
		list, isList := e.Y.(*gdscript.Array)
		if !isList {
			return c.isSystem(e.Y)
		}
		return c.matchesSystem(&gdscript.Arm{Patterns: list.Elements})
	}
	left, right := c.of(e.X), c.of(e.Y)
	if left == unknown || right == unknown {
		return unknown
	}
	return truthOf(left == right)
}

func (c condition) isSystem(name gdscript.Expr) truth {
	if text, whole := c.game.StringValue(c.script, name); whole {
		return c.build.isSystem(text)
	}
	return unknown
}

func (c condition) isCallOf(e gdscript.Expr, singleton, method string) bool {
	call, isCall := gdscript.Unparen(e).(*gdscript.Call)
	if !isCall {
		return false
	}
	selector, isMethod := call.Fun.(*gdscript.Selector)
	return isMethod && selector.Name == method && c.script.Tree().IsGlobal(selector.X, singleton)
}

func (c condition) ofCall(call *gdscript.Call) truth {
	var argument string
	var whole bool
	if len(call.Args) == 1 {
		argument, whole = c.game.StringValue(c.script, call.Args[0])
	}
	switch {
	case c.isCallOf(call, "Engine", "is_editor_hint"):
		return no
	case c.isCallOf(call, "OS", "is_debug_build"):
		return c.build.has("debug")
	case whole && c.isCallOf(call, "OS", "has_feature"):
		return c.build.has(argument)
	case whole && c.isCallOf(call, "Engine", "has_singleton") && argument == "EditorInterface":
		return no
	}
	// A function that only returns a test stands for that test.
	decl, owner := c.game.DeclOf(c.script, call.Fun)
	if decl == nil || decl.Kind != gdscript.Function {
		return unknown
	}
	if body := decl.Value.(*gdscript.Func).Body; body != nil && len(body.Stmts) == 1 {
		if result, returns := body.Stmts[0].(*gdscript.Return); returns {
			return c.ofDeclared(owner, result.Value)
		}
	}
	return unknown
}

func (c condition) ofName(name gdscript.Expr) truth {
	decl, owner := c.game.DeclOf(c.script, name)
	switch {
	case decl == nil:
		return unknown
	case decl.Kind == gdscript.Constant:
		return c.follow(owner, decl.Value)
	case decl.Kind == gdscript.Variable && c.game.KeepsItsValue(decl):
		return c.ofDeclared(owner, decl.Value)
	}
	return unknown
}

// ofDeclared does not trust a plain true or false, which a scene may set anew and a subclass may override.
func (c condition) ofDeclared(owner *project.Script, value gdscript.Expr) truth {
	if value == nil || owner.Tree().Value(value) != nil {
		return unknown
	}
	return c.follow(owner, value)
}

func (c condition) follow(owner *project.Script, value gdscript.Expr) truth {
	if c.depth == deepestCondition {
		return unknown
	}
	c.script = owner
	c.depth++
	return c.of(value)
}
