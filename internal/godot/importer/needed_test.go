package importer

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gdgate/internal/godot"
	"gdgate/internal/godot/project"
	"gdgate/internal/sys/state"
	"gdgate/internal/sys/tree"
	"gdgate/internal/test/env"
)

const imported = `
-- project.godot --
config_version=5
-- base.gd --
extends Node
-- hero.gd --
class_name Hero extends "base.gd"
-- hero.gd.uid --
uid://hero
-- plain.gd --
-- plain.gd.uid --
uid://plain
-- room.tscn --
[gd_scene uid="uid://room"]
-- baked.res --
-- Global.cs --
[GlobalClass]
-- Plain.cs --
-- art.png --
-- art.png.import --
-- notes.txt --
-- .godot/global_script_class_cache.cfg --
list=[]
-- .godot/imported/art.md5 --
-- .godot/imported/art.ctex --
`

// afterImport leaves the project as if an import had just ended, and returns a call of Needed.
// The files named in meanwhile are written as if while it ran, by the import itself if they start with +.
func afterImport(t *testing.T, dir string, meanwhile ...string) func(version string) string {
	must := func(err error) {
		if t.Helper(); err != nil {
			t.Fatal(err)
		}
	}
	folder, err := state.Open(t.Context(), dir, func(string) {})
	must(err)
	t.Cleanup(folder.Close)
	im := Importer{Engine: godot.Engine{Major: 4, Version: "4.6"}, State: folder, Hasher: tree.NewHasher(""), Own: []string{"gdgate.lock"}}
	game, err := project.Load(dir)
	must(err)
	env.Write(t, im.marker(game), "")
	written := map[string]tree.Stamp{}
	for _, step := range meanwhile {
		name, byImport := strings.CutPrefix(step, "+")
		env.Write(t, game.Abs(name), "changed=1")
		if byImport {
			written[name], _ = tree.StampOf(game.Abs(name))
		}
	}
	must(im.conclude(&Result{Project: game}, written))
	return func(version string) string {
		game, err := project.Load(dir)
		must(err)
		im.Engine.Version = version
		why, err := im.Needed(game)
		must(err)
		return why
	}
}

func TestWhatNeedsAnImport(t *testing.T) {
	const removed = "removed"
	for _, c := range []struct {
		file, text string
		needed     bool
	}{
		{"notes.txt", "edited", false}, {"new.txt", "", false}, {"plain.gd", "var a", false}, {"new.gd", "var a", false}, {"Plain.cs", "edited", false},
		{"hero.gd", "class_name Hero extends \"base.gd\"\nvar a", false}, {"room.tscn", "[gd_scene uid=\"uid://room\"]\n[node]", false},

		{"project.godot", "config_version=5\n[application]", true},
		{"hero.gd", `class_name Other extends "base.gd"`, true}, {"hero.gd", "@tool\nclass_name Hero extends \"base.gd\"", true},
		{"hero.gd", removed, true}, {"plain.gd", "class_name Plain", true}, {"base.gd", "extends Node2D", true},
		{"hero.gd.uid", "uid://other", true}, {"plain.gd", removed, true}, {"room.tscn", `[gd_scene uid="uid://other"]`, true},
		{"new.tres", `[gd_resource uid="uid://new"]`, true}, {"baked.res", "edited", true}, {"new.gdextension", "", true}, {"Global.cs", "[GlobalClass] edited", true},
		{"art.png", "edited", true}, {"art.png", removed, true}, {"art.png.import", "edited", true}, {"art.png.import", removed, true}, {"new.png", "", true},
		{".godot/imported/art.md5", "edited", true}, {".godot/imported/art.ctex", removed, true}, {".godot/uid_cache.bin", "new", true},
		{".godot/global_script_class_cache.cfg", "list=[{}]", true}, {".godot", removed, true}, {".godot/" + unfinishedName, "", true},
		{".gdgate/" + recordName, removed, true},
	} {
		dir := env.Project(t, imported)
		needed := afterImport(t, dir)
		if c.text == removed {
			_ = os.RemoveAll(filepath.Join(dir, c.file))
		} else {
			env.Write(t, filepath.Join(dir, c.file), c.text)
		}
		if why := needed("4.6"); (why != "") != c.needed {
			t.Errorf("%s, %q: the answer is %q", c.file, c.text, why)
		}
	}
}

func TestAnotherEngineImportsAgain(t *testing.T) {
	if needed := afterImport(t, env.Project(t, imported)); needed("4.6") != "" || needed("4.7") != "the engine changed" {
		t.Errorf("%q, then %q", needed("4.6"), needed("4.7"))
	}
}

func TestAPluginMayImportAnyNewFile(t *testing.T) {
	for _, extender := range []string{"-- project.godot --\n[editor_plugins]\nenabled=PackedStringArray(\"res://plugin.cfg\")\n", "-- a.gdextension --\n"} {
		for file, want := range map[string]bool{
			"level.tmx": true, "project.godot": true, "hero.gd.uid": true, "Global.cs": true, "a.gdextension": true,
			"new.gd": false, "Plain.cs": false, "notes.txt": false, "gdgate.lock": false,
		} {
			dir := env.Project(t, imported+extender)
			needed := afterImport(t, dir)
			old, _ := os.ReadFile(filepath.Join(dir, file))
			if env.Write(t, filepath.Join(dir, file), string(old)+"\n"); (needed("4.6") != "") != want {
				t.Errorf("%s, with %q: the answer is %q", file, extender, needed("4.6"))
			}
		}
	}
}

func TestAnImportThatLeftNoWholeClassListIsNotRecorded(t *testing.T) {
	if afterImport(t, env.Project(t, imported+"-- .godot/global_script_class_cache.cfg --\nlist=[{\n"))("4.6") == "" {
		t.Error("it is built on")
	}
}

func TestAnImportIsRecordedOnlyIfAllThatChangedIsItsOwn(t *testing.T) {
	for written, recorded := range map[string]bool{
		"+base.gd.uid": true,
		"hero.gd.uid":  false, "art.png": false, "new.png": false, "room.tscn": false, "project.godot": false,
	} {
		if why := afterImport(t, env.Project(t, imported), strings.Fields(written)...)("4.6"); (why == "") != recorded {
			t.Errorf("with %s written, the answer is %q", written, why)
		}
	}
}
