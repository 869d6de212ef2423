// Package named runs the functions of the named rules, on the project and on each rule's planted project.
package named

import (
	"context"
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"gdgate/gates"
	"gdgate/internal/check"
	"gdgate/internal/godot/infer"
	"gdgate/internal/plan"
	"gdgate/internal/rules"
)

// Check is the named rules as a check.
type Check struct{}

// Infers marks the check as one that reads the model.
func (Check) Infers() {}

// Plants has one for each rule, and one control for each group.
func (Check) Plants(p *plan.Plan) (plants []check.Plant) {
	if p.Project == nil {
		return nil
	}
	for _, group := range rules.Groups {
		for _, rule := range group.Rules() {
			if rule.Run != nil && (!rule.NeedsGodot4 || p.Project.Major() != 3) {
				plants = append(plants, plantOf(rule))
			}
		}
	}
	return plants
}

func plantOf(rule *rules.Rule) check.Plant {
	plant := check.Plant{
		Control: fmt.Sprintf("a fault for each %s rule", rule.Group),
		Cause:   fmt.Sprintf("The rule %s does not see its planted fault. This build of gdgate is faulty; install it again.", rule.ID),
		Reason:  rule.Group, Rule: rule.ID, Guess: rule.Grade == gates.Guess, NeedsClasses: true,
	}
	for _, file := range rule.Planted.Files() {
		for line, text := range file.Marks {
			plant.Name, plant.Line, plant.Says = path.Join(string(rule.ID), file.Name), line, text
		}
	}
	return plant
}

// trial is a project to judge, and what stands for res:// in its findings.
type trial struct {
	subject *rules.Subject
	root    string
}

// Run gives each plant a project of its own, since a plant may need settings, and its names must not hide the user's faults.
// A rule that is off has no plant, and so does not run.
func (Check) Run(ctx context.Context, in check.Input) (result check.Result) {
	var own []trial
	if !in.OnlyPlants {
		subject, covers := rules.NewSubject(in.Model()), in.Plan.Checked()
		subject.Covers = func(name string) bool { return !strings.HasPrefix(name, in.NameOf(check.Plant{})+"/") && covers(name) }
		subject.IsTest, subject.Reaches = in.TestFiles(), in.Reaches
		subject.EngineIsOlder = in.EngineIsOlder()
		own = []trial{{subject, "res://"}}
	}
	for _, plant := range in.Plants {
		rule := rules.Find(plant.Rule)
		dir := filepath.Join(in.Dir, string(rule.ID))
		game, err := rule.Planted.Load(dir)
		if err != nil || ctx.Err() != nil {
			continue // its control fails
		}
		for _, tried := range append(own, trial{rules.NewSubject(infer.New(game, in.Classes())), filepath.ToSlash(dir) + "/"}) {
			for _, finding := range rule.Judge(tried.subject) {
				finding.File = tried.root + strings.TrimPrefix(finding.File, "res://")
				if check.IsWarning(rule.Group, rule.ID) {
					result.Warnings = append(result.Warnings, finding)
				} else {
					result.Findings = append(result.Findings, finding)
				}
			}
		}
	}
	return result
}
