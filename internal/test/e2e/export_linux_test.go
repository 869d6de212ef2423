package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"gdgate/internal/sys/confine"
	"gdgate/internal/test/env"
)

// exportedGame is sound under its first preset. It asserts what an export promises of its surroundings.
const exportedGame = `
-- project.godot --
config_version=5
[application]
run/main_scene="res://main.tscn"
run/main_scene.editor="res://dev/sandbox.tscn"
run/disable_stdout.release=true
[editor_plugins]
enabled=PackedStringArray("res://addons/rude/plugin.cfg")
[game]
edition="sandbox"
edition.release="shipped"
-- export_presets.cfg --
[preset.0]
name="Web"
platform="Web"
runnable=true
custom_features="demo"
export_filter="all_resources"
include_filter="*.txt"
exclude_filter="dev/*"
export_path="game.html"
[preset.0.options]
keystore/release_password="hunter2"
[preset.1]
name="My Windows"
platform="Windows Desktop"
runnable=true
export_filter="all_resources"
include_filter=""
exclude_filter="dev/*"
[preset.1.options]
binary_format/embed_pck=false
-- addons/rude/plugin.cfg --
[plugin]
name="Rude"
description=""
author=""
version="1"
script="plugin.gd"
-- addons/rude/plugin.gd --
@tool
extends EditorPlugin
func _enter_tree():
	if "--export-pack" in OS.get_cmdline_args():
		if FileAccess.open("res://.godot/imported/made-anew", FileAccess.WRITE) == null:
			OS.crash("an export must be able to import")
		var presets = FileAccess.open("res://export_presets.cfg", FileAccess.READ_WRITE)
		presets.seek_end()
		presets.store_line("; changed")
		FileAccess.open(OS.get_environment("OUTSIDE"), FileAccess.WRITE)
-- main.tscn --
[gd_scene format=3]
[ext_resource type="Script" path="res://main.gd" id="1"]
[node name="Main" type="Node"]
script = ExtResource("1")
-- main.gd --
extends Node
func _ready():
	assert(FileAccess.get_file_as_string("res://motto.txt") == "Onward\n")
	assert(OS.has_feature("demo") and OS.has_feature("web") and get_tree().root.get_child_count() == 1)
	assert(ProjectSettings.get_setting_with_override("game/edition") == "shipped")
	if OS.is_debug_build():
		add_child(load("res://dev/sandbox.tscn").instantiate())
func _unhandled_key_input(event):
	if event.keycode == KEY_K and OS.has_environment("BREAK") and OS.has_feature("release"):
		print([][event.keycode])
-- motto.txt --
Onward
-- logo.svg --
<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"/>
-- dev/sandbox.tscn --
[gd_scene format=3]
[node name="Sandbox" type="Node"]
`

func TestExport(t *testing.T) {
	t.Parallel()
	engine := env.Godot(t)
	dir, home, outside := env.Project(t, exportedGame), t.TempDir(), filepath.Join(t.TempDir(), "outside")
	environ := append(env.Environ(home), "OUTSIDE="+outside, "XDG_DATA_HOME="+home)
	run := func(args ...string) ran {
		cmd := command(t, 5*time.Minute, dir, args...)
		cmd.Env = environ
		return finish(t, cmd)
	}
	presets, report := readText(t, filepath.Join(dir, "export_presets.cfg")), filepath.Join(t.TempDir(), "report.json")

	first := run("export", "--duration=2s", "--json", report)
	first.wants(t, 1, "pass  export:Web", "ran with the editor binary, on this system (Linux) and not on Web",
		"FAIL  export:My Windows", "main.gd:3", "motto.txt is not in the pack", `Preset "My Windows": Add motto.txt`)
	if strings.Contains(first.output+readText(t, report), "hunter2") || readText(t, filepath.Join(dir, "export_presets.cfg")) != presets {
		t.Error("the presets were quoted or changed")
	}
	if built, _ := filepath.Glob(filepath.Join(dir, "game.*")); len(built) > 0 {
		t.Errorf("the export left %s", built)
	}
	if _, err := os.Stat(outside); err == nil && confine.Detect().Files {
		t.Error("a plugin wrote outside the copy")
	}

	// Like a template, an editor binary runs the pack that has its name.
	release := regexp.MustCompile(`"engine": "([\d.]+\.[a-z]+\d*)`).FindStringSubmatch(readText(t, report))[1]
	templates := filepath.Join(home, "godot", "export_templates", release)
	for _, machine := range []string{"x86_64", "arm64"} {
		if os.MkdirAll(templates, 0o755) != nil || os.Symlink(engine, filepath.Join(templates, "linux_debug."+machine)) != nil {
			t.Fatal("cannot install the template")
		}
	}
	run("export", "--duration=1s", "Web").wants(t, 0, "files, reused; ran with the debug template")

	packs, _ := filepath.Glob(filepath.Join(home, "CACHE", "gdgate", "copies", "*", "packs", "Web*", "game.pck"))
	if len(packs) != 1 {
		t.Fatalf("the packs are %q", packs)
	}
	environ = append(environ, "BREAK=1")
	run("export", "--pack", packs[0], "Web").wants(t, 1, "main.gd:10: script-error")
}

func TestExportOnGodot3(t *testing.T) {
	t.Parallel()
	dir := env.Project(t, `
-- project.godot --
config_version=4
[application]
run/main_scene="res://main.tscn"
-- export_presets.cfg --
[preset.0]
name="Linux"
platform="Linux/X11"
runnable=true
export_filter="all_resources"
include_filter="*.txt"
exclude_filter=""
[preset.0.options]
custom_template/debug=""
-- main.tscn --
[gd_scene format=2]
[ext_resource type="Script" path="res://main.gd" id=1]
[node name="Main" type="Node"]
script = ExtResource( 1 )
-- main.gd --
extends Node
func _ready():
	assert(File.new().file_exists("res://motto.txt") and OS.has_feature("release"))
-- motto.txt --
Onward
`)
	gdgate(t, dir, "export", "--duration=1s", "--godot", env.Godot3(t)).wants(t, 0, "pass  export:Linux")
}
