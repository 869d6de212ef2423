package session

import (
	"fmt"
	"testing"

	"gdgate/internal/godot/project"
	"gdgate/internal/plan"
	"gdgate/internal/sys/confine"
	"gdgate/internal/test/env"
)

const reachingGame = `
-- project.godot --
config_version=5
-- main.tscn --
[gd_scene format=3]
[ext_resource type="Script" path="res://main.gd" id="1"]
[node name="Main" type="Node"]
script = ExtResource("1")
%s
-- main.gd --
extends Node
func go():
	load(name)
	%s
-- addons/tool/plugin.gd --
func build():
	OS.execute("make", [])
-- tests/test_a.gd --
var server = HTTPRequest.new()
`

func TestWhatKeepsPlayFromStarting(t *testing.T) {
	none, offline := confine.Means{}, confine.Means{Files: true, Offline: true}
	network, saves := plan.Allowance{Network: true}, plan.Allowance{Folders: []string{"/home/ada/saves"}}
	for _, c := range []struct {
		node, line string
		means      confine.Means
		allowed    plan.Allowance
		want       string
	}{
		{line: `get_node("/root/Main").save("user://" + "/save.cfg") # OS.execute`},
		{line: `OS.create_process("game", [])`, want: "main.gd:4"},
		{line: `OS.create_process("game", [])`, means: offline},
		{line: `preload("res://addons/tool/plugin.gd")`, want: "addons/tool/plugin.gd:2"},
		{line: `save("C:/Users/ada/save.cfg")`, want: "main.gd:4"},
		{line: `save("res://../levels")`, want: "main.gd:4"},
		{line: `save(OS.get_system_dir(2))`, want: "main.gd:4"},
		{line: `save("/home/ada/saves/a.cfg")`, allowed: saves},
		{line: `save("/home/ada/other/a.cfg")`, allowed: saves, want: "main.gd:4"},
		{node: `[node name="Scores" type="HTTPRequest" parent="."]`, want: "main.tscn:5"},
		{node: `[node name="Scores" type="HTTPRequest" parent="."]`, allowed: network},
		{line: `peer.create_client(host, 1)`, means: offline},
		{line: `peer.create_server(1)`, means: none},
		{line: `peer.create_server(1); peer.create_client(host, 1)`, means: offline, want: "main.gd:4"},
	} {
		game, err := project.Load(env.Project(t, fmt.Sprintf(reachingGame, c.node, c.line)))
		if err != nil {
			t.Fatal(err)
		}
		got := ""
		reaches := reachesOf(&plan.Plan{Root: game.Dir, Project: game}, plan.Suite{Path: "main.tscn"})
		if reach, found := unstoppable(reaches, c.means, c.allowed); found {
			got = fmt.Sprintf("%s:%d", reach.File, reach.Line)
		}
		if got != c.want {
			t.Errorf("%s%s: got %q, want %q", c.node, c.line, got, c.want)
		}
	}
}
