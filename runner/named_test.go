package runner

import (
	"slices"
	"strings"
	"testing"

	"gdgate/gates"
	"gdgate/internal/godot/project"
	"gdgate/internal/rules"
	"gdgate/internal/test/env"
)

func TestCheckOfFilesKeepsWhatTheyCanBreak(t *testing.T) {
	game, err := project.Load(env.Project(t, `-- project.godot --
config_version=5
-- base.gd --
extends Node
-- hud.gd --
extends "res://base.gd"
-- hud.tscn --
[gd_scene format=3]
[ext_resource type="Script" path="res://hud.gd" id="1"]
[node name="Hud" type="Node"]
script = ExtResource("1")
-- main.gd --
extends Node
-- main.tscn --
[gd_scene format=3]
[ext_resource type="Script" path="res://main.gd" id="1"]
[ext_resource type="PackedScene" path="res://hud.tscn" id="2"]
[node name="Main" type="Node"]
script = ExtResource("1")
[node name="Hud" parent="." instance=ExtResource("2")]
-- loader.gd --
func make(): return load("res://hud.tscn")
-- alone.gd --
extends Node
-- alone.tscn --
[gd_scene format=3]
[node name="Alone" type="Node"]
-- data.json --
{}
`))
	if err != nil {
		t.Fatal(err)
	}
	in := func(rule *rules.Rule, file, message string) gates.Finding {
		return rule.Finding(gates.Place{File: "res://" + file, Line: 1}, message, "")
	}
	findings := map[string]gates.Finding{
		"base":    in(rules.CompileError, "base.gd", "slip"),
		"hud":     in(rules.MissingNode, "hud.gd", "no node"),
		"main":    in(rules.CompileError, "main.gd", "slip"),
		"parent":  in(rules.MissingNode, "main.gd", "no node"),
		"loader":  in(rules.MissingNode, "loader.gd", "no node"),
		"alone":   in(rules.CompileError, "alone.gd", "slip"),
		"class":   in(rules.CompileError, "alone.gd", `Could not find type "Hud" in the current scope.`),
		"moved":   in(rules.MissingFile, "alone.gd", "there is no res://old/hud.tscn"),
		"timeout": {Reason: gates.Timeout, File: "res://alone.gd"},
	}
	for named, want := range map[string]string{
		"hud.tscn":   "base hud loader moved parent timeout",
		"base.gd":    "base class hud loader parent timeout",
		"alone.gd":   "alone class moved timeout",
		"alone.tscn": "timeout",
		"data.json":  "alone base class hud loader main moved parent timeout",
	} {
		var kept []string
		concerns := concernOf(game, []string{named})
		for name, finding := range findings {
			if concerns(finding) {
				kept = append(kept, name)
			}
		}
		slices.Sort(kept)
		if got := strings.Join(kept, " "); got != want {
			t.Errorf("%s keeps %q, not %q", named, got, want)
		}
	}
}
