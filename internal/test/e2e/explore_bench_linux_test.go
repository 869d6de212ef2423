package e2e

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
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

// exploreWith searches a new copy of the game for two minutes.
func exploreWith(b *testing.B, program string) *report.Run {
	dir, _ := copyOfGame(b)
	path := filepath.Join(b.TempDir(), "report.json")
	cmd := exec.CommandContext(b.Context(), program, "explore", "--seed=1", "--json", path, "-C", dir, "--godot", env.Godot(b))
	cmd.Env = env.Environ(b.TempDir())
	output, _ := cmd.CombinedOutput() // a game may well fail
	data, _ := os.ReadFile(path)
	run, err := report.Parse(data)
	if err != nil || run.Exploration == nil || run.Coverage == nil {
		b.Fatalf("%v\n%s", err, output)
	}
	return run
}

// BenchmarkExplore sets the lines that the explorer reaches against those of the same player with no feedback, on the lab or $GDGATE_GAME.
func BenchmarkExplore(b *testing.B) {
	guided, blind := exploreWith(b, buildExplorer(b, "false")), exploreWith(b, buildExplorer(b, "true"))
	lines := func(run *report.Run) float64 { return report.TotalsOf(run.Coverage.Files...).Lines.Percent() }
	b.ReportMetric(lines(guided), "%-of-lines")
	b.ReportMetric(lines(guided)/lines(blind), "x-blind-lines")
	b.ReportMetric(guided.Exploration.PlayedSeconds/guided.Suites[0].Seconds, "x-real-time")
}
