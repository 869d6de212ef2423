package suites

import (
	"fmt"
	"strings"
	"testing"

	"gdgate/internal/plan"
	"gdgate/internal/test/env"
)

func TestWhichKitSuitesTheLauncherStarts(t *testing.T) {
	const (
		kit      = "-- addons/gdgate/suite.gd --\nextends SceneTree\n-- addons/gdgate/launch.gd --\n"
		current  = kit + "-- addons/gdgate/internal/run.gd --\n# " + plan.KitOnlyFlag + "\n"
		autoload = "[autoload]\nScore=\"*res://score.gd\"\n-- score.gd --\n"
		withInit = "func _init():\n\tpass\n"
	)
	for name, c := range map[string]struct {
		files, code string
		launched    bool
	}{
		"an autoload":              {autoload + current, "", true},
		"no autoload":              {current, "", false},
		"an older kit":             {autoload + kit, "", false},
		"an _init must come first": {autoload + current, withInit + "func other(Score):\n\tprint(Score)\n", false},
		"an _init and a bare name": {autoload + current, withInit + "func other():\n\tprint(Score)\n", true},
	} {
		p, err := Load(env.Project(t, fmt.Sprintf(`-- project.godot --
config_version=5
%s-- tests/base.gd --
extends "res://addons/gdgate/suite.gd"
func test_both(): pass
func test_base(): pass
-- tests/test_a.gd --
extends "base.gd"
func test_both(): pass
%s`, c.files, c.code)))
		if err != nil {
			t.Fatal(err)
		}
		if suite := p.Suites[0]; suite.Kit.Launched != c.launched || strings.Join(suite.TestNames(), " ") != "test_both test_base" {
			t.Errorf("%s: %+v", name, suite.Kit)
		}
	}
}
