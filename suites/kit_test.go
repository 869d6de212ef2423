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

func TestASuiteThatPlaysTheGameKeepsTheGamesTime(t *testing.T) {
	const suite = "extends \"res://addons/gdgate/suite.gd\"\n"
	p, err := Load(env.Project(t, `-- project.godot --
config_version=5
-- gdgate.toml --
[[suite]]
path = "tests/test_chosen.gd"
fixed_fps = 30
-- addons/gdgate/suite.gd --
extends SceneTree
-- addons/gdgate/game.gd --
-- flows.gd --
const Game = preload("addons/gdgate/game.gd")
-- tests/test_direct.gd --
`+suite+`const Game = preload("res://addons/gdgate/game.gd")
-- tests/test_chosen.gd --
`+suite+`const Game = preload("res://addons/gdgate/game.gd")
-- tests/test_helped.gd --
`+suite+`const Flows = preload("res://flows.gd")
-- tests/test_plain.gd --
`+suite+`# preload("res://addons/gdgate/game.gd")
`))
	if err != nil {
		t.Fatal(err)
	}
	got := map[string]int{}
	for _, suite := range p.Suites {
		got[suite.Path] = suite.FixedFPS
	}
	want := map[string]int{"tests/test_direct.gd": 60, "tests/test_chosen.gd": 30, "tests/test_helped.gd": 60, "tests/test_plain.gd": 0}
	if fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
