package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"gdgate/internal/plan"
	"gdgate/internal/test/env"
)

// BenchmarkKitNaming sets the CPU time of a run that names each kit test against that of the same run with
// the naming off. Each of its 1,000 tests is one sum, which is the worst case.
func BenchmarkKitNaming(b *testing.B) {
	env.Godot(b)
	current := env.Path("fixtures", "lab", "addons", "gdgate")
	named, unnamed := kitProject(b, current), kitProject(b, current)
	// Without this flag gdgate takes the kit for an older one, and asks for no record.
	run := filepath.Join(unnamed, "addons", "gdgate", "internal", "run.gd")
	source, err := os.ReadFile(run)
	if err != nil {
		b.Fatal(err)
	}
	env.Write(b, run, strings.ReplaceAll(string(source), plan.KitOnlyFlag, "--unused="))
	cpu := map[string]time.Duration{}
	for round := range 6 {
		for _, dir := range []string{named, unnamed} {
			c := costOf(b, command(b, patience, dir, "--json", "run.json"))
			report, _ := os.ReadFile(filepath.Join(dir, "run.json"))
			if strings.Contains(string(report), `"test_49"`) != (dir == named) {
				b.Fatalf("only the first project's report may name its tests:\n%s", c.output)
			}
			if round > 0 { // the first imports
				cpu[dir] += c.own + c.children
			}
		}
	}
	b.ReportMetric(ratio(cpu[named], cpu[unnamed]), "named/unnamed")
}

func kitProject(b *testing.B, kit string) string {
	dir := env.Project(b, "-- project.godot --\n"+projectFile)
	if err := os.CopyFS(filepath.Join(dir, "addons", "gdgate"), os.DirFS(kit)); err != nil {
		b.Fatal(err)
	}
	var tests strings.Builder
	for i := range 50 {
		fmt.Fprintf(&tests, "func test_%d():\n\tcheck_equal(%d + 1, %d, \"sum\")\n", i, i, i+1)
	}
	for i := range 20 {
		env.Write(b, filepath.Join(dir, "tests", fmt.Sprintf("test_%d.gd", i)), "extends \"res://"+plan.KitSuite+"\"\n"+tests.String())
	}
	return dir
}
