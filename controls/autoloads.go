package controls

import (
	"regexp"
	"slices"
	"strings"

	"gdgate/gates"
	"gdgate/internal/executor"
	"gdgate/internal/godot/project"
	"gdgate/internal/plan"
	"gdgate/internal/report"
)

// plantedLine matches each result that a control prints itself.
var plantedLine = regexp.MustCompile(`\b(?:ALPHAMETIC|COVERAGE|UNWOUND|EXIT|SCREENSHOT) TEST: |ok   the (?:first|second) check`)

// backgroundOf is what autoloads and launcher scripts printed around the controls.
func backgroundOf(attempts []attempt) executor.Lines {
	all := executor.Lines{}
	for _, tried := range attempts {
		for line, times := range tried.result.Background {
			all[line] = max(all[line], times)
		}
	}
	return all
}

var onNull = regexp.MustCompile(`\b(?:Nil|null)\b`)

// missesAScene reports whether an autoload may have failed only because a script has no current scene.
// That is not given at first, since other autoloads take its absence as a sign to do nothing.
func missesAScene(p *plan.Plan, proving report.Proving) bool {
	failed := slices.ContainsFunc(slices.Concat(proving.ProjectFaults, proving.Checked.Findings), func(f gates.Finding) bool {
		return f.Reason == gates.ScriptError && onNull.MatchString(f.Message)
	})
	return failed && p.Project != nil && slices.ContainsFunc(p.Project.AllScripts(), func(script *project.Script) bool {
		return strings.Contains(script.Source, "current_scene")
	})
}
