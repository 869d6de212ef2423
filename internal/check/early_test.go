package check

import (
	"context"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"gdgate/gates"
	"gdgate/internal/godot/project"
	"gdgate/internal/plan"
	"gdgate/internal/report/warnings"
	"gdgate/internal/rules"
	"gdgate/internal/test/env"
)

// slow is a type-check that ends only once something has been told.
type slow struct {
	scripted
	told chan struct{}
}

func (s slow) Run(ctx context.Context, in Input) Result {
	<-s.told
	return s.scripted.Run(ctx, in)
}

func TestWhatIsToldEarlyIsInTheResult(t *testing.T) {
	game, err := project.Load(env.Project(t, `-- project.godot --
config_version=5
-- a.gd --
extends Node
var a = $Gone # gdgate: ignore missing-node
-- a.tscn --
[gd_scene format=3]
[node name="A" type="Node"]
`))
	if err != nil {
		t.Fatal(err)
	}
	broken := func(rule *rules.Rule, file string, line int, message string) gates.Finding {
		return rule.Finding(gates.Place{File: file, Line: line}, message, "")
	}
	node, connection := broken(rules.MissingNode, "res://a.gd", 1, "no node"), broken(rules.MissingMethod, "res://a.tscn", 2, "no method")
	wiring := scripted{Warnings: []gates.Finding{
		node, connection,
		broken(rules.MissingMethod, "res://a.gd", 1, "an echo of the engine's error"),
		broken(rules.MissingNode, "res://a.gd", 2, "excused"),
		broken(rules.MissingNode, "res://a.gd", 3, "allowed"),
		broken(rules.MissingAction, "res://a.gd", 4, "turned off"),
		broken(rules.MissingNode, inA.File, 3, "planted"),
	}}
	engine := slow{scripted{Findings: []gates.Finding{at("res://a.gd", 1, "error")}}, make(chan struct{})}
	p := &plan.Plan{
		Project: game, Rules: gates.Rules{AllowErrors: []string{"allowed"}},
		Warnings: map[gates.Kind]plan.Level{rules.MissingAction.ID: plan.Off},
	}
	in := Input{Plan: p, Dir: "/scratch/plants"}
	var early []gates.Finding
	in.Executor.Warnings = warnings.For(p)
	in.Executor.Early = func(red, shown []gates.Finding) {
		early = slices.Concat(red, shown)
		close(engine.told)
	}
	checked, _ := RunAll(t.Context(), in, []Check{engine, wiring})
	if diff := cmp.Diff([]gates.Finding{node, connection}, early); diff != "" {
		t.Errorf("told early:\n%s", diff)
	}
	if diff := cmp.Diff(early, checked.Findings[1:]); diff != "" {
		t.Errorf("in the result, after the engine's error:\n%s", diff)
	}
}
