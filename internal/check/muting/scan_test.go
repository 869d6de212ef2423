package muting

import (
	"context"
	"strings"
	"sync"
	"testing"

	"gdgate/gates"
	"gdgate/internal/check"
	"gdgate/internal/godot/classes"
	"gdgate/internal/godot/infer"
	"gdgate/internal/godot/project"
	"gdgate/internal/plan"
	"gdgate/internal/rules/ruletest"
	"gdgate/internal/test/env"
)

func loadGame(t *testing.T, archive string) *project.Project {
	t.Helper()
	game, err := project.Load(env.Project(t, archive))
	if err != nil {
		t.Fatal(err)
	}
	return game
}

func TestExamples(t *testing.T) {
	ruletest.Examples(t, "muting", func(t *testing.T, game *project.Project) []gates.Finding {
		return Check{}.Run(t.Context(), check.Input{Plan: &plan.Plan{Project: game}, Dir: "/planted"}).Findings
	})
}

// The lines that end in #! mute.
const mutingScript = `extends "base.gd"
const Log2 = preload("log.gd")
const SWITCH = "print_" + "to_stdout"
class Quiet:
	var print_to_stdout
var inferred := GameLog.new()
var untyped = Log2.new()
var swapped = GameLog.new()
var print_to_stdout = true
func make() -> GameLog: return null
func f(typed: GameLog, logs: Array[GameLog], unknown, object: Object, name):
	inferred.print_to_stdout = false
	untyped.print_to_stdout = false
	inherited.print_to_stdout = false
	typed.next.set_print_to_stdout(false)
	typed.set("print_to_stdout", false)
	logs[0].print_to_stdout = false
	make().print_to_stdout = false
	Quiet.new().print_to_stdout = false
	(unknown as GameLog).print_to_stdout = false
	Log.print_to_stdout = false
	$Log.print_to_stdout = false
	self.print_to_stdout = false
	print_to_stdout = Engine.print_to_stdout or Engine.get("print_to_stdout") or "print_to_stdout" in unknown
	Engine.print_to_stdout = true
	Engine.set_print_to_stdout(true)
	Engine.call("set_print_to_stdout", true)
	Engine.set("max_fps", 1)
	Engine.print_to_stdout = false #!
	Engine.print_error_messages = true and name #!
	Engine.set_print_error_messages(false) #!
	Engine.set(SWITCH, false) #!
	Engine["print_to_stdout"] = false #!
	Engine.call("set_print_to_stdout", false) #!
	Engine.set(name, false) #!
	name.map(Engine.set_print_to_stdout) #!
	create_tween().tween_property(Engine, "print_to_stdout", false, 1) #!
	var alias := Engine
	alias.print_to_stdout = false #!
	alias.set(name, false) #!
	Engine.get_singleton("Engine").print_to_stdout = false #!
	unknown.print_to_stdout = false #!
	object.print_to_stdout = false #!
	swapped.print_to_stdout = false #!
	var local = GameLog.new()
	local = Engine
	local.print_to_stdout = false #!
func g(inferred, Log):
	inferred.print_to_stdout = false #!
	Log.print_to_stdout = false #!
`

func TestOnlyWhatMayBeTheEngineMutes(t *testing.T) {
	game := loadGame(t, `-- project.godot --
[autoload]
Log="*res://log.gd"
-- log.gd --
class_name GameLog
var print_to_stdout := true
var next: GameLog
func swap(other): other.swapped = Engine
-- base.gd --
var inherited: GameLog
-- a.gd --
`+mutingScript)
	found := map[int]bool{}
	for _, finding := range mutedBy(modelOf(game), game.Scripts["a.gd"]) {
		found[finding.Line] = true
	}
	for i, line := range strings.Split(mutingScript, "\n") {
		if found[i+1] != strings.HasSuffix(line, "#!") {
			t.Errorf("%s: flagged is %v", line, found[i+1])
		}
	}
}

func TestAScriptThatDoesNotParseMayMute(t *testing.T) {
	findings := mutedBy(nil, project.NewScript("a.gd", "func f():\n\t)\n\tEngine.print_to_stdout = false\n", 0))
	if len(findings) != 1 || findings[0].Line != 2 || !strings.Contains(findings[0].Message, "does not parse") {
		t.Errorf("%+v", findings)
	}
}

// engineSays stands in for the type-check, with a finding in one file.
type engineSays struct {
	Check
	file string
}

func (e engineSays) Run(context.Context, check.Input) check.Result {
	return check.Result{Findings: []gates.Finding{{Reason: gates.Typecheck, File: e.file, Message: "Parse Error"}}}
}

func TestAScriptThatDoesNotParseIsToldOnce(t *testing.T) {
	game := loadGame(t, "-- project.godot --\n-- a.gd --\nEngine)\n-- addons/b.gd --\nEngine)\n-- addons/harmless.gd --\n)\n")
	checked, _ := check.RunAll(t.Context(), check.Input{Plan: &plan.Plan{Project: game}, Dir: "/planted"}, []check.Check{Check{}, engineSays{file: "res://a.gd"}})
	if got := checked.Findings; len(got) != 2 || got[0].Message != "Parse Error" || got[1].File != "res://addons/b.gd" {
		t.Errorf("%+v", got)
	}
}

func TestANameAloneMutesOnlyIfSomeScriptHandsTheEngineOn(t *testing.T) {
	const table = `-- project.godot --
-- table.gd --
const ON = {"print_to_stdout": true}
const OFF = {"print_to_stdout": false}
const KEYS = ["print_error_messages"]
func read(file: ConfigFile):
	return file.get_value("log", "print_to_stdout", Engine.is_editor_hint())
-- addons/gut/singletons.gd --
var all = [Engine]
-- other.gd --
func apply(key, to):
	`
	for use, want := range map[string]int{
		"Engine.max_fps = 1 # Engine":              0,
		"to.apply(Engine, key)":                    4,
		"Engine.callv(key, [false])":               4,
		`to.apply(Engine.get_singleton("Engine"))`: 4,
	} {
		game := loadGame(t, table+use+"\n")
		if got := mutedBy(modelOf(game), game.Scripts["table.gd"]); len(got) != want {
			t.Errorf("with %s: %v", use, got)
		}
	}
}

func modelOf(game *project.Project) func() *infer.Model {
	return sync.OnceValue(func() *infer.Model { return infer.New(game, &classes.Table{}) })
}
