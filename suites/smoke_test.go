package suites

import (
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"gdgate/internal/plan"
	"gdgate/internal/scenerun/smoke"
	"gdgate/internal/test/env"
)

const smokeGame = "-- project.godot --\nconfig_version=5\n[application]\nrun/main_scene=\"uid://menu\"\n-- menu.tscn --\n[gd_scene format=3 uid=\"uid://menu\"]\n" +
	"-- levels/a.tscn --\n-- levels/parts/door.tscn --\n-- tests/stage.tscn --\n-- addons/x/dock.tscn --\n-- gdgate.toml --\n"

func TestSmokeTablesBecomeSuites(t *testing.T) {
	for config, want := range map[string]string{
		"[[smoke]]":                         "smoke:menu.tscn",
		"[[smoke]]\n[[smoke]]\nplay = true": "smoke:menu.tscn smoke:menu.tscn:play",
		"[[smoke]]\nscenes = ['**']\nexclude = ['**/parts']":              "smoke:levels/a.tscn smoke:menu.tscn",
		"[[smoke]]\nscenes = ['addons/x', 'tests/stage.tscn']":            "smoke:addons/x/dock.tscn smoke:tests/stage.tscn",
		"[[smoke]]\n[[smoke]]":                                            "a second suite",
		"[[smoke]]\nscenes = []":                                          "name at least one scene",
		"[[smoke]]\nscenes = ['nowhere/*']":                               "matches no scene",
		"[[smoke]]\nengine_args = ['--quit-after', '1']":                  "for how long",
		env.Examples(env.Manual(t)["docs/reference/smoke.md"], "toml")[0]: "smoke:menu.tscn:play smoke:levels/a.tscn",
	} {
		p, err := Load(env.Project(t, smokeGame+config+"\n"))
		if err != nil {
			if !strings.Contains(err.Error(), want) || strings.HasPrefix(want, "smoke:") {
				t.Errorf("%s: %v", config, err)
			}
		} else if got := strings.Join(plan.NamesOf(p.Suites), " "); got != want {
			t.Errorf("%s: %s", config, got)
		}
	}
}

func TestAPartIsRunInsideTheSceneThatHoldsIt(t *testing.T) {
	game := strings.Replace(smokeGame, "-- levels/a.tscn --\n", `-- levels/a.tscn --
[gd_scene format=3]
[ext_resource type="PackedScene" path="res://levels/parts/door.tscn" id="1"]
[ext_resource type="PackedScene" path="res://menu.tscn" id="2"]
[node name="A" type="Node"]
[node name="Door" parent="." instance=ExtResource("1")]
[node name="Menu" parent="." instance=ExtResource("2")]
`, 1)
	for pattern, want := range map[string]string{"**": "smoke:levels/a.tscn smoke:menu.tscn", "levels/parts": "smoke:levels/parts/door.tscn"} {
		if got := strings.Join(plan.NamesOf(load(t, game+"[[smoke]]\nscenes = ['"+pattern+"']\n").Suites), " "); got != want {
			t.Errorf("%s: %s", pattern, got)
		}
	}
}

func TestASmokeSceneThatIsGoneIsAMissingSuite(t *testing.T) {
	p := load(t, strings.Replace(smokeGame, ` uid="uid://menu"`, "", 1)+"[[smoke]]\n[[smoke]]\nscenes = ['gone.tscn']\n")
	if !strings.Contains(p.Suites[0].Missing, "the main scene uid://menu") || !strings.Contains(p.Suites[1].Missing, "gone.tscn") {
		t.Errorf("%+v", p.Suites)
	}
}

func TestTheSmokeCommandKeepsTheSettingsOfAScene(t *testing.T) {
	p := load(t, smokeGame+"[[smoke]]\nscenes = ['levels/a.tscn']\nduration = '1s'\nargs = ['--easy']\n")
	for _, play := range []bool{false, true} {
		names, err := smoke.Add(p, smoke.Request{Scenes: []string{"a.tscn"}, From: filepath.Join(p.Root, "levels"), Play: play})
		added := p.Suites[len(p.Suites)-1]
		want := plan.Smoke{Play: play, Frames: map[bool]int{false: 60, true: 1200}[play], Moves: added.Smoke.Moves}
		if err != nil || len(names) != 1 || added.Name != names[0] || len(added.Args) != 1 || !reflect.DeepEqual(*added.Smoke, want) {
			t.Errorf("%v, %v: %+v", names, err, added)
		}
	}
	if _, err := smoke.Add(p, smoke.Request{Scenes: []string{"typo.tscn"}, From: p.Root}); err == nil || len(p.Suites) != 2 {
		t.Errorf("%v: %+v", err, p.Suites)
	}
}
