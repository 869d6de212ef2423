package scene

import (
	"strings"
	"testing"
)

func TestEachLineBelongsToANode(t *testing.T) {
	lines := [][2]string{
		{`[gd_scene format=3]`, ""},
		{`[ext_resource type="Script" path="res://unused.gd" id="1"]`, ""},
		{`[ext_resource type="PackedScene" path="res://door.tscn" id="2"]`, "Ui/Door"},
		{`[sub_resource type="Animation" id="a"]`, "Ui"},
		{`tracks/0/path = NodePath("Gone")`, "Ui"},
		{`[sub_resource type="AnimationLibrary" id="b"]`, "Ui"},
		{`_data = {"open": SubResource("a")}`, "Ui"},
		{`[node name="Main" type="Node"]`, "."},
		{`[node name="Ui" type="AnimationPlayer" parent="."]`, "Ui"},
		{`libraries = {"": SubResource("b")}`, "Ui"},
		{`[node name="Door" parent="Ui" instance=ExtResource("2")]`, "Ui/Door"},
		{`[connection signal="ready" from="Ui/Door" to="." method="gone"]`, "Ui/Door"},
	}
	var source strings.Builder
	for _, line := range lines {
		source.WriteString(line[0] + "\n")
	}
	file, _ := Read(strings.NewReader(source.String()))
	for i, line := range lines {
		if got := file.NodeAt(i + 1); got != line[1] {
			t.Errorf("%s belongs to %q, not %q", line[0], got, line[1])
		}
	}
}
