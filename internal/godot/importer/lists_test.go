package importer

import (
	"encoding/binary"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gdgate/internal/godot/project"
	"gdgate/internal/sys/tree"
	"gdgate/internal/test/env"
)

const scriptsOnly = `
-- project.godot --
config_version=5
-- base.gd --
extends Node2D
-- sub/base.gd --
extends Node3D
-- sub/only.gd --
extends Sprite2D
-- named.gd --
class_name Named extends Control
-- named.gd.uid --
uid://named
`

func load(t *testing.T, dir string) *project.Project {
	t.Helper()
	game, err := project.Load(dir)
	if err != nil {
		t.Fatal(err)
	}
	return game
}

// Each entry is what Godot 4.6.3 lists for the script.
func TestAClassIsListedAsTheEngineListsIt(t *testing.T) {
	for source, want := range map[string]string{
		"class_name A":                                `"base": &"RefCounted",`,
		"extends Named\nclass_name A":                 `"base": &"Named",`,
		"class_name A extends Gone":                   `"base": &"Gone",`,
		"class_name A extends Named.Inner":            `"base": &"",`,
		`class_name A extends "res://named.gd"`:       `"base": &"Control",`,
		`class_name A extends "uid://named"`:          `"base": &"Control",`,
		`class_name A extends "base.gd"`:              `"base": &"Node2D",`,
		`class_name A extends "only.gd"`:              `"base": &"",`,
		"class_name A extends Node\nfunc (:":          `"base": &"Node",`,
		"\ufeffclass_name A\r\nextends Node\r\n":      `"base": &"Node",`,
		`@icon("./i.svg") class_name A`:               `"icon": "res://sub/i.svg",`,
		"@icon(\"res://x/../i.svg\")\nclass_name A":   `"icon": "res://i.svg",`,
		"@tool\n@abstract\nclass_name A":              "\"is_abstract\": true,\n\"is_tool\": true,",
		"class_name A\n@abstract func f()":            `"is_abstract": false,`,
		"# no class_name B\nclass_name A\nvar a := 1": `"path": "res://sub/a.gd"`,
	} {
		derived, sure := deriveLists(load(t, env.Project(t, scriptsOnly+"-- sub/a.gd --\n"+source)))
		if !sure || !strings.Contains(derived.classes["A"].Text, want) {
			t.Errorf("%q: sure is %t, and the entry is %s", source, sure, derived.classes["A"].Text)
		}
	}
}

func TestWhatIsInDoubtIsLeftToTheEngine(t *testing.T) {
	for _, files := range []string{
		"-- a.gd --\nclass_name Named",
		"-- a.gd --\nclass_name A extends B\n-- b.gd --\nclass_name B extends A",
		"-- a.gd --\nclass_name A extends \"res://a.gd\"",
		"-- a.gd --\nclass_name A extends \"res://base.gd\".Inner",
		"-- a.gd --\nclass_name A extends \"res://.hidden.gd\"\n-- .hidden.gd --\n",
		"-- a.gd --\nvar a\nclass_name A",
		"-- a.gd --\nclass_name A\nvar a\nextends Node",
		"-- a.gd --\nclass_name A\n@tool\nextends Node",
		"-- a.gd --\nclass_name A\nextends",
		"-- a.gd --\n<<<<<<< HEAD\nclass_name A",
		"-- a.gd --\n-- a.gd.uid --\nuid://named",
		"-- a.gd --\n-- a.gd.uid --\n",
		"-- a.gd --\n-- a.gd.uid --\n<<<<<<< HEAD\nuid://a",
		"-- a.tscn --\n<<<<<<< HEAD\n[gd_scene uid=\"uid://a\"]",
		"-- a.gd --\nconst B = preload(\"uid://unmade\")",
		"-- a.tscn --\n[gd_scene]\n[ext_resource uid=\"uid://unmade\" path=\"res://base.gd\" id=\"1\"]",
		"-- a.gd --\nclass_name A extends ResourceFormatLoader",
		"-- .godot/extension_list.cfg --\nres://gone.gdextension",
	} {
		dir := env.Project(t, scriptsOnly+files)
		if why, err := importerIn(t, dir).Refresh(load(t, dir)); why == "" || err != nil {
			t.Errorf("%q needs no import (%v)", files, err)
		}
	}
}

func TestAProjectOfScriptsAndScenesIsListedWithNoImport(t *testing.T) {
	dir := env.Project(t, scriptsOnly+"-- a.tscn --\n[gd_scene uid=\"uid://room\"]\n-- b.tscn --\n[gd_scene uid=\"uid://not_valid\"]\n")
	im, game := importerIn(t, dir), load(t, dir)
	im.Engine.Minor = lastKnownMinor + 1
	if why, _ := im.Refresh(game); why == "" {
		t.Error("the lists were written for an unknown engine")
	}
	im.Engine.Minor = lastKnownMinor
	why, err := im.Refresh(game)
	listed := im.readLists(game).own
	if why != "" || err != nil || len(listed.classes) != 1 || len(listed.uids) != 2 ||
		listed.uids[uidNumber("uid://room")] != "res://a.tscn" {
		t.Errorf("the answer is %q (%v), and the lists are %v", why, err, listed)
	}
}

func TestAnAssetThatDidNotImportIsForgottenWithTheLastAsset(t *testing.T) {
	dir := env.Project(t, scriptsOnly)
	im := importerIn(t, dir)
	im.State.Store(barrenName, []Barren{{Name: "deleted.png"}})
	if why, err := im.Refresh(load(t, dir)); why != "" || err != nil || len(im.Barren()) > 0 {
		t.Errorf("the answer is %q (%v), and %v did not import", why, err, im.Barren())
	}
}

func TestTheListsOfAnOpenEditorAreLeftAloneOrMended(t *testing.T) {
	dir := env.Project(t, scriptsOnly)
	im, path := importerIn(t, dir), filepath.Join(dir, project.UIDList)
	refresh := func() {
		if why, err := im.Refresh(load(t, dir)); why != "" || err != nil {
			t.Fatal(why, err)
		}
	}
	// The editor adds an entry at the end, and writes how many it knows of.
	appendAsEditor := func(count uint32) {
		data, _ := os.ReadFile(path)
		binary.LittleEndian.PutUint32(data, count)
		env.Write(t, path, string(data)+string(project.WriteUIDList(map[uint64]string{uidNumber("uid://b"): "res://base.gd"})[4:]))
	}
	refresh()
	env.Write(t, filepath.Join(dir, "base.gd.uid"), "uid://b\n")
	appendAsEditor(2)
	before := tree.OwnStampOf(path)
	refresh()
	if tree.OwnStampOf(path) != before {
		t.Error("a list that was right has been written")
	}
	appendAsEditor(2)
	refresh()
	if after := tree.OwnStampOf(path); after.Size != before.Size {
		t.Errorf("an entry beyond the count stays: %d bytes for %d", after.Size, before.Size)
	}
}

func TestListsThatTheEngineWroteOtherwiseAreLeftToIt(t *testing.T) {
	dir := env.Project(t, imported+"-- .godot/global_script_class_cache.cfg --\nlist=[]\n")
	needed := afterImport(t, dir)
	unchanged := needed("4.6")
	env.Write(t, filepath.Join(dir, "new.gd"), "class_name New")
	if unchanged != "" || needed("4.6") != "classes or uids changed" {
		t.Errorf("the answers are %q and %q", unchanged, needed("4.6"))
	}
}
