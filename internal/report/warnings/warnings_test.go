package warnings

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"gdgate/gates"
	"gdgate/internal/godot/project"
	"gdgate/internal/plan"
	"gdgate/internal/plan/pins"
	"gdgate/internal/report"
	"gdgate/internal/rules"
	"gdgate/internal/test/env"
)

var lost = gates.Finding{Reason: gates.Wiring, Message: "no node Fuel", File: "res://hud.gd", Line: 2,
	Also: []gates.Place{{File: "res://hud.gd", Line: 4}, {File: "res://hud.tscn"}}}

func places(findings []gates.Finding) string {
	var all []report.Place
	for _, finding := range findings {
		all = append(all, finding.Places()...)
	}
	return strings.ReplaceAll(fmt.Sprint(all), "res://", "")
}

func planWith(t *testing.T, script string) *plan.Plan {
	game, err := project.Load(env.Project(t, "-- project.godot --\n-- hud.gd --\n"+script))
	if err != nil {
		t.Fatal(err)
	}
	return &plan.Plan{Project: game, Strict: true}
}

func TestALevelOverridesStrict(t *testing.T) {
	unawaited := gates.Finding{Reason: gates.Typecheck, Kind: "missing-await"}
	for _, c := range []struct {
		strict     bool
		level      plan.Level
		red, shown int
	}{{false, "", 0, 1}, {true, "", 1, 0}, {false, plan.Error, 1, 1}, {true, plan.Warn, 1, 1}, {true, plan.Off, 1, 0}} {
		p := &plan.Plan{Strict: c.strict, Warnings: map[gates.Kind]plan.Level{"missing-await": c.level}}
		if got := For(p).Sort([]gates.Finding{unawaited, {Reason: gates.Typecheck, Kind: plan.CSharp}}); len(got.Red) != c.red || len(got.Shown) != c.shown {
			t.Errorf("%+v: %+v", c, got)
		}
	}
}

func TestACommentExcusesOneLineOfOneKind(t *testing.T) {
	const all = "[hud.gd:2 hud.gd:4 hud.tscn]"
	for script, want := range map[string]struct{ red, note string }{
		"extends Node\nvar a = 1 # gdgate: ignore wiring - made later\n": {"[hud.gd:4 hud.tscn]", ""},
		"extends Node\r\n\r\n  #gdgate:ignore  wiring\r\nvar b\r\n":      {"[hud.gd:2 hud.tscn]", ""},
		"extends Node\nvar a = 1 # gdgate: ignore unrun , wiring\n":      {"[hud.gd:4 hud.tscn]", "hud.gd:2: `gdgate: ignore unrun` excuses nothing"},
		"extends Node # gdgate: ignore wiring\n":                         {all, "hud.gd:1: `gdgate: ignore wiring` excuses nothing"},
		"extends Node\nvar a = 1 # gdgate: ignore\n":                     {all, "must be followed by a rule or a kind"},
		"extends Node\nvar a = 1 # gdgate: ignore leak\n":                {all, ""},
		"extends Node\nvar a = '# gdgate: ignore wiring'\n":              {all, ""},
	} {
		policy := For(planWith(t, script))
		red := places(policy.Sort([]gates.Finding{lost}).Red)
		notes := strings.Join(policy.Unmatched(report.PathMapper{}, false), "\n")
		if red != want.red || !strings.Contains(notes, want.note) || want.note == "" && notes != "" {
			t.Errorf("%q: red at %s, with the notes %q", script, red, notes)
		}
	}
}

func TestACommentForRunTimeIsNamedOnlyIfEverySuiteRan(t *testing.T) {
	if notes := For(planWith(t, "extends Node # gdgate: ignore leak\n")).Unmatched(report.PathMapper{}, true); len(notes) != 1 {
		t.Errorf("%q", notes)
	}
}

func TestAPinHoldsForAsManyPlacesAsItCounts(t *testing.T) {
	p := planWith(t, "extends Node\n")
	p.PinnedFindings = pins.Findings{
		{Kind: "wiring", File: "hud.gd", Message: lost.Message}:   1,
		{Kind: "wiring", File: "hud.tscn", Message: lost.Message}: 1,
		{Kind: "wiring", File: "hud.gd", Message: "no node Old"}:  1,
	}
	policy := For(p)
	for range 2 {
		if got := policy.Sort([]gates.Finding{lost}); places(got.Red) != "[hud.gd:4]" || len(got.Excused) != 2 {
			t.Errorf("%+v", got)
		}
	}
	notes := policy.Unmatched(report.PathMapper{}, false)
	if len(notes) != 2 || !strings.HasSuffix(notes[0], "hud.gd: wiring: no node Old") {
		t.Errorf("%q", notes)
	}
}

func TestOnlyWhatIsInTheSourceIsPinned(t *testing.T) {
	pushed := gates.Finding{Reason: gates.EngineError, File: "res://hud.gd", Line: 9}
	got := For(&plan.Plan{Strict: true, PinsAll: true}).Sort([]gates.Finding{lost, pushed})
	if !reflect.DeepEqual(got.Red, []gates.Finding{pushed}) || len(got.Excused) != 3 {
		t.Errorf("%+v", got)
	}
}

func graded(grade gates.Grade) gates.Finding {
	return gates.Finding{Reason: gates.Wiring, Grade: grade, Message: "no node Fuel", File: "res://hud.gd", Line: 2}
}

