package named_test

import (
	"testing"

	"gdgate/internal/check"
	"gdgate/internal/check/named"
	"gdgate/internal/report"
	"gdgate/internal/report/warnings"
	"gdgate/internal/rules"
	"gdgate/internal/test/engines"
	"gdgate/suites"
)

func run(t *testing.T, example rules.Example) report.Checked {
	t.Helper()
	game, err := example.Load(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	p, err := suites.Load(game.Dir)
	if err != nil {
		t.Fatal(err)
	}
	in := check.Input{Plan: p, Dir: t.TempDir(), Table: engines.Classes(t, game.Major())}
	in.Executor.Warnings = warnings.For(p)
	checked, controls := check.RunAll(t.Context(), in, []check.Check{named.Check{}})
	if !report.AllAsPlanted(controls) {
		t.Errorf("controls: %+v", controls)
	}
	return checked
}

func TestThePlantsHoldOnGodot3AndStayOutOfTheFindings(t *testing.T) {
	if checked := run(t, "-- project.godot --\nconfig_version=4\n"); len(checked.Findings)+len(checked.Warnings) > 0 {
		t.Errorf("%+v", checked)
	}
}

func TestARuleFollowsItsGroupUnlessItIsNamed(t *testing.T) {
	for settings, want := range map[rules.Example][2]int{
		"":                                      {1, 0},
		"wiring = 'off'":                        {0, 0},
		"wiring = 'warn'":                       {0, 1},
		"data-syntax = 'off'":                   {0, 0},
		"wiring = 'off'\ndata-syntax = 'error'": {1, 0},
	} {
		checked := run(t, rules.Find("data-syntax").Planted+"-- gdgate.toml --\n[warnings]\n"+settings+"\n")
		if got := [2]int{len(checked.Findings), len(checked.Warnings)}; got != want {
			t.Errorf("with %q, the red findings and the warnings are %v", settings, got)
		}
	}
}
