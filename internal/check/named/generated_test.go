package named_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gdgate/gates"
	"gdgate/internal/check/named"
	"gdgate/internal/check/wiring"
	"gdgate/internal/test/checktest"
	"gdgate/internal/test/env"
)

var (
	seed     = flag.Uint64("seed", 1, "which programs are generated")
	programs = flag.Int("programs", 700, "how many programs are generated")
)

// A program takes a value, passes it along some flows, and uses it. No value is null where it can be joined with another.
var (
	values = []string{
		"1", "2.5", "true", `"5"`, `&"name"`, `^"Clock"`, "Vector2.ONE", "Vector2i.ONE", "Vector3.ONE", "Color.RED", "[1]", `["a", 2]`, "[]",
		"[1] as Array[int]", `PackedStringArray(["a"])`, "PackedInt32Array([1])",
		`{"a": 1}`, "{1: 2}", `{"a": 1}.keys()`, "[1].map(func(n): return n)", "get_children()",
		"$Clock", "$Title", "$Oven", "self", "get_child(0)", "get_tree()", "Oven.new()", `preload("oven.tscn").instantiate()`, "Resource.new()",
		"RectangleShape2D.new()", "$Oven.bake", "$Oven.bake.bind(1)", "$Title.text", "$Title.size.x", "$Oven.heat", "$Oven.tray", "$Clock.timeout",
		`"%d of %s"`, `"%s"`, "Transform2D()", "3 / 2", `"a b".split(" ")`, "Oven",
		`JSON.parse_string("[1]")`, `JSON.parse_string('{"a": [1]}').a`, "get_tree().root",
	}
	// In a flow, @ is the value, # a number of its own, and the last line the value that comes out. Lines before "--" are members.
	flows = []string{
		"--\nvar local# = @\nlocal#",
		"--\nvar late#\nlate# = @\nlate#",
		"var member#\n--\nmember# = @\nmember#",
		"var changed#\nfunc change#(): changed# = OTHER\n--\nchanged# = @\nif flag: change#()\nchanged#",
		"func pass#(given): return given\n--\npass#(@)",
		"func pick#(a, b):\n\tif flag: return a\n\treturn b\n--\npick#(@, OTHER)",
		"signal sent#(what)\nvar got#\nfunc take#(what): got# = what\n--\nsent#.connect(take#)\nsent#.emit(@)\ngot#",
		"--\nvar list# = [@, OTHER]\nlist#[int(flag)]",
		"--\nvar grown# = [OTHER]\ngrown#.push_front(@)\ngrown#[0]",
		"--\nvar table# = {key = @}\ntable#.key",
		"--\nvar reset# = {key = OTHER}\nreset#.key = @\nreset#.key",
		"--\nvar either# = @\nif flag: either# = OTHER\neither#",
		"--\nvar each#\nfor item# in [@]: each# = item#\neach#",
		"var named# = OTHER\n--\nset(\"named#\", @)\nnamed#",
		"--\n$Oven.spare# = @\n$Oven.spare#",
	}
	uses = []string{
		"print(@.text)", "print(@.wait_time)", "print(@.x)", "print(@.a)", "print(@.extents)", "print(@.heat)", "@.stop()", "print(@.length())", "print(@.size())",
		"@.bake(1)", `@.bake("rye", 2)`, "@.bake()", "@.start(1, 2)", "$Oven.bake(@)", "$Oven.fill(@)", "Oven.new().fill(@)",
		"$Oven.watch(@)", "$Clock.start(@)", "$Title.set_text(@)",
		"print(is_ancestor_of(@))", "$Title.text = @", "$Title.modulate = @", "$Title.position = @", "$Clock.wait_time = @", "$Oven.heat = @", "$Oven.tray = @",
		"$Oven.label = @", "var _v: int = @", "var _v: String = @", "var _v: Vector2 = @", "var _v: Array[int] = @", "var _v: Array = @", "var _v: Timer = @",
		"var _v: Oven = @", "var _v: Color = @", "var _v: NodePath = @", "var _v: PackedStringArray = @", "var _v: Dictionary = @",
		"print(@ + OTHER)", "print(@ == OTHER)", "print(@ < OTHER)", "print(@ * OTHER)", "print(@ % OTHER)", `print("%d" % @)`, `print("%s, %s" % @)`,
		`print(@["b"])`, "print(@[0])", "@.call()", "@.call(OTHER)", "$Oven.done.connect($Oven.watch); $Oven.done.emit(@)",
		"$Clock.timeout.connect($Oven.bake.bind(@)); $Clock.timeout.emit()", `create_tween().tween_property(@, "wait_time", 1.0, 1.0)`,
	}
)

const oven = `extends Node
signal done(what)
var heat: int = 200
var label: String
var tray: Array[int] = [1]
func bake(_loaves: int, _minutes = 1): pass
func fill(_loaves: Array[int]): pass
func watch(_clock: Timer): pass
`

