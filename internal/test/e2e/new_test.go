//go:build frameworks

package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"gdgate/internal/test/env"
)

func TestADraftForTheRealFrameworksIsRedForItsTestsAlone(t *testing.T) {
	t.Parallel()
	for _, framework := range realFrameworks {
		t.Run(framework.addon, func(t *testing.T) {
			t.Parallel()
			dir := env.Project(t, "-- project.godot --\n"+projectFile+"-- door.gd --\nextends Node\nfunc open():\n\tpass\nfunc shut():\n\tpass\n")
			env.Addon(t, framework.addon)(t, dir)
			wrote, red := gdgate(t, dir, "new", "door.gd"), replayed(t, dir, "--strict", "--json", "run.json")
			report, _ := os.ReadFile(filepath.Join(dir, "run.json"))
			reasons := strings.Join(regexp.MustCompile(`"reason": "[a-z-]+"`).FindAllString(string(report), -1), " ")
			if wrote.code != 0 || red.code != 1 || reasons != `"reason": "fail-verdict" "reason": "fail-verdict"` {
				t.Errorf("%s\n%s%s", reasons, wrote.output, red.output)
			}
		})
	}
}
