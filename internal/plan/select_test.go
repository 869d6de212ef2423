package plan

import (
	"strings"
	"testing"

	"gdgate/gates"
	"gdgate/internal/framework"
)

func withTests() *Plan {
	kit := func(names ...string) *Kit {
		var tests []framework.Function
		for _, name := range names {
			tests = append(tests, framework.Function{Name: name})
		}
		return &Kit{Tests: tests}
	}
	return &Plan{Root: "/game", Suites: []Suite{
		{Name: "tests/hero.gd", Path: "tests/hero.gd", Kit: kit("test_jump", "test_jump_twice", "test_duck")},
		{Name: "tests/ui/hud.gd", Path: "tests/ui/hud.gd", Kit: kit("test_fuel"), Tags: []string{"slow"}},
		{Name: "tests/old.gd", Path: "tests/old.gd", Kit: &Kit{Tests: kit("test_save").Tests, Outdated: true}},
		{Name: "lint", Command: []string{"make", "lint"}},
	}}
}

func TestWhatFiltersChooseOrWhyTheyAreRefused(t *testing.T) {
	for _, c := range []struct{ filters, tests, want string }{
		{filters: "HERO", want: "tests/hero.gd()"},
		{filters: "res://tests/ui", want: "tests/ui/hud.gd()"},
		{filters: "tests/ui/hud.gd:12", want: "tests/ui/hud.gd()"},
		{filters: "h*.gd lint", want: "tests/hero.gd() tests/ui/hud.gd() lint()"},
		{filters: "hero::test_jump", want: "tests/hero.gd(test_jump)"},
		{filters: "hero::test_jump* hero::test_jump", want: "tests/hero.gd(test_jump test_jump_twice)"},
		{filters: "hero hero::test_duck", want: "tests/hero.gd()"},
		{tests: "DUCK fuel", want: "tests/hero.gd(test_duck) tests/ui/hud.gd(test_fuel)"},
		{filters: "hero::test_jump*", tests: "twice", want: "tests/hero.gd(test_jump_twice)"},
		{filters: "lnit", want: `no suite matches "lnit"`},
		{filters: "hero::test_dcuk", want: `no suite that matches "hero" has a test called "test_dcuk"; the nearest: test_duck`},
		{filters: "hud", tests: "jump", want: `no test matches -k "jump"; the nearest: test_fuel`},
		{filters: "lint", tests: "jump", want: `no test matches -k "jump"; only suites of the kit, GUT and gdUnit4`},
		{tests: "save", want: "the kit in addons/gdgate is too old to run single tests of tests/old.gd"},
	} {
		r, err := Resolve(withTests(), Request{Selection: Selection{Filters: strings.Fields(c.filters), Tests: strings.Fields(c.tests)}})
		if err != nil {
			if !strings.HasPrefix(err.Error(), c.want) {
				t.Errorf("%+v: %v", c, err)
			}
			continue
		}
		var got []string
		for _, suite := range r.Chosen {
			got = append(got, suite.Name+"("+strings.Join(suite.Only, " ")+")")
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

func TestTheLevelOfAFinding(t *testing.T) {
	warned := map[gates.Kind]Level{"wiring": Warn}
	for _, c := range []struct {
		plan    Plan
		finding gates.Finding
		want    Level
	}{
		{Plan{}, gates.Finding{Reason: gates.Leak}, Warn},
		{Plan{Strict: true}, gates.Finding{Reason: gates.Leak}, Error},
		{Plan{}, gates.Finding{Reason: gates.Wiring, Grade: gates.Break}, Error},
		{Plan{}, gates.Finding{Reason: gates.Wiring, Grade: gates.Guess}, Warn},
		{Plan{Strict: true, Warnings: warned}, gates.Finding{Reason: gates.Wiring, Grade: gates.Break}, Warn},
		{Plan{Strict: true}, gates.Finding{Kind: "missing-await"}, Off},
	} {
		if got := c.plan.LevelFor(c.finding); got != c.want {
			t.Errorf("%+v, strict %v: got %s, want %s", c.finding, c.plan.Strict, got, c.want)
		}
	}
}

func TestAnotherPurposeLeavesThePlansSuiteAlone(t *testing.T) {
	suite := Suite{Comparison: &Comparison{Threshold: 3}}
	approving := suite.WithPurpose(ToApprove, "/waiting")
	if suite.Comparison.Purpose != ToJudge || approving.Comparison.Purpose != ToApprove || approving.Comparison.Threshold != 3 {
		t.Errorf("%+v became %+v", suite.Comparison, approving.Comparison)
	}
	if suite.RunsLike(approving) || suite.Settings() == approving.Settings() {
		t.Error("the two are taken for the same")
	}
}
