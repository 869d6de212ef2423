package unrun_test

import (
	"testing"

	"gdgate/gates"
	"gdgate/internal/check"
	"gdgate/internal/check/unrun"
	"gdgate/internal/godot/classes"
	"gdgate/internal/godot/project"
	"gdgate/internal/report"
	"gdgate/internal/rules/ruletest"
	"gdgate/suites"
)

// judge starts the message of a finding with "red: " if the group's level cannot soften it, and else with its default level.
func judge(t *testing.T, game *project.Project) (findings []gates.Finding) {
	p, err := suites.Load(game.Dir)
	if err != nil {
		t.Fatal(err)
	}
	checked, controls := check.RunAll(t.Context(), check.Input{Table: &classes.Table{}, Plan: p, Dir: "/planted"}, []check.Check{unrun.Check{}})
	if !report.AllAsPlanted(controls) {
		t.Errorf("controls: %+v", controls)
	}
	for _, f := range checked.Findings {
		f.Message = "red: " + f.Message
		findings = append(findings, f)
	}
	for _, f := range checked.Warnings {
		f.Message = map[gates.Grade]string{gates.Break: "red by default: ", gates.Guess: "warning: "}[f.Grade] + f.Message
		findings = append(findings, f)
	}
	return findings
}

func TestExamples(t *testing.T) { ruletest.Examples(t, "unrun", judge) }

func TestMarkedLines(t *testing.T) {
	if ruletest.Archives(t, "testdata/*.txtar", judge) == 0 {
		t.Fatal("no cases")
	}
}
