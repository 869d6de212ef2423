package typecheck

import (
	"testing"

	"gdgate/gates"
	"gdgate/internal/check"
	"gdgate/internal/godot/project"
	"gdgate/internal/test/env"
)

func TestAFaultExplainsOnlyTheFilesThatAreBuiltOnIt(t *testing.T) {
	game, err := project.Load(env.Project(t, "-- project.godot --\n-- base.gd --\n-- heir.gd --\nextends 'base.gd'\n-- other.gd --\n"))
	if err != nil {
		t.Fatal(err)
	}
	c := checker{Input: check.Input{Dir: "/planted"}, game: game}
	isEcho := c.echoTest([]gates.Finding{{File: "res://base.gd"}})
	for file, want := range map[string]bool{"res://base.gd": true, "res://heir.gd": true, "res://other.gd": false, "/planted/a.gd": false} {
		if isEcho(file) != want {
			t.Errorf("%s: want %t", file, want)
		}
	}
	if !c.echoTest([]gates.Finding{{Reason: gates.Crash}})("res://other.gd") || c.echoTest(nil)("res://base.gd") {
		t.Error("a crash explains everything, and no fault nothing")
	}
}
