package wiring

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"gdgate/gates"
	"gdgate/internal/godot/project"
	"gdgate/internal/test/env"
)

// engineMembers stands in for ClassDB: every class has these. engine_test.go asks the real one.
var engineMembers = strings.Fields(`hide show visible position name play queue get_node get_node_or_null has_node get_parent add_child connect emit_signal
	call_deferred has_method has_signal instantiate pressed toggled text unique_name_in_owner libraries root_node autoplay sprite_frames anim_player tree_root
	is_action_pressed get_axis add_action add_to_group get_nodes_in_group is_in_group exists add_user_signal reparent set_name add_animation_library get_image save_jpg action get_singleton action_has_event`)

func answer(q question) []string {
	whether := map[bool][]string{true: {"yes"}, false: {"no"}}
	switch q.topic {
	case sends:
		return map[string][]string{"pressed": {"yes"}, "toggled": {"yes 1"}}[q.name]
	case takes:
		return map[string][]string{"hide": {"yes 0 0"}}[q.name]
	case hasAction:
		return whether[strings.HasPrefix(q.name, "ui_")]
	case translates:
		return whether[q.name == "MENU_START"]
	case nodesOf:
		return []string{"node\t.\tNode3D\tfalse\tfalse", "node\tHull\tNode3D\tfalse\tfalse", "node\tHull/Player\tAnimationPlayer\tfalse\tfalse", "animation\tsail"}
	}
	if q.about == "Button" && q.name == "show_menu" {
		return whether[true]
	}
	return whether[slices.Contains(engineMembers, q.name)]
}

func surveyOf(game *project.Project) []gates.Finding {
	known, engine := readNames(game), newOracle()
	within := scope{covers: func(name string) bool { return !project.InAddons(name) }, testing: func(name string) bool { return strings.HasPrefix(name, "tests/") }}
	newSurvey(game, known, engine, within).run()
	for _, q := range engine.asked {
		engine.answers[q] = answer(q)
	}
	engine.consulted = true
	return newSurvey(game, known, engine, within).run()
}

var (
	marker    = regexp.MustCompile(`[#;]! (.*)`)
	shorthand = regexp.MustCompile(`@\(([^)]+)\)`)
)

// expand lets a scene write @(path) for an external resource, which is then listed at its end.
func expand(name, text string) string {
	if path.Ext(name) != ".tscn" && path.Ext(name) != ".tres" {
		return text
	}
	for _, parts := range shorthand.FindAllStringSubmatch(text, -1) {
		text = strings.ReplaceAll(text, parts[0], fmt.Sprintf("ExtResource(%q)", parts[1])) + fmt.Sprintf("[ext_resource path=\"res://%[1]s\" id=%[1]q]\n", parts[1])
	}
	return text
}

// TestMarkedLines wants a finding on each line of testdata that ends in "#! TEXT" or ";! TEXT", with that text in it, and on no other.
func TestMarkedLines(t *testing.T) {
	for _, name := range []string{"nodes", "heirs", "members", "connections", "stored", "animations", "names", "polling", "files"} {
		t.Run(name, func(t *testing.T) {
			archive, err := txtar.ParseFile("testdata/" + name + ".txtar")
			if err != nil {
				t.Fatal(err)
			}
			dir, want, got := t.TempDir(), map[string]string{}, map[string]string{}
			env.Write(t, dir+"/project.godot", "config_version=5\n")
			for _, file := range archive.Files {
				env.Write(t, dir+"/"+file.Name, expand(file.Name, string(file.Data)))
				for index, line := range strings.Split(string(file.Data), "\n") {
					if parts := marker.FindStringSubmatch(line); parts != nil {
						want[fmt.Sprintf("res://%s:%d", file.Name, index+1)] = parts[1]
					}
				}
			}
			game, err := project.Load(dir)
			if err != nil {
				t.Fatal(err)
			}
			for _, f := range surveyOf(game) {
				for _, at := range append(strings.Fields(f.Also), fmt.Sprintf("%s:%d", f.File, f.Line)) {
					if got[at] += f.Message + " / " + f.Hint; want[at] != "" && strings.Contains(got[at], want[at]) {
						got[at] = want[at]
					}
				}
			}
			if diff := cmp.Diff(want, got); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestOneCauseIsToldOnce(t *testing.T) {
	game, _ := project.Load(env.Project(t, "-- project.godot --\n-- a.gd --\nfunc f():\n\t$Gone/A.hide()\n\t$Gone/B.hide()\n-- a.tscn --\n"+
		expand("a.tscn", "[node name=\"A\" type=\"Node\"]\nscript = @(a.gd)\n")))
	if found := surveyOf(game); len(found) != 1 || found[0].Line != 2 || found[0].Also != "res://a.gd:3" {
		t.Errorf("%+v", found)
	}
}

func FuzzSurvey(f *testing.F) {
	f.Add(plantedScene, "extends Node\nvar a = b\nvar b = a\nfunc f(): a.get_node('../%X/').play('x')\n")
	f.Add("[node name=\"A\" instance=ExtResource(1)]\nscript = ExtResource(2)\n[node parent=\"../x\"]\n[ext_resource path=\"a.tscn\" id=1]\n[ext_resource path=\"a.gd\" id=2]\n", "extends 'a.gd'")
	dir := f.TempDir()
	env.Write(f, dir+"/project.godot", "")
	f.Fuzz(func(t *testing.T, scene, source string) {
		env.Write(t, dir+"/a.tscn", scene)
		env.Write(t, dir+"/a.gd", source)
		game, err := project.Load(dir)
		if err != nil {
			t.Fatal(err)
		}
		for _, finding := range surveyOf(game) {
			if finding.Line < 1 || finding.Message == "" {
				t.Errorf("%+v has no place or no message", finding)
			}
		}
	})
}
