package kit

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gdgate/internal/plan"
)

// withShop is a project with the small game in testdata/shop. Its class names are ones that the kit must not depend on.
func withShop(t *testing.T) project {
	p := withKit(t, "[application]\nrun/main_scene=\"res://shop/title.tscn\"\n"+read(t, "testdata", "shop", "autoloads.cfg"))
	must(t, os.CopyFS(filepath.Join(p.dir, "shop"), os.DirFS("testdata/shop")))
	var classes []string
	for _, name := range strings.Fields("Stage Ledger Record Hands Clock Thing Session Game Locator Result Figure Analysis Outcome") {
		p.write(name+".gd", "class_name "+name+"\nextends Node\n")
		classes = append(classes, `{"base": &"Node", "class": &"`+name+`", "icon": "", "is_abstract": false, "is_tool": false, `+
			`"language": &"GDScript", "path": "res://`+name+`.gd"}`)
	}
	p.write(".godot/global_script_class_cache.cfg", "list=["+strings.Join(classes, ", ")+"]\n")
	return p
}

func (p project) play(suite string) transcript {
	p.t.Helper()
	p.write(suite, read(p.t, "testdata", suite))
	return p.run(plan.KitLauncher, "res://"+suite, "--fixed-fps", "60")
}

func TestAGameIsPlayedAndLeavesNoLeak(t *testing.T) {
	t.Parallel()
	withShop(t).play("test_game.gd").wantClean(t)
}

func TestASearchWorksInAGameThatHasClassesOfTheSameNames(t *testing.T) {
	t.Parallel()
	p := withShop(t)
	p.write("test_names.gd", `extends "res://addons/gdgate/suite.gd"
const Search = preload("res://addons/gdgate/search.gd")
func test_types() -> void:
	var analysis: Search.Analysis = Search.new(func(n, _a): return mini(n + 1, 3), [1], func(n): return n == 3).analyse(0)
	var result: Search.Result = analysis
	var outcome: Search.Outcome = result.outcome
	var reachable: Search.Figure = analysis.reachable
	check_equal([outcome, reachable.value], [Search.Outcome.FOUND, 4], "the search")
`)
	p.run("test_names.gd").wantClean(t)
}

func TestThePlayerSaysWhyItCannotGoOnAndNamesItsTargets(t *testing.T) {
	t.Parallel()
	out := withShop(t).play("test_player.gd")
	if !passingVerdict.MatchString(out.stdout) || strings.Contains(out.stderr, "SCRIPT ERROR") {
		t.Errorf("%s%s", out.stdout, out.stderr)
	}
}

func TestAFailedStepEndsItsTest(t *testing.T) {
	t.Parallel()
	out := withShop(t).play("failing_game.gd")
	var failures []string
	for line := range strings.Lines(out.stdout) {
		if strings.HasPrefix(line, "FAIL: ") {
			failures = append(failures, strings.TrimPrefix(line, "FAIL: res://"))
		}
	}
	want := `failing_game.gd:11: click "Tips": after 10 s, nothing matches. The nearest: "Tip", ...
failing_game.gd:18: expect Gold to read "1": after 1 s, it is "50"
shop/store.gd:...: an error cut test_an_error_of_the_game short: ...index '50'...
failing_game.gd:29: click "Tip": the next step began before this one ended; put await in front of it
failing_game.gd:35: click "Tip": the test ended before this step did; put await in front of it
failing_game.gd:39: start res://none.tscn: there is no scene res://none.tscn
failing_game.gd:44: wait for 1 s: this game is over; call Game.start in each test, or in before_each
failing_game.gd:50: wait for 1000000 s: ...test_too_long was still awaiting after 0.0 seconds
`
	if got := strings.Join(failures, ""); !wildcards(want).MatchString(got) || strings.Count(out.stderr, "SCRIPT ERROR") != 1 {
		t.Errorf("got:\n%s\nwant:\n%s\nstderr:\n%s", got, want, out.stderr)
	}
	out.wantText(t, "ok expect Gold to read \"49\"\n")
}

