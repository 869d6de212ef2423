package assets

import (
	"strings"
	"testing"

	"gdgate/gates"
	"gdgate/internal/check"
	"gdgate/internal/godot/importer"
	"gdgate/internal/godot/project"
	"gdgate/internal/plan"
	"gdgate/internal/rules/ruletest"
	"gdgate/internal/test/env"
)

func TestExamples(t *testing.T) {
	ruletest.Examples(t, "assets", func(t *testing.T, game *project.Project) []gates.Finding {
		settings, _ := game.Read("logo.png.import")
		p := &plan.Plan{Root: game.Dir, Project: game, Barren: []importer.Barren{{Name: "logo.png", Settings: settings}}}
		return Check{}.Run(t.Context(), check.Input{Plan: p}).Warnings
	})
}

func TestAFailedAssetIsABreakIfAnythingMayLoadIt(t *testing.T) {
	game, err := project.Load(env.Project(t, `
-- project.godot --
-- main.gd --
var hero = load("res://art/hero.png")
var sound = load("res://sounds/%s.ogg" % name)
-- art/hero.png --
version https://git-lfs.github.com/spec/v1
-- art/old.png --
-- art/kept.png --
-- sounds/chime.ogg --
`))
	if err != nil {
		t.Fatal(err)
	}
	const failed = "[remap]\nvalid=false\n"
	p := &plan.Plan{Root: game.Dir, Project: game, Barren: []importer.Barren{
		{Name: "art/hero.png", Settings: failed}, {Name: "art/old.png", Settings: failed}, {Name: "sounds/chime.ogg", Settings: failed},
		{Name: "art/kept.png", Settings: "[remap]\nimporter=\"keep\"\n"}, {Name: "art/removed.png", Settings: failed},
	}}
	got := Check{}.Run(t.Context(), check.Input{Plan: p}).Warnings
	if len(got) != 3 || got[0].Grade != gates.Break || got[1].Grade != gates.Leftover || got[2].Grade != gates.Break {
		t.Fatalf("got %+v", got)
	}
	if !strings.Contains(got[0].Hint, "git lfs pull") || strings.Contains(got[1].Hint, "lfs") {
		t.Errorf("the hints are %q and %q", got[0].Hint, got[1].Hint)
	}
}
