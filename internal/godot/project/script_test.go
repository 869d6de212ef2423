package project

import (
	"path/filepath"
	"reflect"
	"runtime"
	"testing"

	"gdgate/internal/test/env"
)

func TestWhatAScriptDeclares(t *testing.T) {
	got := NewScript("a.gd", "# extends Wrong\n@tool\n@abstract class_name Base extends \"../a.gd\".Inner\n"+
		"const S = '''\nextends Wrong\nfunc no():'''\nclass Part:\n\textends Node\n\tfunc inner(): pass\nstatic func outer(): var f = func no(): pass\n", 0)
	want := &Script{
		Path: "a.gd", Source: got.Source, tree: got.tree, ClassName: "Base", Extends: Base{Path: "../a.gd", Name: ".Inner"},
		Header: "@tool @abstract ", Abstract: true, Functions: []string{"inner", "outer"}, InnerClasses: []string{"Part"},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
	if NewScript("a.gd", "@abstract class Part: pass\n", 0).Abstract {
		t.Error("an abstract inner class makes the script abstract")
	}
}

func TestNativeBase(t *testing.T) {
	game, err := Load(env.Project(t, `-- project.godot --
-- bases.gd --
class_name Bases
class Loop extends SceneTree: pass
class Deeper extends Loop: pass
class Other extends Node: pass
-- by_name.gd --
extends Bases.Deeper
-- by_path.gd --
extends "bases.gd".Other
-- broken.gd --
extends "by_name.gd"
func f(:
-- circle.gd --
class_name Circle extends Circle.Inner
`))
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{"bases.gd": "", "by_name.gd": "SceneTree", "by_path.gd": "Node", "broken.gd": "SceneTree", "circle.gd": "Circle.Inner"} {
		if got := game.NativeBase(game.Scripts[name]); got != want {
			t.Errorf("%s extends %q, want %q", name, got, want)
		}
	}
}

func TestLoadingAgainParsesOnlyWhatChanged(t *testing.T) {
	dir := env.Project(t, "-- project.godot --\n-- same.gd --\nvar same\n-- edited.gd --\nvar before\n")
	first, _ := Load(dir)
	env.Write(t, filepath.Join(dir, "edited.gd"), "var after\n")
	runtime.GC()
	second, _ := Load(dir)
	if first.Scripts["same.gd"].Tree() != second.Scripts["same.gd"].Tree() {
		t.Error("the same source was parsed twice")
	}
	if second.Scripts["edited.gd"].Tree().Class.Member("after") == nil {
		t.Error("an edit is not seen")
	}
}
