package e2e

import (
	"fmt"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gdgate/internal/report"
	"gdgate/internal/scenerun/screenshot"
	"gdgate/internal/test/env"
)

// The game is square and is stretched to the window. An autoload draws a blue badge over every scene.
const drawnProject = `-- project.godot --
config_version=5
[autoload]
Badge="*res://badge.gd"
[display]
window/size/viewport_width=100
window/size/viewport_height=100
window/size/mode=3
window/stretch/mode="viewport"
[application]
run/low_processor_mode=true
-- gdgate.toml --
strict = true
verdict = '^ALL IS WELL$'
[[screenshot]]
scenes = ["page.tscn"]
sizes = ["100x200", "2400x200"]
wait = "200ms"
variants = [
  { name = "red", env = { INK = "ff0000" } },
  { name = "late", env = { INK = "00ff00" }, args = ["late"] },
  { name = "empty" },
  { name = "broken", env = { INK = "ff0000" }, args = ["broken"] },
  { name = "quits", args = ["quits"] },
  { name = "complains", env = { INK = "ff0000" }, args = ["complains"] },
]
-- badge.gd --
extends CanvasLayer
func _ready():
	var badge = ColorRect.new()
	badge.color = Color.BLUE
	badge.size = Vector2(10, 10)
	add_child(badge)
-- page.tscn --
[gd_scene format=3]
[ext_resource type="Script" path="res://page.gd" id="1"]
[node name="Page" type="Node2D"]
script = ExtResource("1")
-- page.gd --
extends Node2D
func _ready():
	assert(get_tree().current_scene == self)
	var args = OS.get_cmdline_user_args()
	if "quits" in args:
		get_tree().quit()
	if "complains" in args:
		push_error("no font")
	if "late" in args:
		hide()
		await get_tree().create_timer(0.15).timeout
		show()
func _draw():
	if OS.has_environment("INK"):
		draw_rect(Rect2(25, 25, 50, 50), Color(OS.get_environment("INK")))
	if "broken" in OS.get_cmdline_user_args():
		[].front().gone()
`

func TestScreenshotsShowTheSceneAndAreJudged(t *testing.T) {
	t.Parallel()
	env.Godot(t)
	dir := env.Project(t, drawnProject)
	cmd := replaying(t, dir, "--json", "run.json", "--html", "run.html")
	cmd.Env = append(cmd.Env, "DISPLAY=", "WAYLAND_DISPLAY=")
	finish(t, cmd).wants(t, 1, "gdgate tested itself", "RED  4 of 6 suites failed",
		"page.tscn: fail-verdict: the 100x200 picture is blank once the autoloads are hidden",
		"page.gd:17: script-error", "no-verdict: the 2400x200 picture is missing", "page.gd:8: engine-error: no font")

	data, _ := os.ReadFile(filepath.Join(dir, "run.json"))
	run, err := report.Parse(data)
	if err != nil {
		t.Fatal(err)
	}
	if !slices.ContainsFunc(run.Controls, func(c report.Control) bool { return c.AsPlanted && c.Name == screenshot.BlankControl }) {
		t.Errorf("no control shows that a blank picture is seen: %+v", run.Controls)
	}
	blue, bars := color.NRGBA{0, 0, 255, 255}, color.NRGBA{}
	for i, ink := range []color.NRGBA{{255, 0, 0, 255}, {0, 255, 0, 255}} {
		suite := run.Suites[i]
		if suite.Result != report.Pass || suite.Checks != 2 || len(suite.Artifacts) != 2 {
			t.Fatalf("%+v", suite)
		}
		wantPixels(t, filepath.Join(dir, suite.Artifacts[0]), map[[2]int]color.NRGBA{{50, 100}: ink, {5, 55}: blue, {50, 45}: bars})
		wantPixels(t, filepath.Join(dir, suite.Artifacts[1]), map[[2]int]color.NRGBA{{1200, 100}: ink, {1115, 15}: blue, {1095, 15}: bars})
	}
	page, _ := os.ReadFile(filepath.Join(dir, "run.html"))
	if got := strings.Count(string(page), `src="data:image/png`); got != 10 {
		t.Errorf("the page has %d pictures, want two of each variant that did not quit", got)
	}
}

func wantPixels(t *testing.T, path string, pixels map[[2]int]color.NRGBA) {
	t.Helper()
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	picture, err := png.Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	if size := picture.Bounds().Size(); fmt.Sprintf("%dx%d.png", size.X, size.Y) != filepath.Base(path) {
		t.Errorf("%s has the size %v", path, size)
	}
	for at, want := range pixels {
		if got := color.NRGBAModel.Convert(picture.At(at[0], at[1])); got != want {
			t.Errorf("%s at %v is %v, want %v", path, at, got, want)
		}
	}
}

// The project's warnings bind gdgate's own scripts too.
func TestPicturesAreComparedWhereEveryWarningIsAnError(t *testing.T) {
	t.Parallel()
	env.Godot(t)
	_, strict, _ := strings.Cut(readText(t, env.Path("fixtures", "gauntlet", "core", "ok-every-warning-is-an-error.txtar")), "\n--")
	dir := env.Project(t, "--"+strict+"-- gdgate.toml --\n[[screenshot]]\nscenes = ['sign.tscn']\nsizes = ['64x64']\ncompare = true\nmasks = [[60, 60, 4, 4]]\n"+
		"-- sign.tscn --\n[gd_scene format=3]\n[node name=\"Sign\" type=\"Label\"]\ntext = \"A\"\n")
	replayed(t, dir, "approve", "--strict").wants(t, 0, "approved   1 picture")
}
