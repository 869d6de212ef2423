package e2e

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"gdgate/internal/report"
	"gdgate/internal/test/env"
)

// buildExplorer builds gdgate with the explorer's feedback on or off.
func buildExplorer(b *testing.B, blind string) string {
	dir, source := b.TempDir(), env.Path("internal", "cli", "explore.go")
	text, _ := os.ReadFile(source)
	before, after, found := strings.Cut(string(text), "explore.Options{")
	if !found {
		b.Fatal(source + " no longer makes the options")
	}
	env.Write(b, filepath.Join(dir, "explore.go"), before+"explore.Options{Blind: "+blind+", "+after)
	overlay, _ := json.Marshal(map[string]any{"Replace": map[string]string{source: filepath.Join(dir, "explore.go")}})
	env.Write(b, filepath.Join(dir, "overlay.json"), string(overlay))
	path, output, err := env.Build(dir, "-overlay", filepath.Join(dir, "overlay.json"))
	if err != nil {
		b.Fatalf("%v\n%s", err, output)
	}
	return path
}

// exploring is the command that searches a game, and where it leaves its report.
func exploring(b *testing.B, program, dir, length string) (cmd *exec.Cmd, reportPath string) {
	reportPath = filepath.Join(b.TempDir(), "report.json")
	cmd = exec.CommandContext(b.Context(), program, "explore", "--seed=1", "--time", length, "--json", reportPath, "-C", dir)
	cmd.Args = append(cmd.Args, "--godot", env.Godot(b))
	cmd.Env = env.Environ(b.TempDir())
	return cmd, reportPath
}

func exploreWith(b *testing.B, program, dir, length string) *report.Run {
	cmd, reportPath := exploring(b, program, dir, length)
	output, _ := cmd.CombinedOutput() // a game may well fail
	run := readReport(b, reportPath)
	if run.Exploration == nil || run.Coverage == nil {
		b.Fatalf("%s", output)
	}
	return run
}

// BenchmarkExplore sets the lines that the explorer reaches against those of the same player with no feedback, on the lab or $GDGATE_GAME.
func BenchmarkExplore(b *testing.B) {
	lines := func(blind string) float64 {
		dir, _ := copyOfGame(b)
		run := exploreWith(b, buildExplorer(b, blind), dir, "2m")
		return report.TotalsOf(run.Coverage.Files...).Lines.Percent()
	}
	guided := lines("false")
	b.ReportMetric(guided, "%-of-lines")
	b.ReportMetric(guided/lines("true"), "x-blind-lines")
}

// swarm is a game that costs the same in every frame, whatever is pressed, and has no end of places and values.
const swarm = `-- project.godot --
config_version=5
[application]
run/main_scene="res://swarm.tscn"
-- swarm.tscn --
[gd_scene format=3]
[ext_resource type="Script" path="res://swarm.gd" id="1"]
[node name="Swarm" type="Node2D"]
script = ExtResource("1")
-- swarm.gd --
extends Node2D
var bodies: Array[CharacterBody2D] = []
var score := 0
func _ready():
	for i in 100:
		var shape := CollisionShape2D.new()
		shape.shape = CircleShape2D.new()
		bodies.append(CharacterBody2D.new())
		bodies[i].position = Vector2(i % 10, floori(i / 10.0)) * 60
		bodies[i].add_child(shape)
		add_child(bodies[i])
	for i in 10:
		var button := Button.new()
		button.text = "Add %d" % i
		button.position = Vector2(1000, i * 50)
		button.pressed.connect(func(): score += i)
		add_child(button)
func _physics_process(_delta):
	for body in bodies:
		body.velocity = Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down") * 200 + Vector2.ONE
		body.move_and_slide()
`

// BenchmarkExploreSpeed sets the explorer's frames, for each second of the engine's CPU time, against the bare engine's.
// The explorer's time includes every start of the game.
func BenchmarkExploreSpeed(b *testing.B) {
	const frames = 20_000
	dir := env.Project(b, swarm)
	run := exploreWith(b, buildExplorer(b, "false"), dir, "20s")
	bare := costOf(b, exec.CommandContext(b.Context(), env.Godot(b), "--headless", "--path", dir, "--fixed-fps", "60",
		"--quit-after", strconv.Itoa(frames)))
	bareRate := frames / bare.cpu().Seconds()
	b.ReportMetric(bareRate, "bare-frames/s")
	b.ReportMetric(run.Exploration.PlayedSeconds*60/run.Suites[0].CPUSeconds/bareRate, "x-bare-frames")
}

// BenchmarkExploreMemory compares gdgate's peak memory after two minutes and after twenty. No engine lives longer than one trip.
func BenchmarkExploreMemory(b *testing.B) {
	program := buildExplorer(b, "false")
	for _, length := range []string{"2m", "20m"} {
		cmd, _ := exploring(b, program, env.Project(b, swarm), length)
		b.ReportMetric(costOf(b, cmd).peakMB, "MB-in-"+length)
	}
}
