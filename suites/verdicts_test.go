package suites

import (
	"strings"
	"testing"
)

func TestAGameLogIsToldFromAVerdict(t *testing.T) {
	p := load(t, godot4+`-- tests/test_own.gd --
extends SceneTree
func _initialize(): print("OWN TEST: PASS")
-- tests/test_lent.gd --
extends SceneTree
-- cards.gd --
func read(n, name):
	print("[Cards] %d decks, %d failed" % [n, 0])
	Log.info("mods: " + str(n) + " failures=", n)
	print("Save %s failed" % name)
	print("%d passed, %d failed" % [n, 0])
	print("SELF TEST: PASS")
`)
	lent, own := p.Suites[0], p.Suites[1]
	if lent.GameLog != nil {
		t.Error("a suite with no verdict of its own may borrow the game's")
	}
	for line, want := range map[string]bool{
		"[Cards] 40 decks, 0 failed": true, "[info] mods: 3 failures=0": true,
		"Save rules: 3 passed, 0 failed": false, "3 passed, 0 failed": false, "SELF TEST: PASS": false,
	} {
		if own.GameLog.MatchString(line) != want {
			t.Errorf("%q: want a log: %v", line, want)
		}
	}
}

func TestAKitSuiteKeepsItsVerdict(t *testing.T) {
	for pattern, kept := range map[string]bool{"^ALL WELL$": false, "TEST: PASS": true, "^TWO CARDS TEST: PASS": true} {
		p := load(t, godot4+mainLoops("addons/gdgate/suite.gd", "tests/test_plain.gd")+
			"-- tests/test_two_cards.gd --\nextends 'res://addons/gdgate/suite.gd'\n-- gdgate.toml --\nverdict = '"+pattern+"'\n")
		if plain, kit := p.Suites[0], p.Suites[1]; plain.Rules.Verdict == nil || (kit.Rules.Verdict != nil) != kept {
			t.Errorf("%s: %v, %v", pattern, plain.Rules.Verdict, kit.Rules.Verdict)
		}
	}
}

func TestASceneThatCannotEndIsLeftOut(t *testing.T) {
	scene := func(name, script string) string {
		return "-- tests/" + name + ".tscn --\n[gd_scene]\n[ext_resource path=\"res://" + script + "\" id=\"1\"]\n[node name=\"A\"]\nscript = ExtResource(\"1\")\n"
	}
	p := load(t, "-- project.godot --\nconfig_version=5\n[autoload]\nMenu=\"*res://menu.gd\"\nJudge=\"*res://judge.gd\"\n"+
		scene("test_dial", "dial.gd")+scene("test_quits", "quits.gd")+scene("test_asks", "asks.gd")+scene("test_sharp", "A.cs")+scene("test_pinned", "dial.gd")+
		scene("test_lost", "gone.gd")+`-- dial.gd --
func _ready(): Menu.show()
-- menu.gd --
func leave(): get_tree().quit()
-- quits.gd --
func _ready(): get_tree().quit()
-- asks.gd --
func _ready(): Judge.close()
-- judge.gd --
func close(): print("RESULT: PASS")
-- A.cs --
-- gdgate.lock --
version = 1
[suites]
"tests/test_pinned.tscn" = { checks = 1 }
`)
	if got := names(p.Suites); got != "tests/test_asks.tscn tests/test_lost.tscn tests/test_quits.tscn tests/test_sharp.tscn tests/test_pinned.tscn" || p.Suites[4].Missing == "" {
		t.Errorf("suites: %s", got)
	}
	if left := p.LeftOut[0]; left.Path != "tests/test_dial.tscn" || !left.Warn || !strings.Contains(left.Why, "quit") {
		t.Errorf("%+v", p.LeftOut)
	}
}
