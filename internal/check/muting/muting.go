// Package muting finds the scripts and settings that turn the engine's output off.
package muting

import (
	"context"
	"sync"

	"gdgate/gates"
	"gdgate/internal/check"
	"gdgate/internal/godot/classes"
	"gdgate/internal/godot/infer"
	"gdgate/internal/plan"
)

// Check is the check for scripts that turn the engine's output off.
type Check struct{}

// Plants needs no file: the script is only read.
func (Check) Plants(p *plan.Plan) []check.Plant {
	if p.Project == nil {
		return nil
	}
	return []check.Plant{{
		Control: "a script that turns error messages off", Cause: "This build of gdgate is faulty; install it again.",
		Name: "muting.gd", Source: "func _init():\n\tEngine.print_error_messages = false\n", Reason: gates.Muted, Line: 2,
	}}
}

// Run reads the addons too: their code runs in the suites' processes all the same.
func (Check) Run(_ context.Context, in check.Input) (result check.Result) {
	withAddons := *in.Plan
	withAddons.Check.Addons = true
	covers := withAddons.Checked()
	model := sync.OnceValue(func() *infer.Model { return infer.New(in.Plan.Project, &classes.Table{}) })
	for _, script := range in.Scripts() {
		if in.PlantAt(script.File) == "" && !covers(script.Path) {
			continue
		}
		for _, finding := range mutedBy(model, script.Script) {
			finding.File = script.File
			if script.Tree().Err != nil {
				result.Unread = append(result.Unread, finding)
			} else {
				result.Findings = append(result.Findings, finding)
			}
		}
	}
	return result
}
