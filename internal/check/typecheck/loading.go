package typecheck

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gdgate/gates"
	"gdgate/internal/godot/errorlog"
	"gdgate/internal/godot/project"
	"gdgate/internal/rules"
)

var placeInText = regexp.MustCompile(`^(res://.+?):(\d+) - `)

// judgeLoading sorts an engine run's errors into findings and warnings.
func judgeLoading(errors []placed, isReal func(gates.Finding) bool) (findings, warnings []gates.Finding) {
	var consequences []gates.Finding
	for _, report := range errors {
		finding := findingOf(report)
		switch {
		case errorlog.MeansLeak(report.Message):
		case isRepeated(report, errors):
		case finding.Reason == gates.EngineError && !report.DidNotRun:
			warnings = append(warnings, finding)
		case report.isConsequence():
			consequences = append(consequences, finding)
		default:
			findings = append(findings, finding)
		}
	}
	// With a real cause in sight, the errors that follow from it would only bury it.
	if !slices.ContainsFunc(findings, isReal) {
		findings = append(findings, slices.DeleteFunc(consequences, func(f gates.Finding) bool { return !isReal(f) })...)
	}
	return findings, warnings
}

var cannotOpen = regexp.MustCompile(`^Cannot open file '(.+)'\.$`)

// isRepeated reports whether an error only repeats, with no line, a parse error of the same load.
func isRepeated(report placed, errors []placed) bool {
	missing := cannotOpen.FindStringSubmatch(report.Message)
	if report.During == "" || missing == nil && !strings.HasPrefix(report.Message, "Error loading resource: '"+report.During) {
		return false
	}
	return slices.ContainsFunc(errors, func(other placed) bool {
		return other.During == report.During && placeInText.MatchString(other.Message) &&
			(missing == nil || strings.Contains(other.Message, missing[1]))
	})
}

// withoutPlay drops the plain errors of a main scene that was started only for the autoloads. A smoke run judges those,
// and here they may come of the type-check's own command line.
func withoutPlay(errors []placed) []placed {
	return slices.DeleteFunc(errors, func(e placed) bool {
		return e.During == "" && findingOf(e).Reason == gates.EngineError && !e.DidNotRun && !errorlog.MeansNodeNotFound(e.Message)
	})
}

func findingOf(report placed) gates.Finding {
	finding := gates.Finding{Reason: gates.Typecheck, Message: report.Message, File: report.At.File, Line: report.At.Line}
	compiling := errorlog.MeansCompileError(report.Message)
	switch parts := placeInText.FindStringSubmatch(report.Message); {
	case report.Kind == errorlog.ScriptError && !compiling:
		finding.Reason, finding.Hint = gates.ScriptError, "This ran during the type-check, as part of an autoload or a static initialiser."
	case report.Kind == errorlog.ScriptError:
	case report.Kind == errorlog.ShaderError:
		if finding.File == "" && !strings.Contains(project.Ext(report.During), "shader") {
			finding.Line = 0 // it counts from the start of a shader that the file only holds or uses
		}
	case parts != nil:
		finding.File, finding.Message = parts[1], report.Message[len(parts[0]):]
		finding.Line, _ = strconv.Atoi(parts[2])
	case report.During == "" || report.At.File != "" || !errorlog.MeansFileDidNotLoad(report.Message) && !report.LoadedAsNull && !report.DidNotRun:
		// Code of the project's own that is running, and may well cope with a file that is not there.
		finding.Reason = gates.EngineError
	}
	finding.File = cmp.Or(finding.File, report.During)
	if finding.Reason == gates.Typecheck {
		finding.Rule = ruleOf(report).ID
	}
	return finding
}

func ruleOf(report placed) *rules.Rule {
	switch {
	case report.Kind == errorlog.ShaderError:
		return rules.ShaderError
	case report.Kind == errorlog.ScriptError, project.Ext(report.During) == ".gd":
		return rules.CompileError
	}
	return rules.LoadError
}

// placeBuiltIn turns "res://a.tscn::1", the name of a script inside a scene, into a line of the scene.
func placeBuiltIn(game *project.Project, finding gates.Finding) gates.Finding {
	file, _, builtIn := strings.Cut(finding.File, "::")
	if !builtIn {
		return finding
	}
	finding.File = file
	if resource := game.Resources[game.Resolve("", file)]; resource != nil && len(resource.Scripts) == 1 {
		finding.Line += resource.Scripts[0].LinesAbove
	} else {
		finding.Message, finding.Line = finding.Message+" (line "+strconv.Itoa(finding.Line)+" of a built-in script or shader)", 0
	}
	return finding
}

// Distinct keeps one finding for each place and reason: the engine words one mistake in several ways.
func Distinct(findings []gates.Finding) []gates.Finding {
	seen := map[gates.Identity]bool{}
	return slices.DeleteFunc(findings, func(finding gates.Finding) bool {
		key := gates.Finding{Reason: finding.Reason, File: finding.File, Line: finding.Line}
		if finding.Line == 0 {
			key.Message = finding.Message
		}
		known := seen[key.Identity()]
		seen[key.Identity()] = true
		return known
	})
}