func TestARepeatableGameHasItsOwnClockAndSeeds(t *testing.T) {
	t.Parallel()
	p := withKit(t, "")
	p.write("dice.tscn", `[gd_scene format=3]
[ext_resource type="Script" path="res://dice.gd" id="1"]
[node name="Dice" type="Node"]
script = ExtResource("1")
`)
	p.write("dice.gd", `extends Node
var began := Time.get_ticks_msec() # it's "early
func read() -> Array:
	randomize()
	var again := RandomNumberGenerator.new()
	again.randomize()
	return [Time.get_ticks_msec() - began, "Time.get_ticks_msec() randomize()", OS.get_cmdline_args().has("--script"),
		randi(), again.randi(), RandomNumberGenerator.new().randi(), Time.get_unix_time_from_system()]
func capture() -> bool:
	Input.set_mouse_mode(Input.MOUSE_MODE_HIDDEN)
	var was_hidden := Input.mouse_mode == Input.MOUSE_MODE_HIDDEN
	Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
	return was_hidden and Input.get_mouse_mode() == Input.MOUSE_MODE_CAPTURED
func spin() -> void:
	var end := Time.get_ticks_msec() + 20
	while Time.get_ticks_msec() < end: pass
var ended := []
func sound(player: Node, pitch: float, loops: bool) -> Node:
	var tune := AudioStreamWAV.new()
	tune.mix_rate = 1000
	tune.data = PackedByteArray(range(20000))
	tune.loop_mode = AudioStreamWAV.LOOP_FORWARD if loops else AudioStreamWAV.LOOP_DISABLED
	tune.loop_end = 19999
	player.stream = tune
	player.pitch_scale = pitch
	player.finished.connect(ended.append.bind(player))
	add_child(player)
	player.play()
	return player
var position := 0.0
func _process(_delta):
	if get_child_count() > 0: position = get_child(0).get_playback_position()
func hum() -> AudioStreamGeneratorPlayback:
	var player := AudioStreamPlayer.new()
	player.stream = AudioStreamGenerator.new()
	add_child(player)
	player.play()
	var playback: AudioStreamGeneratorPlayback = player.get_stream_playback()
	while playback.push_frame(Vector2.ZERO): pass
	return playback
func thumbnail() -> Vector2i:
	var picture := get_viewport().get_texture().get_image()
	return picture.get_size()
func request(path: String) -> Error:
	var result := ResourceLoader.load_threaded_request(path, "Resource")
	return result
`)
	p.write("slow.gd", "extends Resource\nfunc _init():\n\tOS.delay_msec(200)\n")
	p.write("slow.tres", `[gd_resource type="Resource" format=3]
[ext_resource type="Script" path="res://slow.gd" id="1"]
[resource]
script = ExtResource("1")
`)
	p.play("test_repeatable.gd").wantClean(t)
}

func TestTheMouseLeavesBeforeTheGameIsClosed(t *testing.T) {
	t.Parallel()
	p := withKit(t, "")
	p.write("card.tscn", `[gd_scene format=3]
[sub_resource type="GDScript" id="1"]
script/source = "extends Node
@onready var tip := $Tip
func _ready():
	$Card.mouse_exited.connect(func(): print('left in the tree: ', tip.is_inside_tree()))
"
[node name="Table" type="Node"]
script = SubResource("1")
[node name="Card" type="Button" parent="."]
text = "Card"
[node name="Tip" type="Node" parent="."]
`)
	p.write("test_hover.gd", `extends "res://addons/gdgate/suite.gd"
const Game = preload("res://addons/gdgate/game.gd")
func test_hover() -> void:
	var game := await Game.start(self, "res://card.tscn")
	await game.text("Card").hover()
`)
	p.run("test_hover.gd").wantText(t, "left in the tree: true")
}

