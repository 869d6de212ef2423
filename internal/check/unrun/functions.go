package unrun

import (
	"regexp"
	"slices"
	"strings"

	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/project"
	"gdgate/internal/godot/scene"
	"gdgate/internal/rules"
)

// calledForUs is what the engine and the frameworks call by themselves.
var calledForUs = regexp.MustCompile(`^_?(?:before|after|set_?up|tear_?down|should_skip)|` +
	`^_(?:init|initialize|finalize|ready|enter_tree|exit_tree|process|physics_process|idle|iteration|notification|draw|input|unhandled_\w+|static_init|run)$`)

func isTestName(name string) bool { return strings.HasPrefix(strings.TrimPrefix(name, "_"), "test_") }

func needsNothing(f function) bool {
	return !slices.ContainsFunc(f.Params, func(param *gdscript.Decl) bool { return param.Value == nil })
}

// uses is how the running scripts call functions.
type uses struct {
	// bare has the names that each script uses on its own; anywhere has those used on an object, or written in a string.
	bare     map[*project.Script]map[string]bool
	anywhere map[string]bool
	// starts is the texts with which a runner may pick functions, or build their names. With picksAny, no name can be ruled out.
	starts   []string
	picksAny bool
}

var nameStart = regexp.MustCompile(`^(_?[a-z][a-z_]*)(?:%|\{|$)`)

func (t *tests) readUses() uses {
	u := uses{bare: map[*project.Script]map[string]bool{}, anywhere: map[string]bool{}}
	for _, script := range t.running {
		u.bare[script] = map[string]bool{}
		starts, lists := len(u.starts), strings.Contains(script.Source, "method_list")
		gdscript.Walk(script.Tree().Class, func(n gdscript.Node, above []gdscript.Node) bool {
			switch n := n.(type) {
			case *gdscript.Ident:
				u.bare[script][n.Name] = true
			case *gdscript.Selector:
				u.anywhere[n.Name] = true
			case *gdscript.String:
				u.anywhere[n.Value] = true
				parent, _ := above[len(above)-1].(*gdscript.Binary)
				if parts := nameStart.FindStringSubmatch(n.Value); parts != nil && (lists && strings.Contains(parts[1], "test") || parent != nil && parent.X == n && strings.HasSuffix(parts[1], "_")) {
					u.starts = append(u.starts, parts[1])
				}
			}
			return true
		})
		u.picksAny = u.picksAny || lists && len(u.starts) == starts
	}
	for name, resource := range t.game.Resources {
		if t.reached[name] {
			u.readConnections(resource.File)
		}
	}
	return u
}

func (u uses) readConnections(file *scene.File) {
	for connection := range file.Tagged("connection") {
		u.anywhere[connection.Attrs.Get("method").Text] = true
	}
}

func (t *tests) isCalled(f function, u uses) bool {
	related := slices.Concat(t.game.Lineage(f.script), t.heirs[f.script])
	return u.anywhere[f.name] || calledForUs.MatchString(f.name) || slices.ContainsFunc(related, func(script *project.Script) bool {
		// A base of the framework's own calls what it declares.
		return u.bare[script][f.name] || u.bare[script] == nil && script.Tree().Class.Member(f.name) != nil && script != f.script
	})
}

func (u uses) mayPick(name string) bool {
	return u.picksAny || slices.ContainsFunc(u.starts, func(start string) bool { return strings.HasPrefix(name, start) })
}

// checkFunctions leaves the tests in inner classes of GUT and gdUnit4 to checkInnerSuites.
func (t *tests) checkFunctions(script *project.Script, u uses) {
	class, by := script.Tree().Class, t.runnerOf(script)
	for _, f := range functionsOf(script, class) {
		picked := by == byGdUnit4 && strings.HasPrefix(f.name, "test") || by != byHand && strings.HasPrefix(f.name, "test_") || u.mayPick(f.name)
		if picked || !t.isForgotten(f, u) {
			continue
		}
		hint := "Call it, or delete it."
		if by != byHand {
			hint = "Start its name with test_, which " + string(by) + " runs, or delete it."
		}
		t.report(rules.UncalledTest, neverRuns, script, f.Func, hint, "%s() has checks, but nothing calls it", f.name)
	}
	for _, inner := range class.Inner {
		for _, f := range functionsOf(script, inner) {
			switch {
			case by == byGUT && strings.HasPrefix(inner.Name, "Test") && !strings.HasPrefix(f.name, "test_") && t.isForgotten(f, u):
				t.report(rules.UncalledTest, neverRuns, script, f.Func, "Start its name with test_, which GUT runs, or delete it.",
					"%s() has checks, but nothing calls it", f.name)
			case by != byGUT && by != byGdUnit4 && isTestName(f.name) && (!u.bare[script][inner.Name] || !u.mayPick(f.name)) && !u.picksAny && t.isForgotten(f, u):
				t.report(rules.UncalledTest, neverRuns, script, f.Func, "Move it out of the class, or call it.",
					"%s() has checks, but it is in the inner class %s, and nothing calls it", f.name, inner.Name)
			}
		}
	}
}

// isForgotten passes over a helper that is not in use, such as an assertion in a base class.
func (t *tests) isForgotten(f function, u uses) bool {
	isTest := isTestName(f.name) || needsNothing(f) && f.Result == nil || needsNothing(f) && gdscript.NameOf(f.Result) == "void"
	return isTest && (isTestName(f.name) || len(t.heirs[f.script]) == 0 && !checkName.MatchString(f.name)) && !t.isCalled(f, u) && t.checks(f.script, f.Body)
}
