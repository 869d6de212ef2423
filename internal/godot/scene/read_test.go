package scene

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const sample = `[gd_scene load_steps=2 format=3 uid="uid://abc"]

[ext_resource type="Script" path="res://a.gd" id="1_a"]
[ext_resource path="res://b.tscn" type="PackedScene" id=2]

; a comment
[sub_resource type="GDScript" id="s"]
script/source = "extends Node
[node name=\"Not\"]
"

[node name="Root" type="Node" groups=["a", "b"] node_paths=PackedStringArray("door")]
script = ExtResource("1_a")
data = PackedByteArray(1, 2,
3)
door = NodePath("Hall/D\u00e9r")
"a = b" = -1e-05
0:0/0 = 0
list = Array[ExtResource("1_a")]([SubResource("s"), null])
table = {
&"run": Vector2(1, 2),
"keys": [Object(InputEventKey,"device":-1,"script":null)]
}

[node name="Old" parent="." instance=ExtResource( 2 )]
`

func show(v Value) string {
	var items []string
	for _, item := range v.Items {
		items = append(items, show(item))
	}
	if v.Kind == Word || v.Kind == String {
		return v.Text
	}
	return v.Text + "(" + strings.Join(items, " ") + ")"
}

func read(t testing.TB, text string) *File {
	file, err := Read(strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestValuesAndTheirLines(t *testing.T) {
	want := []string{
		"12 name=Root", "12 type=Node", "12 groups=(a b)", "12 node_paths=(door)", "13 script=ExtResource(1_a)", "14 data=PackedByteArray()",
		"16 door=NodePath(Hall/Dér)", "17 a = b=-1e-05", "18 0:0/0=0", "19 list=(SubResource(s) null)",
		"20 table=(run Vector2() keys (Object(InputEventKey device -1 script null)))",
	}
	for name, text := range map[string]string{"clean": sample, "saved on Windows": byteOrderMark + strings.ReplaceAll(sample, "\n", "\r\n")} {
		file := read(t, text)
		if file.Err != nil || len(file.Sections) != 6 {
			t.Fatalf("%s: %d sections, %v", name, len(file.Sections), file.Err)
		}
		root, old := file.Sections[4], file.Sections[5]
		var got []string
		for _, field := range append(root.Attrs, root.Props...) {
			got = append(got, fmt.Sprintf("%d %s=%s", field.Line, field.Key, show(field.Value)))
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
		if file.External(old.Attrs.Get("instance")) != file.Sections[2] || file.Internal(root.Props.Get("list").Items[0]) != file.Sections[3] {
			t.Errorf("%s: ids are not followed", name)
		}
	}
}

func TestWhatCannotBeReadIsPlacedAndPassedOver(t *testing.T) {
	for broken, line := range map[string]int{
		"<<<<<<< HEAD\na = 1\n=======\na = 2\n>>>>>>> other\n": 2,
		"a = 1\nb = [1 2]\n":                              3,
		"a = " + strings.Repeat("[", 100*MaxDepth) + "\n": 2,
	} {
		file := read(t, "[gd_scene]\n"+broken+"[node name=\"After\"]\n")
		if file.Err == nil || file.Err.Line != line || len(file.Sections) != 2 {
			t.Errorf("%.30q: %v, %d sections", broken, file.Err, len(file.Sections))
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(sample)
	f.Fuzz(func(t *testing.T, text string) {
		if err := read(t, text).Err; err != nil && (err.Line < 1 || err.Line > 1+strings.Count(text, "\n")) {
			t.Errorf("%v is outside the file", err)
		}
	})
}
