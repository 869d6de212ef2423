//go:build frameworks

package e2e

import (
	"fmt"
	"path/filepath"
	"testing"

	"gdgate/internal/test/env"
)

// The scripts have a warning, which the engine raises only under the debugger, and for which a framework would fail a test.
func TestCoverageWithTheRealFrameworks(t *testing.T) {
	t.Parallel()
	const rules = "func sum():\n\tvar unused = 1\n\treturn 2\nfunc never():\n\tpass\n"
	for _, framework := range realFrameworks {
		t.Run(framework.addon, func(t *testing.T) {
			t.Parallel()
			env.Godot(t)
			install := env.Addon(t, framework.addon)
			archive := "-- project.godot --\n" + projectFile + "-- a.gd --\n" + rules + "-- b.gd --\n" + rules
			for i, script := range []string{"a", "b", "a"} {
				archive += fmt.Sprintf("-- test/test_%d.gd --\nextends %s\nfunc test_sum():\n\tvar total: int = load('res://%s.gd').new().sum()\n\t%s\n",
					i, framework.base, script, framework.assertion)
			}
			dir, path := env.Project(t, archive), filepath.Join(t.TempDir(), "report.json")
			install(t, dir)
			gdgate(t, dir, "cover", "-j1", "--json", path).wants(t, 0, "4 of 6 lines")
			files := readReport(t, path).Coverage.Files
			if got := fmt.Sprint(files[0].Suites, files[1].Suites); got != "[test/test_0.gd test/test_2.gd] [test/test_1.gd]" {
				t.Errorf("reached by %s", got)
			}
		})
	}
}