func TestADialogKeepsItsSizeWithNoScreen(t *testing.T) {
	t.Parallel()
	p := withKit(t, "")
	p.write("desk.tscn", `[gd_scene format=3]
[node name="Desk" type="Node"]
[node name="Dialog" type="Window" parent="."]
size = Vector2i(400, 200)
visible = false
[node name="Save" type="Button" parent="Dialog"]
offset_left = 300.0
text = "Save"
`)
	p.write("test_dialog.gd", `extends "res://addons/gdgate/suite.gd"
const Game = preload("res://addons/gdgate/game.gd")
func test_sizes() -> void:
	var game := await Game.start(self, "res://desk.tscn")
	var dialog: Window = game.node("Dialog").get_node()
	dialog.popup_centered()
	await game.text("Save").click()
	check_equal(dialog.size, Vector2i(400, 200), "its own size")
	dialog.hide()
	dialog.popup_centered(Vector2i(500, 300))
	check_equal(dialog.size, Vector2i(500, 300), "the size that was asked for")
	dialog.hide()
	dialog.position = Vector2i(10, 40)
	dialog.popup()
	check_equal(dialog.size, Vector2i(500, 300), "where it was put")
`)
	p.run("test_dialog.gd", "--fixed-fps", "60").wantClean(t)
}

func TestAListTooLowForItsScrollBarIsOnlyOutOfReach(t *testing.T) {
	t.Parallel()
	p := withKit(t, "")
	p.write("list.tscn", `[gd_scene format=3]
[node name="List" type="ItemList"]
offset_left = 100.0
offset_right = 200.0
offset_bottom = 2.0
item_count = 4
item_0/text = "A"
item_1/text = "B"
item_2/text = "C"
item_3/text = "Last"
[node name="Layer" type="CanvasLayer" parent="."]
[node name="Cover" type="Panel" parent="Layer"]
offset_right = 500.0
offset_bottom = 500.0
`)
	p.write("test_list.gd", `extends "res://addons/gdgate/suite.gd"
const Game = preload("res://addons/gdgate/game.gd")
func test_click() -> void:
	var game := await Game.start(self, "res://list.tscn")
	game.limit_seconds = 0.2
	await game.of_class("VScrollBar").click()
`)
	out := p.run("test_list.gd", "--fixed-fps", "60")
	if !strings.Contains(out.stdout, "it is outside the visible part") || strings.Contains(out.stderr, "SCRIPT ERROR") {
		t.Errorf("%s%.2000s", out.stdout, out.stderr)
	}
}

func TestARepeatableTestOutlivesTheGame(t *testing.T) {
	t.Parallel()
	p := withKit(t, "")
	p.write("door.gd", `extends Node
func _ready():
	$Now.pressed.connect(get_tree().quit)
	$Later.pressed.connect(func(): $Later.get_tree().call_deferred("quit"))
	$Badly.pressed.connect(func(): get_tree().quit(3))
	get_window().close_requested.connect(func(): FileAccess.open("user://closed", FileAccess.WRITE))
`)
	scene := "[gd_scene format=3]\n[ext_resource type=\"Script\" path=\"res://door.gd\" id=\"1\"]\n" +
		"[node name=\"Door\" type=\"VBoxContainer\"]\nscript = ExtResource(\"1\")\n"
	for _, name := range []string{"Now", "Later", "Badly"} {
		scene += "[node name=\"" + name + "\" type=\"Button\" parent=\".\"]\ntext = \"" + name + "\"\n"
	}
	p.write("door.tscn", scene)
	p.write("test_door.gd", `extends "res://addons/gdgate/suite.gd"
const Game = preload("res://addons/gdgate/game.gd")
const REPEATABLE = true
func test_quits() -> void:
	var game := await Game.start(self, "res://door.tscn")
	for way in ["Now", "Later"]:
		await game.text(way).click()
		check(current_scene == null, way + " ends the game")
		await game.restart()
	await game.close_window()
	check(current_scene == null and FileAccess.file_exists("user://closed"), "the game hears of the close")
	await game.wait(1)
	await game.text("Now").click()
func test_quits_badly() -> void:
	var game := await Game.start(self, "res://door.tscn")
	await game.text("Badly").click()
func test_quits_badly_between_steps() -> void:
	var game := await Game.start(self, "res://door.tscn")
	current_scene.get_node("Badly").pressed.emit()
	await game.restart()
`)
	run := p.run("test_door.gd")
	run.wantText(t, `test_door.gd:13: click "Now": the game has quit`)
	run.wantText(t, `test_door.gd:16: click "Badly": the game quit with code 3`)
	run.wantText(t, `test_door.gd:18: after this step, the game quit with code 3`)
	run.wantText(t, "FAIL - 3 of 16 checks failed")
}
