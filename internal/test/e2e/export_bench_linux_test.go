package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"gdgate/internal/test/env"
)

// BenchmarkExport holds `gdgate export` against the engine's own export and one played smoke run, in CPU time.
func BenchmarkExport(b *testing.B) {
	engine, dir, home := env.Godot(b), b.TempDir(), b.TempDir()
	var presets, uses strings.Builder
	for i, platform := range []string{"Linux", "Windows Desktop", "Web"} {
		fmt.Fprintf(&presets, "[preset.%d]\nname=%q\nplatform=%[2]q\nrunnable=true\nexport_filter=\"all_resources\"\n"+
			"include_filter=\"\"\nexclude_filter=\"\"\n[preset.%[1]d.options]\ncustom_template/debug=\"\"\n", i, platform)
	}
	for i := range 100 {
		env.Write(b, filepath.Join(dir, "rooms", fmt.Sprintf("%d.gd", i)), "extends Node2D\nfunc _process(delta):\n\trotation += delta\n")
		env.Write(b, filepath.Join(dir, "rooms", fmt.Sprintf("%d.tscn", i)), sceneWith(fmt.Sprintf("rooms/%d.gd", i)))
		fmt.Fprintf(&uses, "\"res://rooms/%d.tscn\", ", i)
	}
	main := "extends Node2D\nconst ROOMS = [" + uses.String() + "]\nfunc _ready():\n\tadd_child(load(ROOMS[0]).instantiate())\n"
	env.Write(b, filepath.Join(dir, "main.gd"), main)
	env.Write(b, filepath.Join(dir, "main.tscn"), sceneWith("main.gd"))
	env.Write(b, filepath.Join(dir, "project.godot"), projectFile+"[application]\nrun/main_scene=\"res://main.tscn\"\n")
	env.Write(b, filepath.Join(dir, "export_presets.cfg"), presets.String())

	measure := func(isEdited bool, args ...string) time.Duration {
		median := medianOfThree(func() cost {
			if isEdited {
				main += "# edited\n"
				env.Write(b, filepath.Join(dir, "main.gd"), main)
			}
			cmd := command(b, time.Hour, dir, args...)
			cmd.Env = env.Environ(home)
			if args[0] == "--headless" {
				cmd.Path = engine
			}
			return costOf(b, cmd)
		})
		return median.own + median.children
	}
	smoke := measure(true, "smoke", "--play", "-j1")
	own := measure(true, "--headless", "--export-pack", "Linux", filepath.Join(home, "game.pck"))
	one, three := measure(true, "export", "-j1", "Linux"), measure(true, "export", "-j1")
	reused := measure(false, "export", "-j1", "Linux")
	if _, err := os.Stat(filepath.Join(home, "game.pck")); err != nil {
		b.Fatal(err)
	}
	b.ReportMetric(one.Seconds(), "s-export")
	b.ReportMetric(ratio(one, own+smoke), "x-export+smoke")
	b.ReportMetric(ratio((three-one)/2, own), "x-export/further-preset")
	b.ReportMetric(ratio(reused, one), "x-reused")
}

func sceneWith(script string) string {
	return "[gd_scene format=3]\n[ext_resource type=\"Script\" path=\"res://" + script + "\" id=\"1\"]\n" +
		"[node name=\"Room\" type=\"Node2D\"]\nscript = ExtResource(\"1\")\n"
}
