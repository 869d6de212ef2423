package e2e

import (
	"strings"
	"testing"

	"gdgate/internal/test/env"
)

func firstExample(t *testing.T, page, language string) string {
	examples := env.Examples(env.Manual(t)[page], language)
	if len(examples) != 1 {
		t.Fatalf("%s has %d examples in %s, and this test knows one", page, len(examples), language)
	}
	return examples[0]
}

func TestTheSuiteInTheManual(t *testing.T) {
	t.Parallel()
	suite := firstExample(t, "docs/writing-suites.md", "gdscript")
	dir := passingProject(t, "-- tests/test_sums.gd --\n"+suite, "-- tests/test_wrong.gd --\n"+strings.Replace(suite, "== 4", "== 5", 1))
	gdgate(t, dir, "--strict").wants(t, 1, "pass  tests/test_sums.gd", "fail-verdict: FAIL: two and two")
}

func TestTheConfigurationInTheManual(t *testing.T) {
	t.Parallel()
	dir := env.Project(t, "-- gdgate.toml --\n"+firstExample(t, "docs/configuration.md", "toml")+
		"-- gdgate.lock --\n"+firstExample(t, "docs/configuration.md", "lock")+"-- game/project.godot --\n"+
		"-- game/tools/sim_a.gd --\n"+passingSuite+"-- game/tests/test_board.gd --\n"+passingSuite)
	gdgate(t, dir, "list").wants(t, 0, "tools/sim_a.gd", "pinned at 41 checks", "cards", "must end as fail-verdict")
}
