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
-- .godot/imported/art.md5 --
-- .godot/imported/art.ctex --
`

func importerIn(t *testing.T, dir string) Importer {
	folder, err := state.Open(t.Context(), dir, func(string) {})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(folder.Close)
	engine := godot.Engine{Major: 4, Minor: 6, Version: "4.6"}
	return Importer{Engine: engine, State: folder, Hasher: tree.NewHasher(""), Own: []string{"gdgate.lock"}}
}

// afterImport leaves the project as if an import had just ended, and returns a call of Refresh.
// The files named in meanwhile are written as if while it ran, by the import itself if they start with +.
func afterImport(t *testing.T, dir string, meanwhile ...string) func(version string) string {
	must := func(err error) {
		if t.Helper(); err != nil {
			t.Fatal(err)
		}
	}
	im, game := importerIn(t, dir), load(t, dir)
	if _, err := os.Stat(game.Abs(project.ClassList)); err != nil {
		listed, _ := deriveLists(game)
		listed.uids[1] = "res://art.png"
		env.Write(t, game.Abs(project.ClassList), project.WriteClassList(listed.classes))
		env.Write(t, game.Abs(project.UIDList), string(project.WriteUIDList(listed.uids)))
	}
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
		im.Engine.Version = version
		why, err := im.Refresh(load(t, dir))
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

		{"project.godot", "config_version=5\n[application]\nconfig/name=\"Game\"\n[input]\njump={}", false},
		{"hero.gd", `class_name Other extends "base.gd"`, false}, {"hero.gd", "@tool\nclass_name Hero extends \"base.gd\"", false},
		{"hero.gd", removed, false}, {"plain.gd", "class_name Plain", false}, {"base.gd", "extends Node2D", false},
		{"hero.gd.uid", "uid://other", false}, {"plain.gd", removed, false}, {"room.tscn", `[gd_scene uid="uid://other"]`, false},
		{"new.tres", `[gd_resource uid="uid://new"]`, false}, {".godot/global_script_class_cache.cfg", "list=[{}]", false},

		{"project.godot", "config_version=5\n[rendering]\ntextures/vram_compression/import_etc2_astc=true", true},
		{"project.godot", "config_version=5\n[unheard]\nof=1", true}, {"plain.gd", "class_name Hero", true}, {"plain.gd.uid", "uid://b", true},
		{"baked.res", "edited", true}, {"new.gdextension", "", true}, {"Global.cs", "[GlobalClass] edited", true},
		{"film.ogv.uid", "uid://film", true},
		{"art.png", "edited", true}, {"art.png", removed, true}, {"art.png.import", "edited", true}, {"art.png.import", removed, true}, {"new.png", "", true},
		{".godot/imported/art.md5", "edited", true}, {".godot/imported/art.ctex", removed, true}, {".godot/uid_cache.bin", "new", true},
		{".godot/uid_cache.bin", removed, true}, {".godot", removed, true}, {".godot/" + unfinishedName, "", true},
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
			"level.tmx": true, "Global.cs": true, "a.gdextension": true,
			"project.godot": false, "hero.gd.uid": false, "new.gd": false, "Plain.cs": false, "notes.txt": false, "gdgate.lock": false,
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

func TestWhatAPluginNamesNeedsAnImport(t *testing.T) {
	const enabled = "[editor_plugins]\nenabled=PackedStringArray(\"res://tool/plugin.cfg\")\n"
	const plugin = "-- project.godot --\n" + enabled + `-- tool/plugin.cfg --
[plugin]
script="main.gd"
-- tool/main.gd --
const Reader = preload("reader.gd")
-- tool/reader.gd --
var size = Sizes.of(ProjectSettings.get_setting("display/window/size/viewport_width"))
`
	for _, c := range []struct {
		file, text string
		needed     bool
	}{
		{"new.gd", "class_name Sizes", true}, {"project.godot", enabled + "[display]\nwindow/size/viewport_width=9", true},
		{"new.gd", "class_name Other", false}, {"project.godot", enabled + "[display]\nwindow/size/viewport_height=9", false},
	} {
		dir := env.Project(t, imported+plugin)
		needed := afterImport(t, dir)
		env.Write(t, filepath.Join(dir, c.file), c.text)
		if why := needed("4.6"); (why != "") != c.needed {
			t.Errorf("%s, %q: the answer is %q", c.file, c.text, why)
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
