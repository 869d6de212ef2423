package e2e

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gdgate/internal/godot/deps"
	"gdgate/internal/plan"
	"gdgate/internal/report"
	"gdgate/internal/test/env"
	"gdgate/suites"
)

func TestDemo(t *testing.T) {
	t.Parallel()
	env.Godot(t)
	cmd := command(t, patience, t.TempDir(), "demo")
	cmd.Env = append(cmd.Env, "DISPLAY=")
	got := finish(t, cmd)
	got.wants(t, 0, "GREEN PARTIAL", "RUNGS TEST: PASS\nexit code 0", "hud.tscn has no node Panel/FuelBar",
		"GREEN  gdgate caught a broken suite")
	examples := readmeExamples(t)
	examples[len(examples)-1].wantsPrinted(t, got)
}

func reportOf(t testing.TB, dir string, args ...string) (*report.Run, ran) {
	path := filepath.Join(t.TempDir(), "report.json")
	got := gdgate(t, dir, append(args, "--json", path)...)
	data, _ := os.ReadFile(path)
	run, err := report.Parse(data)
	if err != nil {
		t.Fatalf("%v\n%s", err, got.output)
	}
	return run, got
}

// TestChangedSelectsEverySuiteThatABreakTurnsRed gives every script of the lab a fault of its own,
// which any process that loads the script trips over. The faults do not hide each other, so one
// run shows for each script in turn which suites go red.
func TestChangedSelectsEverySuiteThatABreakTurnsRed(t *testing.T) {
	t.Parallel()
	env.Godot(t)
	dir := env.AbridgedLab(t)
	clean, err := suites.Load(dir)
	if err != nil {
		t.Fatal(err)
	}
	for name, script := range clean.Project.Scripts {
		fault := "\n\nstatic func _static_init() -> void:\n\tif OS.has_environment(\"BREAK\"):\n\t\tprint(\"FAIL: broken " + name + "\")\n"
		env.Write(t, clean.Project.Abs(name), script.Source+fault)
	}
	config := "[check]\nexclude = ['**']\n"
	quick := slices.DeleteFunc(slices.Clone(clean.Suites), func(s plan.Suite) bool { return s.Display || !clean.Project.Has(s.Name) })
	for _, suite := range quick {
		config += "[[suite]]\npath = '" + suite.Path + "'\nenv = { BREAK = '1' }\n"
	}
	env.Write(t, filepath.Join(dir, plan.ConfigFile), config)
	run, got := reportOf(t, dir)
	got.wants(t, 1)

	graph, broken, spared := deps.New(clean.Project), map[string]bool{}, 0
	for _, suite := range run.Suites {
		for _, finding := range suite.Findings {
			if name, ok := strings.CutPrefix(finding.Message, "FAIL: broken "); ok {
				if broken[name] = true; !graph.Reaching(name)(suite.Name) {
					t.Errorf("breaking %s turns %s red, but --changed leaves it out", name, suite.Name)
				}
			}
		}
		if !graph.Reaching("rules/word_ladder.gd")(suite.Name) {
			spared++
		}
	}
	if len(broken) < len(clean.Project.Scripts)/2 || spared == 0 {
		t.Errorf("only %d scripts were noticed, and %d suites spared\n%s", len(broken), spared, got.output)
	}
}
