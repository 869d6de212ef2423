package check

import (
	"context"
	"testing"

	"github.com/google/go-cmp/cmp"

	"gdgate/gates"
	"gdgate/internal/plan"
	"gdgate/internal/report"
)

// scripted is a check with two plants under one control, and a result that is given.
type scripted Result

func (scripted) Plants(*plan.Plan) []Plant {
	return []Plant{
		{Control: "both", Name: "a.gd", Reason: gates.Typecheck, Says: "gone", Line: 3},
		{Control: "both", Name: "b.gd", Reason: gates.Typecheck},
	}
}

func (s scripted) Run(context.Context, Input) Result { return Result(s) }

func at(file string, line int, message string) gates.Finding {
	return gates.Finding{Reason: gates.Typecheck, File: file, Line: line, Message: message}
}

func runScripted(t *testing.T, result Result) (report.Checked, report.Control) {
	in := Input{Plan: &plan.Plan{Rules: gates.Rules{AllowErrors: []string{"allowed"}}}, Dir: "/scratch/plants"}
	checked, controls := RunAll(t.Context(), in, []Check{scripted(result)})
	if len(controls) != 1 {
		t.Fatalf("the controls are %+v", controls)
	}
	return checked, controls[0]
}

var inA, inB = at("/scratch/plants/a.gd", 3, "it is gone"), at("res://tmp/plants/b.gd", 1, "anything")

func TestEveryPlantMustDrawItsOwnFinding(t *testing.T) {
	otherReason := inB
	otherReason.Reason = gates.Crash
	for name, findings := range map[string][]gates.Finding{
		"nothing":              nil,
		"only the first":       {inA},
		"only the second":      {inB},
		"another reason":       {inA, otherReason},
		"another message":      {at(inA.File, 3, "no"), inB},
		"a sound line too":     {inA, at(inA.File, 4, "gone"), inB},
		"a namesake's instead": {at("res://a.gd", 3, "gone"), inB},
	} {
		if _, control := runScripted(t, Result{Findings: findings}); control.AsPlanted {
			t.Errorf("%s passes for the planted findings", name)
		}
	}
}

func TestOnlyTheProjectsOwnFindingsAreReported(t *testing.T) {
	broken, unread, warning := at("res://a.gd", 1, "broken"), at("res://c.gd", 0, "unread"), at("res://d.gd", 1, "doubtful")
	checked, control := runScripted(t, Result{
		Findings: []gates.Finding{inA, broken, inB},
		Unread:   []gates.Finding{at(broken.File, 0, "unread"), unread},
		Warnings: []gates.Finding{inB, warning, at("res://d.gd", 2, "this is allowed")},
	})
	broken.Grade, unread.Grade = gates.Break, gates.Break
	want := [][]gates.Finding{{broken, unread}, {warning}}
	if diff := cmp.Diff(want, [][]gates.Finding{checked.Findings, checked.Warnings}); diff != "" || !control.AsPlanted {
		t.Errorf("%+v\n%s", control, diff)
	}
}
