package project

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"gdgate/internal/test/env"
)

func TestWhatAResourceNames(t *testing.T) {
	p, err := Load(env.Project(t, `-- project.godot --
-- a.tscn --
[gd_scene uid="uid://a"]
[ext_resource uid="uid://b" path="../b.gd" id="1"]
[sub_resource type="GDScript" id="2"]
script/source = "var a = \"res://in/code\"
"
[node name="A"]
levels = {1: ["res://c.tscn"]}
script = SubResource("2")
`))
	if err != nil {
		t.Fatal(err)
	}
	r := p.Resources["a.tscn"]
	if diff := cmp.Diff([]Reference{{"uid://b", 2}, {"../b.gd", 2}, {"res://c.tscn", 7}}, r.References); diff != "" {
		t.Error(diff)
	}
	if r.UID != "uid://a" || !r.Scripted || len(r.Scripts) != 1 || r.Scripts[0].LinesAbove != 3 || r.Scripts[0].Source != "var a = \"res://in/code\"\n" {
		t.Errorf("%+v", r)
	}
}
