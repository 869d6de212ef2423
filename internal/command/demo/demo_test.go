package demo

import (
	"strings"
	"testing"
	"testing/fstest"

	"gdgate/internal/godot/project"
)

func TestTheRenameMissesOnlyTheCallByName(t *testing.T) {
	dir := t.TempDir()
	load := func() *project.Project {
		game, err := project.Load(dir)
		if err != nil {
			t.Fatal(err)
		}
		return game
	}
	rules := "func NAME():\n\treturn NAME() + call(\"" + OldName + "\")\n"
	lab := fstest.MapFS{"project.godot": {}, "tests/rules.gd": {Data: []byte(strings.ReplaceAll(rules, "NAME", OldName))}}
	if err := Unpack(lab, dir); err != nil {
		t.Fatal(err)
	}
	if err := Rename(load()); err != nil {
		t.Fatal(err)
	}
	scripts := load().Scripts
	if got := scripts["tests/rules.gd"].Source; got != strings.ReplaceAll(rules, "NAME", NewName) {
		t.Error(got)
	}
	if got := scripts[Suite].Source; !strings.Contains(got, `"`+OldName+`"`) {
		t.Errorf("the suite has no fault left:\n%s", got)
	}
}
