package e2e

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"gdgate/internal/check"
	"gdgate/internal/check/wiring"
	"gdgate/internal/executor"
	"gdgate/internal/godot"
	"gdgate/internal/sys/pool"
	"gdgate/internal/sys/proc"
	"gdgate/internal/test/env"
	"gdgate/suites"
)

// gameOfScenes gives each scene 30 connected buttons, a script of 150 lines, and an instance of an earlier scene.
func gameOfScenes(b *testing.B, scenes int) string {
	dir := env.Project(b, "-- project.godot --\n"+projectFile)
	for i := range scenes {
		var script, nodes, connections strings.Builder
		for n := range 30 {
			fmt.Fprintf(&script, "@onready var button_%[1]d: Button = $Panel/Button%[1]d\nfunc _on_%[2]d_%[1]d() -> void:\n\tbutton_%[1]d.text = str(speed)\n\tbutton_%[1]d.grab_focus()\n\n", n, i)
			fmt.Fprintf(&nodes, "[node name=\"Button%d\" type=\"Button\" parent=\"Panel\"]\ntext = \"Go\"\n", n)
			fmt.Fprintf(&connections, "[connection signal=\"pressed\" from=\"Panel/Button%[1]d\" to=\".\" method=\"_on_%[2]d_%[1]d\"]\n", n, i)
		}
		inner := ""
		if i > 0 {
			inner = fmt.Sprintf("[ext_resource type=\"PackedScene\" path=\"res://scene_%d.tscn\" id=\"2\"]\n", i/2)
			nodes.WriteString("[node name=\"Inner\" parent=\".\" instance=ExtResource(\"2\")]\nspeed = 2\n")
		}
		env.Write(b, filepath.Join(dir, fmt.Sprintf("scene_%d.gd", i)), "extends Control\n@export var speed := 1\n"+script.String())
		env.Write(b, filepath.Join(dir, fmt.Sprintf("scene_%d.tscn", i)), fmt.Sprintf("[gd_scene format=3]\n[ext_resource type=\"Script\" path=\"res://scene_%d.gd\" id=\"1\"]\n%s"+
			"[node name=\"Scene\" type=\"Control\"]\nscript = ExtResource(\"1\")\n[node name=\"Panel\" type=\"Panel\" parent=\".\"]\n%s%s", i, inner, &nodes, &connections))
	}
	return dir
}

// timeWiring is the check alone, with its engine process, on a project that has been read.
func timeWiring(b *testing.B, dir string) cost {
	p, err := suites.Load(dir)
	if err != nil {
		b.Fatal(err)
	}
	supervisor, err := proc.NewSupervisor()
	if err != nil {
		b.Fatal(err)
	}
	defer supervisor.Close()
	in := check.Input{Plan: p, Dir: filepath.Join(supervisor.Scratch(), "planted"), Executor: executor.Executor{
		Supervisor: supervisor, Pool: pool.New(1, 0), Engine: godot.Engine{Path: env.Godot(b), Major: 4}, ProjectDir: dir, Out: b.TempDir(),
	}}
	return medianOfThree(func() cost {
		began := time.Now()
		if checked, _ := check.RunAll(b.Context(), in, []check.Check{wiring.Check{}}); len(checked.Warnings) > 0 {
			b.Fatal(checked.Warnings[0])
		}
		return cost{wall: time.Since(began)}
	})
}

// BenchmarkWiring sets the check against the whole gate, and a game against one of ten times the scenes.
func BenchmarkWiring(b *testing.B) {
	env.Godot(b)
	dir := benchProject(b, 1)
	timeGdgate(b, dir)
	gate := medianOfThree(func() cost { return gateAfterAnEdit(b, dir) })
	alone, small, large := timeWiring(b, dir), timeWiring(b, gameOfScenes(b, 100)), timeWiring(b, gameOfScenes(b, 1000))
	b.ReportMetric(100*ratio(alone.wall, gate.wall), "%-of-gate")
	b.ReportMetric(small.wall.Seconds(), "s-100-scenes")
	b.ReportMetric(ratio(large.wall, small.wall), "x-time-1000-scenes")
}
