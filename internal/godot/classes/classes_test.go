package classes_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"gdgate/internal/godot"
	"gdgate/internal/godot/classes"
	"gdgate/internal/test/engines"
)

func TestGodot4HasTypes(t *testing.T) {
	table := engines.Classes(t, 4)
	for name, want := range map[[2]string]*classes.Member{
		{"Button", "get_children"}:   {Kind: classes.Method, Type: "Array[Node]", Params: []string{"bool"}},
		{"Button", "toggled"}:        {Kind: classes.Signal, Type: "Nil", Params: []string{"bool"}, Required: 1},
		{"Sprite2D", "material"}:     {Kind: classes.Property, Type: "Material"},
		{"Node", "process_mode"}:     {Kind: classes.Property, Type: "int"},
		{"Node", "_process"}:         {Kind: classes.Method, Type: "Nil", Params: []string{"float"}, Required: 1, Virtual: true},
		{"Vector2", "ZERO"}:          {Kind: classes.Constant, Type: "Vector2"},
		{"Control", "_set_size"}:     {Kind: classes.Method, Params: []string{""}, Required: 1},
		{"SceneTree", "tree_exited"}: nil,
	} {
		if diff := cmp.Diff(want, table.Member(name[0], name[1])); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
	if !table.Classes["ScriptEditor"].Editor || table.Classes["Node"].Editor || table.Classes["Vector2"].Operators["* int"] != "Vector2" {
		t.Error("the editor's classes or the operators are wrong")
	}
}

func TestBothVersionsKnowTheirHeirsAndActions(t *testing.T) {
	for _, major := range []int{3, 4} {
		table := engines.Classes(t, major)
		if table.HeirsLack("Control", "pressed") || !table.HeirsLack("Timer", "pressed") || table.HeirsLack("Unknown", "pressed") {
			t.Errorf("Godot %d has wrong heirs", major)
		}
		if !slices.Contains(table.Actions, "ui_up") || len(table.Declarers("begins_with")) == 0 {
			t.Errorf("Godot %d lacks its actions or its built-in types", major)
		}
	}
}

const listed = "@gdgate-classes class\tOven\tNode\r\n@gdgate-classes method\tbake\t1\tint\t\n@gdgate-classes end\n"

func TestOnlyAWholeListIsKept(t *testing.T) {
	home := t.TempDir()
	for _, variable := range []string{"XDG_CACHE_HOME", "HOME", "LOCALAPPDATA"} {
		t.Setenv(variable, home)
	}
	starts := 0
	load := func(output string, err error) (*classes.Table, error) {
		return classes.Load(godot.Engine{Major: 3, Version: home}, t.TempDir(), func(string, ...string) (string, error) {
			starts++
			return output, err
		})
	}
	if _, err := load(listed[:60], nil); err == nil {
		t.Error("half a list was taken")
	}
	if _, err := load(listed, errors.New("timed out")); err == nil {
		t.Error("a failed run was taken")
	}
	for range 2 {
		if table, err := load(listed, nil); err != nil || len(table.Member("Oven", "bake").Params) != 2 {
			t.Fatal(err)
		}
	}
	cache, _ := os.UserCacheDir()
	if kept, _ := filepath.Glob(filepath.Join(cache, "gdgate", "classes", "*")); starts != 3 || len(kept) != 1 {
		t.Errorf("%d starts, and the cache has %q", starts, kept)
	}
}

func TestAnExtensionAddsToACopy(t *testing.T) {
	table := engines.Classes(t, 4)
	more, err := table.With(listed)
	if err != nil || !more.Descends("Oven", "Object") || more.HeirsLack("Node", "bake") || table.Knows("Oven") {
		t.Errorf("the extension's class is missing, or in the engine's own table: %v", err)
	}
}
