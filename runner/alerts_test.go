package runner

import (
	"strings"
	"testing"

	"gdgate/gates"
	"gdgate/internal/godot/project"
	"gdgate/internal/plan"
	"gdgate/internal/report"
	"gdgate/internal/session"
	"gdgate/internal/test/env"
)

const alerting = `-- project.godot --
config_version=5
[autoload]
Saves="*res://saves.gd"
-- saves.gd --
extends Node
func fail():
	OS.alert("cannot save")
-- shop.gd --
func buy(guard):
	guard.alert() # not OS.alert()
	OS.alert("sold out")
-- credits.gd --
func roll():
	OS.alert("the end")
-- test_shop.gd --
const Shop = preload("res://shop.gd")
`

func TestAHangOnMacOSNamesTheAlertsThatItCanReach(t *testing.T) {
	game, err := project.Load(env.Project(t, alerting))
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		system           string
		suite, typecheck gates.Reason
		want             string
	}{
		{"darwin", gates.Timeout, "", "OS.alert at saves.gd:3, shop.gd:3: "},
		{"darwin", "", gates.Timeout, "OS.alert at saves.gd:3: "},
		{"darwin", gates.FailVerdict, "", ""},
		{"linux", gates.Timeout, "", ""},
	} {
		r := &run{
			Session: &session.Session{
				Plan:  &plan.Resolved{Plan: &plan.Plan{Project: game}, Chosen: []plan.Suite{{Path: "test_shop.gd"}}},
				Paths: report.PathMapper{Base: game.Dir, ProjectDir: game.Dir, ShownDir: game.Dir},
			},
			report: &report.Run{
				Suites:    []report.Suite{{Findings: []report.Finding{{Reason: c.suite}}}},
				Typecheck: report.Typecheck{Findings: []report.Finding{{Reason: c.typecheck}}},
			},
			observer: unobserved{},
		}
		r.noteAlerts(c.system)
		if got := strings.Join(r.report.Notes, "\n"); !strings.Contains(got, c.want) || (got == "") != (c.want == "") {
			t.Errorf("%+v: the notes are %q", c, got)
		}
	}
}