func TestWhatIsCertainIsRedUnlessASettingSaysOtherwise(t *testing.T) {
	all := []gates.Finding{graded(gates.Break), graded(gates.Leftover), graded(gates.Guess)}
	for _, c := range []struct {
		strict     bool
		level      plan.Level
		red, shown int
	}{{false, "", 2, 1}, {true, "", 3, 0}, {false, plan.Error, 3, 0}, {true, plan.Warn, 0, 3}, {false, plan.Off, 0, 0}} {
		p := &plan.Plan{Strict: c.strict, Warnings: map[gates.Kind]plan.Level{"wiring": c.level}}
		if got := For(p).Sort(all); len(got.Red) != c.red || len(got.Shown) != c.shown {
			t.Errorf("%+v: %+v", c, got)
		}
	}
}

func TestThePinOfALeftoverDoesNotHoldForABreak(t *testing.T) {
	accepted := For(&plan.Plan{PinsLeftovers: true}).Sort([]gates.Finding{graded(gates.Break), graded(gates.Leftover), graded(gates.Guess)})
	if len(accepted.Excused) != 1 || accepted.Excused[0].Grade != gates.Leftover {
		t.Fatalf("%+v", accepted)
	}
	ofLeftover := accepted.Excused[0].Pin
	for _, c := range []struct {
		pin   pins.Finding
		grade gates.Grade
		red   int
	}{{ofLeftover, gates.Leftover, 0}, {ofLeftover, gates.Break, 1}, {ofLeftover.AtAnyGrade(), gates.Leftover, 0}} {
		policy := For(&plan.Plan{PinnedFindings: pins.Findings{c.pin: 1}})
		got := policy.Sort([]gates.Finding{graded(c.grade)})
		if notes := policy.Unmatched(report.PathMapper{}, true); len(got.Red) != c.red || len(notes) > 0 {
			t.Errorf("%+v: %+v, with the notes %q", c, got, notes)
		}
	}
}

func TestAFaultIsPinnedUnlessItMayHideOthers(t *testing.T) {
	for fault, pinned := range map[*gates.Finding]bool{
		{Reason: gates.Typecheck, File: "res://a.gd"}:    true,
		{Reason: gates.Architecture, File: "res://a.gd"}: true,
		{Reason: gates.Typecheck}:                        false,
		{Reason: gates.Muted, File: "res://a.gd"}:        false,
		{Reason: gates.Crash, File: "res://a.gd"}:        false,
		{Reason: gates.Timeout, File: "res://a.gd"}:      false,
	} {
		if got := For(&plan.Plan{PinsAll: true}).SortFaults([]gates.Finding{*fault}); pinned != (len(got.Red) == 0) {
			t.Errorf("%+v: %+v", fault, got)
		}
	}
}

func TestARuleIsSetByItsIDAndElseByItsGroup(t *testing.T) {
	type levels = map[gates.Kind]plan.Level
	at := gates.Place{File: "res://hud.gd", Line: 2}
	for _, c := range []struct {
		rule       *rules.Rule
		isFault    bool
		levels     levels
		comment    string
		red, shown int
	}{
		{rule: rules.MissingNode, red: 1},
		{rule: rules.MissingNode, levels: levels{"missing-node": plan.Warn}, shown: 1},
		{rule: rules.MissingNode, levels: levels{"missing-file": plan.Off}, red: 1},
		{rule: rules.MissingNode, levels: levels{"wiring": plan.Off}},
		{rule: rules.MissingNode, levels: levels{"wiring": plan.Off, "missing-node": plan.Error}, red: 1},
		{rule: rules.MissingNode, comment: "missing-node"},
		{rule: rules.MissingNode, comment: "wiring"},
		{rule: rules.MissingNode, comment: "missing-file", red: 1},
		{rule: rules.CompileError, isFault: true, levels: levels{"compile-error": plan.Warn}, shown: 1},
		{rule: rules.CompileError, isFault: true, comment: "typecheck", red: 1},
		{rule: rules.LayerBan, isFault: true, comment: "layer-ban"},
		{rule: rules.UnawaitedTest, isFault: true, levels: levels{"unrun": plan.Warn}, comment: "unrun", red: 1},
		{rule: rules.UnawaitedTest, isFault: true, levels: levels{"unrun": plan.Off, "unrun-file": plan.Error}},
		{rule: rules.MutedOutput, isFault: true, comment: "muted-output, muted", red: 1},
	} {
		p := planWith(t, "extends Node\nvar a # gdgate: ignore "+c.comment+"\n")
		p.Warnings = c.levels
		sort := For(p).Sort
		if c.isFault {
			sort = For(p).SortFaults
		}
		if got := sort([]gates.Finding{c.rule.Finding(at, "wrong", "")}); len(got.Red) != c.red || len(got.Shown) != c.shown {
			t.Errorf("%s with %v and the comment %q: %+v", c.rule.ID, c.levels, c.comment, got)
		}
	}
	if plan.WarningKinds[rules.MutedOutput.ID] != 0 {
		t.Error("[warnings] takes muted-output")
	}
}

func TestARuleIsPinnedUnderItsGroup(t *testing.T) {
	p := &plan.Plan{PinnedFindings: pins.Findings{{Kind: "wiring", File: "hud.gd", Message: "no node Fuel"}: 1}}
	finding := rules.MissingNode.Finding(gates.Place{File: "res://hud.gd", Line: 2, Column: 5}, "no node Fuel", "")
	if got := For(p).Sort([]gates.Finding{finding}); len(got.Red) != 0 || got.Excused[0].Rule != "missing-node" {
		t.Errorf("%+v", got)
	}
}
