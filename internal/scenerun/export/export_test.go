package export

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gdgate/gates"
	"gdgate/internal/godot/errorlog"
	"gdgate/internal/godot/pack"
	"gdgate/internal/godot/project"
	"gdgate/internal/plan"
	"gdgate/internal/rules"
	"gdgate/internal/rules/ruletest"
	"gdgate/internal/test/env"
)

// exported stands in for the engine's export of the first preset, as far as its filters and its own tags go.
func exported(t *testing.T, game *project.Project) *Game {
	presets, err := pack.ReadPresets(game)
	if err != nil {
		t.Fatal(err)
	}
	preset, packed := presets[0], map[string]string{project.File: ""}
	for _, file := range game.Files {
		omission := preset.Omits(game, file.Path)
		isIncluded := pack.Preset{Exclude: preset.Include}.Omits(game, file.Path).Why
		if omission.Why == "the export left it out" || !omission.Chosen && strings.Contains(isIncluded, "drops it") {
			packed[file.Path] = ""
		}
	}
	file := filepath.Join(t.TempDir(), "game.pck")
	env.Write(t, file, string(pack.Assemble(4, packed)))
	opened, err := Open(&plan.Plan{Root: game.Dir, Project: game}, plan.Export{Preset: preset, File: file})
	if err != nil {
		t.Fatal(err)
	}
	if tags, _ := game.Read("tags"); tags != "" {
		opened.Tags = strings.Fields(tags)
		opened.trace()
	}
	return opened
}

// judge takes the fonts to have no glyph but é.
func judge(t *testing.T, game *project.Project) []gates.Finding {
	opened := exported(t, game)
	ignored, _ := game.Read(".gitignore")
	isIgnored := func(file string) bool { return slices.Contains(strings.Fields(ignored), file) }
	loading, _ := opened.NewLoading(plan.Suite{})
	for _, glyph := range strings.Split(loading.orders(), "\f")[2] {
		if glyph != 'é' {
			fmt.Fprintf(loading, "gdgate pack: no glyph %d\n", glyph)
		}
	}
	return slices.Concat(opened.Missing(isIgnored), opened.Extras(isIgnored), loading.Warnings())
}

func TestRules(t *testing.T) {
	ruletest.Examples(t, "export", judge)
	if ruletest.Archives(t, "testdata/*.txtar", judge) == 0 {
		t.Error("there is no testdata")
	}
}

const guardedGame = `
-- project.godot --
[application]
run/main_scene="res://main.tscn"
run/main_scene.debug="res://dev.tscn"
run/main_scene.web="res://web.tscn"
run/disable_stderr.release=true
-- export_presets.cfg --
[preset.0]
name="Web"
platform="Web"
-- web.tscn --
[node name="Main" type="Node"]
script = @(main.gd)
-- main.gd --
extends Node
const Part = preload("part.tscn")
func _ready():
	if OS.is_debug_build():
		help()
	print(1 if OS.has_feature("demo") else 2)
	if OS.get_name() == "Linux": help()
	load("res://later.tscn")
func help():
	pass
-- part.tscn --
-- later.tscn --
-- unused.tscn --
`

func guarded(t *testing.T, more rules.Example) *Game {
	game, err := (guardedGame + more).Load(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	return exported(t, game)
}

func TestOnlyErrorsThatTheRealBuildCannotRaiseAreSpared(t *testing.T) {
	game := guarded(t, "")
	at := func(line int) errorlog.Frame { return errorlog.Frame{File: "res://main.gd", Line: line} }
	for name, c := range map[string]struct {
		report errorlog.Error
		spared bool
	}{
		"behind a debug guard":     {errorlog.Error{At: at(5)}, true},
		"called from there":        {errorlog.Error{At: at(10), Backtrace: []errorlog.Frame{at(10), at(5)}}, true},
		"for this system":          {errorlog.Error{At: at(7)}, true},
		"with no known caller":     {errorlog.Error{At: at(10)}, false},
		"beside what nothing runs": {errorlog.Error{At: at(6)}, false},
		"that stops the script":    {errorlog.Error{At: at(5), Message: `Parse Error: Identifier "Gone" not declared.`}, false},
	} {
		if game.IsSpared(c.report) != c.spared {
			t.Errorf("an error %s: spared is not %t", name, c.spared)
		}
	}
}

func TestLoadingStartsWhereTheGameDoes(t *testing.T) {
	loading, _ := guarded(t, "").NewLoading(plan.Suite{})
	if got := loading.orders(); got != "web.tscn\nlater.tscn\f\f" {
		t.Errorf("the orders are %q", got)
	}
	for line, ends := range map[string]bool{"gdgate pack: loaded 1\n": false, "gdgate pack: loaded 2\r\n": true} {
		loading, _ := guarded(t, "").NewLoading(plan.Suite{})
		fmt.Fprint(loading, line)
		if loading.Ended() != ends {
			t.Errorf("after %q, ended is not %t", line, ends)
		}
	}
}

func TestARunHasTheSettingsOfTheRealBuild(t *testing.T) {
	suite := plan.Suite{Smoke: &plan.Smoke{Main: true}}
	got := guarded(t, "").overrides(suite, "/a.gd", 4)
	for _, want := range []string{
		`template_release,web"`, `"application/run/main_scene.debug"=null`, `"application/run/disable_stderr.release"=null`,
		`application/run/main_scene="res://web.tscn"`,
	} {
		if !strings.Contains(got, want) {
			t.Errorf("no %s in\n%s", want, got)
		}
	}
	got = guarded(t, "-- main.gd --\nvar window = JavaScriptBridge.get_interface(\"window\")\n").overrides(suite, "/a.gd", 4)
	if !strings.Contains(got, `template_release"`) {
		t.Errorf("a game that needs a browser is told that it has one:\n%s", got)
	}
}
