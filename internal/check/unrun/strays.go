package unrun

import (
	"regexp"
	"slices"

	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/project"
)

// namedAsTest is stricter than testLike, since a game has its own ground_check.gd and smoke_puff.gd.
var namedAsTest = regexp.MustCompile(`(?i:^test_|_(?:tests?|spec)$)|^Test[A-Z]|[a-z]Tests?$`)

// isStray reports whether a script outside the test folders is a test that lies beside the code which it tests.
// A level called test_level is none, and nor is what the game itself loads.
func (t *tests) isStray(script *project.Script) bool {
	if project.InAddons(script.Path) || script.Tree().Err != nil {
		return false
	}
	if !endsLikeATest(script) && !hasTestFunction(script) {
		return false
	}
	scene := t.sceneWith(script)
	if !namedAsTest.MatchString(stemOf(script.Path)) && !namedAsTest.MatchString(stemOf(scene)) {
		return false
	}
	return !t.isNamedByGame(script, scene)
}

func hasTestFunction(script *project.Script) bool {
	return slices.ContainsFunc(allFunctionsOf(script), func(f function) bool {
		return isTestName(f.name) && hasCall(f.Body, func(call *gdscript.Call) bool { return isCheck(script, call) })
	})
}

// endsLikeATest is true of a script that quits, and that prints a result or sets an exit code.
func endsLikeATest(script *project.Script) bool {
	class := script.Tree().Class
	quits := hasCall(class, func(call *gdscript.Call) bool { return gdscript.NameOf(call.Fun) == "quit" })
	return quits && hasCall(class, func(call *gdscript.Call) bool {
		return isCheck(script, call) && !checkName.MatchString(gdscript.NameOf(call.Fun))
	})
}

func hasCall(under gdscript.Node, wanted func(*gdscript.Call) bool) (found bool) {
	gdscript.Inspect(under, func(n gdscript.Node) bool {
		call, ok := n.(*gdscript.Call)
		found = found || ok && wanted(call)
		return !found
	})
	return found
}

// isNamedByGame reports whether the settings, or a file that is not named as a test, name the script or its scene.
func (t *tests) isNamedByGame(script *project.Script, scene string) bool {
	names := func(from, reference string) bool {
		file := t.game.Resolve(from, reference)
		return file != "" && (file == script.Path || file == scene)
	}
	for _, file := range t.game.Autoloads() {
		if names("", file) {
			return true
		}
	}
	for name, resource := range t.game.Resources {
		namesIt := func(r project.Reference) bool { return names(name, r.To) }
		if !mayRunTests.MatchString(name) && slices.ContainsFunc(resource.References, namesIt) {
			return true
		}
	}
	return names("", t.game.MainScene()) || slices.ContainsFunc(t.game.AllScripts(), func(other *project.Script) (found bool) {
		if other == script || mayRunTests.MatchString(other.Path) {
			return false
		}
		gdscript.Inspect(other.Tree().Class, func(n gdscript.Node) bool {
			switch n := n.(type) {
			case *gdscript.Ident:
				found = found || n.Name == script.ClassName
			case *gdscript.String:
				found = found || names(other.Path, n.Value)
			}
			return !found
		})
		return found
	})
}
