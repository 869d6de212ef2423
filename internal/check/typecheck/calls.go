package typecheck

import (
	"fmt"
	"regexp"
	"strings"

	"gdgate/gates"
	"gdgate/internal/godot/errorlog"
	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/project"
	"gdgate/internal/rules"
)

var unknownMethod = regexp.MustCompile(`The method "(.+?)(?:\(\))?" is not present on the inferred type "(.+?)"`)

func isMissingAwait(message string) bool {
	return strings.Contains(message, `"await" keyword might be desired`)
}

// symbols is what the project defines, addons included.
type symbols struct {
	game               *project.Project
	functions, classes map[string]bool
}

func symbolsOf(game *project.Project) symbols {
	s := symbols{game: game, functions: map[string]bool{}, classes: map[string]bool{}}
	for _, script := range game.AllScripts() {
		for _, name := range script.Functions {
			s.functions[name] = true
		}
		for _, name := range script.InnerClasses {
			s.classes[name] = true
		}
		s.classes[script.ClassName], s.classes["res://"+script.Path] = true, true
	}
	for name, file := range game.Autoloads() {
		s.classes[name] = game.Scripts[file] != nil
	}
	s.classes["Planted"] = true
	return s
}

// mayMatter keeps a missing await, and a call on a class of the project to a method that the class lacks.
func (s symbols) mayMatter(report errorlog.Error) bool {
	if parts := unknownMethod.FindStringSubmatch(report.Message); parts != nil {
		owner, _, _ := strings.Cut(parts[2], "::")
		return s.classes[owner]
	}
	return isMissingAwait(report.Message)
}

// isDefined reports whether a call is to a method that some script defines, and that an heir may thus have.
func (s symbols) isDefined(report placed) bool {
	parts := unknownMethod.FindStringSubmatch(report.Message)
	return parts != nil && s.functions[parts[1]]
}

// judgeCalls passes over the calls that the engine's classes may answer.
func (s symbols) judgeCalls(errors []placed, checked func(string) bool, answered map[string]bool) (findings, warnings []gates.Finding) {
	for _, report := range errors {
		finding := placeBuiltIn(s.game, gates.Finding{Reason: gates.Typecheck, File: report.At.File, Line: report.At.Line})
		if !checked(finding.File) {
			continue
		}
		script := s.game.Scripts[strings.TrimPrefix(finding.File, "res://")]
		if parts := unknownMethod.FindStringSubmatch(report.Message); parts == nil {
			finding.Message = s.calledOn(script, finding.Line) + " is a coroutine called without await, so its caller goes on before it ends" + finding.Message
			finding.Hint = `Add await, or mark the call with @warning_ignore("missing_await").`
			finding.Kind, finding.Rule = rules.MissingAwait.ID, rules.MissingAwait.ID
			warnings = append(warnings, finding)
		} else if !s.asksFor(strings.TrimPrefix(finding.File, "res://"), parts[1]) && !answered[callKey(report)] {
			finding.Message = fmt.Sprintf("calls %s() on %s, but no class of the project has that method%s", parts[1], parts[2], finding.Message)
			finding.Hint = "If it was renamed, update this call."
			finding.Rule = rules.UnknownMethod.ID
			findings = append(findings, finding)
		}
	}
	return findings, warnings
}

// calledOn names the first function of the project that a line calls.
func (s symbols) calledOn(script *project.Script, line int) string {
	var first gdscript.Use
	if script != nil {
		tree := script.Tree()
		tree.EachUse(func(use gdscript.Use) {
			if use.Call != nil && s.functions[use.Name] && tree.Line(use.At) == line && (first.Call == nil || use.At < first.At) {
				first = use
			}
		})
	}
	if first.Call == nil {
		return "this"
	}
	return first.Name + "()"
}

// scriptsIn returns the script at a path, or those that are built into the scene there.
func (s symbols) scriptsIn(file string) []*project.Script {
	if script := s.game.Scripts[file]; script != nil {
		return []*project.Script{script}
	} else if resource := s.game.Resources[file]; resource != nil {
		return resource.Scripts
	}
	return nil
}

// asksFor reports whether a file tests for the method, with has_method or in, and so expects that it may be absent.
func (s symbols) asksFor(file, method string) (found bool) {
	for _, script := range s.scriptsIn(file) {
		gdscript.Inspect(script.Tree().Class, func(n gdscript.Node) bool {
			var asked gdscript.Expr
			if call, ok := n.(*gdscript.Call); ok && gdscript.NameOf(call.Fun) == "has_method" && len(call.Args) == 1 {
				asked = call.Args[0]
			} else if test, ok := n.(*gdscript.Binary); ok && test.Op.Is("in", "not in") {
				asked = test.X
			}
			if asked != nil {
				name, whole := s.game.StringValue(script, asked)
				found = found || whole && name == method
			}
			return !found
		})
	}
	return found
}