const room = `[gd_scene format=3]
[ext_resource type="Script" path="res://%s.gd" id="1"]
[ext_resource type="PackedScene" path="res://oven.tscn" id="2"]
[node name="Room" type="Node"]
script = ExtResource("1")
[node name="Clock" type="Timer" parent="."]
[node name="Title" type="Label" parent="."]
[node name="Oven" parent="." instance=ExtResource("2")]
`

// The runner plays each program both ways.
const runner = `extends SceneTree
func _initialize():
	await process_frame
	for i in %d:
		for flag in [false, true]:
			printerr("@program p", i)
			var room = load("res://p%%d.tscn" %% i).instantiate()
			root.add_child(room)
			room.set("flag", flag)
			play(room)
			room.free()
	printerr("@program end")
	OS.kill(OS.get_process_id())
func play(room):
	room.run()
`

// generate returns a program whose last line is the use, and the members that it needs on the oven.
func generate(random *rand.Rand, id int) (source, ofOven string) {
	pick := func(from []string) string { return from[random.IntN(len(from))] }
	members, body, value := "", "", "("+pick(values)+")"
	for step := range random.IntN(4) {
		number := fmt.Sprint(id, "_", step)
		flow := strings.NewReplacer("#", number, "@", value, "OTHER", "("+pick(values)+")").Replace(pick(flows))
		declared, lines, _ := strings.Cut(flow, "--\n")
		last := strings.LastIndexByte(lines, '\n') + 1
		members, body, value = members+declared, body+lines[:last], lines[last:]
		if strings.Contains(flow, "spare"+number) {
			ofOven += "var spare" + number + "\n"
		}
	}
	body += "var other = " + pick(values) + "\n" + strings.NewReplacer("@", value, "OTHER", "other").Replace(pick(uses))
	return "extends Node\nconst Oven = preload(\"oven.gd\")\nvar flag\n" + members + "func run():\n\t" + strings.ReplaceAll(body, "\n", "\n\t") + "\n", ofOven
}

// TestARedFindingIsAnErrorWhenItsLineRuns holds the inference and its rules to the real engine.
func TestARedFindingIsAnErrorWhenItsLineRuns(t *testing.T) {
	engine, dir := env.Godot(t), t.TempDir()
	random := rand.New(rand.NewPCG(*seed, 0))
	files := map[string]string{
		"project.godot": "config_version=5\n", "oven.gd": oven, "addons/runner.gd": fmt.Sprintf(runner, *programs),
		"oven.tscn": "[gd_scene format=3]\n[ext_resource type=\"Script\" path=\"res://oven.gd\" id=\"1\"]\n[node name=\"Stove\" type=\"Node\"]\nscript = ExtResource(\"1\")\n",
	}
	for id := range *programs {
		name := fmt.Sprint("p", id)
		source, ofOven := generate(random, id)
		files[name+".gd"], files[name+".tscn"] = source, fmt.Sprintf(room, name)
		files["oven.gd"] += ofOven
	}
	for name, text := range files {
		env.Write(t, filepath.Join(dir, name), text)
	}
	cmd := exec.CommandContext(t.Context(), engine, "--headless", "--path", dir, "--script", "addons/runner.gd")
	cmd.Env = env.Environ(t.TempDir())
	var stderr strings.Builder
	cmd.Stderr = &stderr
	_ = cmd.Run() // the runner ends its own process
	plays := map[string][]string{}
	for _, play := range strings.Split(stderr.String(), "@program ")[1:] {
		name, said, _ := strings.Cut(play, "\n")
		plays[name+".gd"] = append(plays[name+".gd"], said)
	}
	if plays["end.gd"] == nil {
		t.Fatalf("the engine stopped early:\n%s", stderr.String()[max(0, stderr.Len()-2000):])
	}

	found := map[gates.Kind]int{}
	for _, finding := range slices.Concat(checktest.Run(t, dir, named.Check{}), checktest.Run(t, dir, wiring.Check{})) {
		for _, at := range finding.Places() {
			name := strings.TrimPrefix(at.File, "res://")
			if finding.Grade == gates.Guess || plays[name] == nil {
				continue
			}
			found[finding.Rule]++
			for _, said := range plays[name] {
				if !strings.Contains(said, fmt.Sprintf("%s:%d)", at.File, at.Line)) && !strings.Contains(plays[name][0], "Parse Error") {
					t.Errorf("%s: %s, but the engine said %q of\n%s", at, finding.Message, said, files[name])
					break
				}
			}
		}
	}
	t.Log(found)
	for _, rule := range strings.Fields("argument-count argument-type assignment-type untyped-array format-values operand-types missing-method missing-property") {
		if found[gates.Kind(rule)] == 0 {
			t.Errorf("no program drew a finding of %s", rule)
		}
	}
}
