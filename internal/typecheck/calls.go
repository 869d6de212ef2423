package typecheck

import (
	"fmt"
	"regexp"
	"strings"

	"gdgate/gates"
	"gdgate/internal/gdscript"
	"gdgate/internal/output"
	"gdgate/internal/project"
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

// matters keeps a missing await, and a call on a class of the project to a method that no script defines.
func (s symbols) matters(report output.Error) bool {
	if parts := unknownMethod.FindStringSubmatch(report.Message); parts != nil {
		owner, _, _ := strings.Cut(parts[2], "::")
		return s.classes[owner] && !s.functions[parts[1]]
	}
	return isMissingAwait(report.Message)
}

func (s symbols) judgeCalls(errors []placed, checked func(string) bool) (findings, warnings []gates.Finding) {
	for _, report := range errors {
		finding := placeBuiltIn(s.game, gates.Finding{Reason: gates.Typecheck, File: report.At.File, Line: report.At.Line})
		if !checked(finding.File) {
			continue
		}
		script := s.game.Scripts[strings.TrimPrefix(finding.File, "res://")]
		if parts := unknownMethod.FindStringSubmatch(report.Message); parts == nil {
			finding.Message = s.calledOn(script, finding.Line) + " is a coroutine called without await, so its caller goes on before it ends" + finding.Message
			finding.Hint = `Add await, or mark the call with @warning_ignore("missing_await").`
			warnings = append(warnings, finding)
		} else if !asksFor(script, parts[1]) {
			finding.Message = fmt.Sprintf("calls %s() on %s, but no class of the project has that method%s", parts[1], parts[2], finding.Message)
			finding.Hint = "If it was renamed, update this call."
			findings = append(findings, finding)
		}
	}
	return findings, warnings
}

// calledOn names the first function of the project that a line calls.
func (s symbols) calledOn(script *project.Script, line int) string {
	if script != nil {
		code := script.Code()
		for i, token := range code {
			if token.Line == line && s.functions[token.Text] && gdscript.At(code, i+1).Is("(") && !gdscript.At(code, i-1).Is("func") {
				return token.Text + "()"
			}
		}
	}
	return "this"
}

// asksFor reports whether a script tests has_method for the name, and so expects that it may be absent.
func asksFor(script *project.Script, method string) bool {
	if script == nil {
		return false
	}
	code := script.Code()
	for i, token := range code {
		if token.Is("has_method") && gdscript.At(code, i+2).Value() == method {
			return true
		}
	}
	return false
}
