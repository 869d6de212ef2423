package kit

import (
	"slices"
	"testing"

	"gdgate/internal/plan"
	"gdgate/internal/report"
	"gdgate/internal/test/env"
	"gdgate/runner"
	"gdgate/suites"
)

func TestTheLabIsGreen(t *testing.T) {
	t.Parallel()
	wantGreen(t, env.AbridgedLab(t))
}

func wantGreen(t *testing.T, dir string) {
	p, err := suites.Load(dir)
	must(t, err)
	resolved, err := plan.Resolve(p, plan.Request{Godot: env.Godot(t), Strict: true})
	must(t, err)
	run, err := runner.Run(t.Context(), resolved, nil)
	must(t, err)
	if run.Word() != "GREEN" || len(run.Suites) < 13 || run.Typecheck.PassedOver > 0 {
		text, _ := run.JSON()
		t.Fatalf("%s", text)
	}
	rooms := run.Suites[slices.IndexFunc(run.Suites, func(suite report.Suite) bool { return suite.Name == roomSuite })]
	wantFiguresOfShippedRooms(t, read(t, dir, rooms.Log))
}
