package unrun

import (
	"slices"
	"strings"

	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/project"
	"gdgate/internal/rules"
)

// checkInnerSuites finds the tests of inner classes that are built on a framework which does not run them.
// GUT runs only the outermost classes whose names start with Test, and gdUnit4 runs none.
func (t *tests) checkInnerSuites(script *project.Script, outer *gdscript.Class, u uses) {
	for _, inner := range outer.Inner {
		t.checkInnerSuites(script, inner, u)
		class := project.Type{Script: script, Class: inner}
		by := t.runnerOfClass(class)
		runs := by == byGUT && outer.Outer == nil && strings.HasPrefix(inner.Name, "Test")
		if by != byGUT && by != byGdUnit4 || runs || t.isExtended(class) {
			continue
		}
		hint := "Move it out of the class."
		if by == byGUT {
			hint = "GUT runs a class at the top of the file whose name starts with Test. Rename the class, or move it there."
		}
		for _, f := range functionsOf(script, inner) {
			if strings.HasPrefix(f.name, "test_") && !u.anywhere[f.name] && t.checks(script, f.Body) {
				t.report(rules.UncalledTest, neverRuns, script, f.Func, hint,
					"%s() has checks, but it is in the inner class %s, which %s does not run", f.name, inner.Name, by)
			}
		}
	}
}

func (t *tests) runnerOfClass(class project.Type) runner {
	for _, ancestor := range t.game.Ancestry(class) {
		if ancestor.Class.Outer == nil {
			return t.runnerOf(ancestor.Script)
		}
	}
	return byHand
}

// isExtended reports whether another class of the tests inherits the class, and so may run its tests.
func (t *tests) isExtended(base project.Type) bool {
	var extends func(script *project.Script, class *gdscript.Class) bool
	extends = func(script *project.Script, class *gdscript.Class) bool {
		inherits := class != base.Class && slices.Contains(t.game.Ancestry(project.Type{Script: script, Class: class}), base)
		return inherits || slices.ContainsFunc(class.Inner, func(inner *gdscript.Class) bool { return extends(script, inner) })
	}
	return slices.ContainsFunc(t.scripts, func(script *project.Script) bool { return extends(script, script.Tree().Class) })
}
