package runner

import (
	"fmt"
	"maps"
	"slices"

	"gdgate/gates"
	"gdgate/internal/godot/deps"
	"gdgate/internal/godot/gdscript"
	"gdgate/internal/report"
)

// noteAlerts names a likely cause of a hang on macOS, where the engine shows its alerts even when headless, and no other program may close them.
func (r *run) noteAlerts(system string) {
	game := r.Plan.Project
	if system != "darwin" || game == nil {
		return
	}
	var hung []string
	for i, entry := range r.report.Suites {
		if timedOut(entry.Findings) {
			hung = append(hung, r.Plan.Chosen[i].Path)
		}
	}
	if len(hung) == 0 && !timedOut(r.report.Typecheck.Findings) {
		return
	}
	var calls []string
	for _, name := range deps.Named(game, append(hung, slices.Sorted(maps.Values(game.Autoloads()))...)...) {
		if script := game.Scripts[name]; script != nil && script.Tree().Err == nil {
			script.Tree().EachUse(func(use gdscript.Use) {
				if use.Name == "alert" && script.Tree().IsGlobal(use.Receiver, "OS") {
					calls = append(calls, fmt.Sprintf("%s:%d", r.Paths.Path("res://"+name), script.LinesAbove+script.Tree().Line(use.At)))
				}
			})
		}
	}
	if slices.Sort(calls); len(calls) > 0 {
		r.note(`the timeout may be OS.alert at %s: on macOS it waits for a click even when headless. Call it only if DisplayServer.get_name() != "headless"`, report.Some(calls))
	}
}

func timedOut(findings []report.Finding) bool {
	return slices.ContainsFunc(findings, func(finding report.Finding) bool { return finding.Reason == gates.Timeout })
}
