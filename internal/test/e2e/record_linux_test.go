package e2e

import (
	"bufio"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"gdgate/internal/test/env"
)

// usher tells when a scene can be played, and adds a slider and a way out to the shop's store.
const usher = `extends Node
var scene
func _process(_delta):
	var now = get_tree().current_scene
	if now == null or now == scene:
		return
	scene = now
	if scene.name == "Title":
		scene.get_child(0).mouse_entered.connect(printerr.bind("showing the button under the pointer"))
		scene.get_child(0).pressed.connect(printerr.bind("the button was pressed"))
	if scene.name == "Store":
		scene.put(HSlider.new(), Rect2(400, 100, 200, 20), {"name": "Volume"})
		scene.button("Quit", Rect2(500, 300, 100, 40)).pressed.connect(get_tree().quit)
	await get_tree().create_timer(2.2 if scene.name == "Title" else 0.2).timeout
	printerr("showing ", scene.name)
func _unhandled_input(event):
	if event.is_action_pressed("haggle"):
		Purse.pay(2)
`

const recordedShop = `config_version=5
[application]
run/main_scene="res://shop/title.tscn"
[display]
window/size/viewport_width=640
window/size/viewport_height=400
window/size/initial_position_type=0
[input]
haggle={"deadzone": 0.5, "events": [Object(InputEventKey,"physical_keycode":72)]}
`

// ownDisplay starts an Xvfb for one test, and gives the variable that names it.
func ownDisplay(t *testing.T) string {
	name := fmt.Sprintf(":%d", 20000+rand.IntN(20000))
	server := exec.CommandContext(t.Context(), env.Tool(t, "Xvfb"), name,
		"-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "1280x800x24")
	server.Cancel = func() error { return server.Process.Signal(syscall.SIGTERM) }
	ready, _ := server.StdoutPipe()
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Wait() })
	if _, err := bufio.NewReader(ready).ReadString('\n'); err != nil {
		t.Fatalf("Xvfb did not start: %v", err)
	}
	return "DISPLAY=" + name
}

func TestWhatAPersonDoesIsRecordedAndPlaysBack(t *testing.T) {
	t.Parallel()
	env.Godot(t)
	xdotool, display := env.Tool(t, "xdotool"), ownDisplay(t)
	shop := env.Path("internal", "test", "kit", "testdata", "shop")
	autoloads := readText(t, filepath.Join(shop, "autoloads.cfg")) + "Usher=\"*res://usher.gd\"\n"
	dir := env.Project(t, "-- project.godot --\n"+recordedShop+autoloads+"-- usher.gd --\n"+usher)
	if err := os.CopyFS(filepath.Join(dir, "shop"), os.DirFS(shop)); err != nil {
		t.Fatal(err)
	}
	log, err := os.Create(filepath.Join(t.TempDir(), "log"))
	if err != nil {
		t.Fatal(err)
	}
	defer log.Close()
	recorder := command(t, 2*time.Minute, dir, "record", "tests/test_shopping.gd")
	recorder.Env, recorder.Stdout, recorder.Stderr = append(recorder.Env, display), log, log
	if err := recorder.Start(); err != nil {
		t.Fatal(err)
	}
	defer func() {
		if t.Failed() {
			t.Log(readText(t, log.Name()))
		}
	}()
	play := func(scene string, inputs ...string) {
		await(t, time.Minute, scene, func() bool { return strings.Contains(readText(t, log.Name()), "showing "+scene) })
		for _, input := range inputs {
			hand := exec.Command(xdotool, strings.Fields(input+" sleep 0.1")...)
			hand.Env = append(os.Environ(), display)
			if output, err := hand.CombinedOutput(); err != nil {
				t.Fatalf("xdotool %s: %v\n%s", input, err, output)
			}
		}
	}
	// There is no window manager to give the window its focus, and in a slow frame the engine loses a click that changes it.
	play("Title", "mousemove 600 300", "search --onlyvisible --name DEBUG windowfocus --sync", "mousemove 150 104")
	play("the button", "click 1")
	play("Store", "mousemove 50 25 click 1", "key A d x BackSpace a Return",
		"mousemove 30 120 mousedown 1", "mousemove 200 200", "mousemove 350 250", "mouseup 1",
		"mousemove 50 220 click 1", "keydown h sleep 0.3 keyup h", "mousemove 550 110 click 1",
		"click 5 click 5", "mousemove 550 320 click 1")
	if err := recorder.Wait(); err != nil {
		t.Fatal(err)
	}

	file := filepath.Join(dir, "tests", "test_shopping.gd")
	recorded := readText(t, file)
	// How long things took is up to the machine.
	untimed := regexp.MustCompile(`\tawait game.wait\(.*\n|, [\d.]+\b(\)\n)`).ReplaceAllString(recorded, "$1")
	const want = `func test_shopping() -> void:
	var game := await Game.start(self)
	await game.text("New game").click()
	await game.expect_scene("res://shop/store.tscn")
	await game.node("NameField").type("Ada")
	await game.key("Enter")
	await game.text("Sword").drag_to(game.node("Bag"))
	await game.text("Tip").click()
	await game.press("haggle")
	await game.node("Volume").at(0.75, 0.5).click()
	await game.point(550, 110).scroll(Vector2(0, 2))
	# This quit the game, which would end the test: await game.text("Quit").click()
`
	if !strings.HasSuffix(untimed, want) {
		t.Fatalf("got:\n%s\nwant:\n%s", recorded, want)
	}
	gdgate(t, dir, "record", "tests/test_shopping.gd").wants(t, 2, "exists already")

	// The recording plays back headless. With a display, the page has a picture of each step up to the failure.
	env.Write(t, file, recorded+"\tawait game.node(\"Gold\").expect_text(\"37\")\n")
	env.Write(t, filepath.Join(dir, "tests", "test_seen.gd"), strings.Replace(recorded, `await game.text("Tip")`,
		"game.limit_seconds = 0.1\n\tawait game.text(\"Top\")", 1))
	env.Write(t, filepath.Join(dir, "gdgate.toml"), "[[suite]]\npath = 'tests/test_seen.gd'\ndisplay = true\n")
	replay := command(t, patience, dir, "--strict", "--html", "report.html")
	replay.Env = append(replay.Env, display)
	got := finish(t, replay)
	got.wants(t, 1, "pass  tests/test_shopping.gd", `click "Top": nothing matches. The nearest: "Tip"`,
		"RED  1 of 2 suites failed in")
	if strings.Contains(got.output, "engine-error") {
		t.Errorf("the failed step is not the only finding:\n%s", got.output)
	}
	page := readText(t, filepath.Join(dir, "report.html"))
	if strings.Count(page, "data:image/jpeg") < 7 || !strings.Contains(page, "NameField (LineEdit) &#34;Ada&#34;") {
		t.Errorf("the page has %d pictures, or lacks the scene tree", strings.Count(page, "data:image/jpeg"))
	}
}
