package layers_test

import (
	"context"
	"os"
	"regexp"
	"strings"
	"testing"

	"gdgate/gates"
	"gdgate/internal/check"
	"gdgate/internal/check/layers"
	"gdgate/internal/godot/classes"
	"gdgate/internal/godot/project"
	"gdgate/internal/plan"
	"gdgate/internal/report"
	"gdgate/internal/rules/ruletest"
	"gdgate/internal/test/env"
	"gdgate/suites"
)

const game = `
-- project.godot --
config_version=5
[autoload]
Sound="*res://view/sound.gd"
-- view/sound.gd --
extends Node
-- view/hud.gd --
class_name Hud
extends Control
-- view/hud.gd.uid --
uid://hud
-- data/cards.gd --
class_name Cards
-- data/palette.gd --
const INK = Color("#101010")
-- loose.gd --
-- art/ace.png --
`

func load(t testing.TB, rules, files string) *plan.Plan {
	t.Helper()
	p, err := suites.Load(env.Project(t, game+files+`-- gdgate.toml --
[[layer]]
name = "view"
paths = ["view"]
[[layer]]
name = "data"
paths = ["data/**"]
[[layer]]
name = "rules"
paths = ["rules/**"]
`+rules))
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// wantsMarked demands a finding on just the lines that end in "#!", holding the text after the mark.
func wantsMarked(t *testing.T, rules, script string) {
	t.Helper()
	p := load(t, rules, "-- rules/a.gd --\n"+script+"\n")
	found := map[int]string{}
	for _, finding := range findingsOf(p) {
		found[finding.Line] += finding.Message
	}
	for i, line := range strings.Split(script, "\n") {
		_, want, marked := strings.Cut(line, "#!")
		if got := found[i+1]; marked != (got != "") || !strings.Contains(got, strings.TrimSpace(want)) {
			t.Errorf("%s\n\tgave %q", line, got)
		}
	}
	if controls := controlsOf(p); !report.AllAsPlanted(controls) {
		t.Errorf("controls: %+v", controls)
	}
}

func TestExamples(t *testing.T) {
	ruletest.Examples(t, "layers", func(t *testing.T, game *project.Project) []gates.Finding {
		p, err := suites.Load(game.Dir)
		if err != nil {
			t.Fatal(err)
		}
		return findingsOf(p)
	})
}

func TestMayUse(t *testing.T) {
	wantsMarked(t, `may_use = ["data"]`, `extends "../view/hud.gd" #! view/hud.gd, of the layer view (by extends)
const A = preload("res://view/hud.gd") #! by preload
const B = preload("uid://hud") #! view/hud.gd
const C = preload("res://data/../\u0076iew/hud.gd") #! view/hud.gd
const D = preload("res://loose.gd") #! in no layer
const E = preload("../data/cards.gd")
const F = preload("res://art/ace.png")
const FOLDER = "res://view/"
const SAFE: String = "res://data/cards.gd"
enum Kind {Hud, Sound}
class Inner extends Hud: pass #! the class Hud
func f(hud: Hud, name): #! the class Hud
	# preload("res://view/hud.gd"), Hud
	print("res://view/hud.gd", "Hud", Kind.Hud, Cards.new())
	Sound.play() #! the autoload Sound
	name.get_node("/root/Sound/Bus") #! the autoload Sound
	name.root.get_node("Sound") #! the autoload Sound
	$"/root/Sound".play() #! the autoload Sound
	load(SAFE)
	load("view/hud.gd") #! view/hud.gd
	load(FOLDER + "hud.gd") #! view/hud.gd
	load("res://view/%s.gd" % name) #! view/
	load("res://data/" + name)
	load("res://data/cards.gd" if name else name) #! only at run time
	load("res://data/cards.gd".replace("data", name)) #! only at run time
	load(name) #! only at run time
	[name].map(load) #! only at run time
	ResourceLoader.load_threaded_request("res://view/hud.gd") #! view/hud.gd
	ResourceLoader.call("load", name) #! only at run time
	ConfigFile.new().load(name)
	load("user://save.tres")`)
}

func TestANameMeansItsNearestDeclaration(t *testing.T) {
	wantsMarked(t, `may_use = ["data"]`+"\n"+`ban = ["Time", "randi"]`, `const path = "res://data/cards.gd"
class Inner:
	var Time
	func f(): return Time
func f(path, Hud, randi):
	load(path) #! only at run time
	Hud.show()
	randi() #! bans randi
func g(paths):
	load(path)
	for path in paths: load(path) #! only at run time
	paths.map(func(path): return load(path)) #! only at run time
	Time.get_ticks_msec() #! bans Time
	var loader = ResourceLoader
	loader.load(paths[0]) #! only at run time`)
}

func TestAScriptThatDoesNotParseIsAFinding(t *testing.T) {
	wantsMarked(t, "pure = true", "func f():\n\tvar a = ) #! does not parse")
}

func TestAKeywordCanBeBanned(t *testing.T) {
	wantsMarked(t, `ban = ["await"]`, "func f(a):\n\tprint('await') # await\n\tawait a #! bans await")
}

func TestBans(t *testing.T) {
	wantsMarked(t, `ban = ["Time", "Node", "randi", "queue_free", "OS.execute", "Mine"]`, `extends Node2D #! Node2D is one
const Mine = preload("res://data/cards.gd")
const CLOCK = "Ti" + "me"
enum Kind {Time, Other}
func f(rng, name):
	# Time.get_ticks_msec()
	print("Time", """
		randi()""", Kind.Time, Mine.new(), rng.randi(), OS.get_name(), name.get("queue_free"))
	Time.get_ticks_msec() #! bans Time
	var draw = randi #! bans randi
	name.queue_free() #! bans queue_free
	name.call_deferred(&"queue_free") #! bans queue_free
	OS.execute("ls", []) #! bans OS.execute
	OS.call("execute", "ls", []) #! bans OS.execute
	var system = OS #! bans OS.execute
	Engine.get_singleton("\u0054ime") #! bans Time
	Engine.get_singleton(CLOCK) #! bans Time
	Engine.get_singleton("Geometry2D")
	Engine.get_singleton(name) #! only at run time
	Engine.get_singleton("ClassDB") #! only at run time
	Engine.call("get_singleton", "Time") #! only at run time
	var fetch = Engine.get_singleton #! only at run time
	var classes = ClassDB #! only at run time
	ClassDB.instantiate(&"Sprite2D") #! Sprite2D is one
	ClassDB.instantiate("RefCounted")`)
}

func TestPure(t *testing.T) {
	wantsMarked(t, "pure = true", `extends Hud #! its base is a Control
func f(dice, event: InputEventKey): #! input
	OS.get_ticks_msec() #! clocks
	Engine.get_process_frames() #! clocks
	dice.create_timer(1) #! timers
	randf_range(0, 1) #! randomness
	[1, 2].shuffle() #! randomness
	RandomNumberGenerator.new() #! randomness
	dice.shuffle([1, 2])
	dice.randf()
	Engine.get_singleton("Input") #! input
	FileAccess.open("a", 1) #! files
	load("res://art/ace.png") #! files
	load("res://data/cards.gd")
	Sound.play() #! scene tree
	Engine.get_main_loop() #! scene tree
	Engine.is_editor_hint()`)
	wantsMarked(t, "pure = true", "func f():\n\tvar dice := RandomNumberGenerator.new()\n\tdice.seed = 7\n\tdice.randomize() #! randomness")
}

func TestColors(t *testing.T) {
	wantsMarked(t, `color_registry = "res://data/palette.gd"`, `const RED = "#ff0000"
var a: Color = "#ff0000" #! only in data/palette.gd
func f(base: Color, fade: float) -> Color:
	Color(1, 0.5, 0) #!
	Color(1, 0, 0, fade) #!
	Color("ff0000", fade) #!
	Color(RED) #!
	Color8(255, 0, 0) #!
	Color.html("#fff") #!
	Color.RED #!
	print("Color.RED", Color(base, 0.5), Color(fade, fade, fade), Color.html_is_valid("x"), Color(), Color.from_hsv(fade, 1, 1))`)
}

func TestScenesAndTheirScripts(t *testing.T) {
	findings := findingsOf(load(t, "may_use = []\nban = [\"Time\"]", `-- rules/a.tscn --
[gd_scene format=3]
[ext_resource type="Script" path="res://view/hud.gd" id="1"]
[sub_resource type="GDScript" id="2"]
script/source = "extends Node
var now = Time.get_ticks_msec()
"
`))
	if len(findings) != 2 || findings[0].Line != 2 || !strings.Contains(findings[0].Message, "view/hud.gd") || findings[1].Line != 5 {
		t.Errorf("%+v", findings)
	}
}

func TestTheManualsExampleLoads(t *testing.T) {
	page, _ := os.ReadFile(env.Path("docs", "layers.md"))
	example := regexp.MustCompile("(?s)```toml\n(.*?)```").FindStringSubmatch(string(page))[1]
	p, err := suites.Load(env.Project(t, game+"-- rules/a.gd --\n-- gdgate.toml --\n"+example))
	if err != nil {
		t.Fatal(err)
	}
	if findings, controls := findingsOf(p), controlsOf(p); len(findings) > 0 || !report.AllAsPlanted(controls) {
		t.Errorf("%+v\n%+v", findings, controls)
	}
}

func FuzzScript(f *testing.F) {
	f.Add("const A = \"res://\" + B\nvar c = load(A % d).call(\"randi\")\nvar e = Color(1, 0, 0)\nEngine.get_singleton(\"OS\")\n$\"/root/A\"\n")
	p := load(f, "may_use = []\npure = true\nban = [\"Node\", \"OS.execute\"]\ncolor_registry = \"view/hud.gd\"\n", "-- rules/a.gd --\n")
	f.Fuzz(func(t *testing.T, source string) {
		p.Project.Scripts["rules/a.gd"].Source = source
		for _, finding := range findingsOf(p) {
			if finding.File == "res://rules/a.gd" && (finding.Line < 1 || finding.Line > 1+strings.Count(source, "\n")) {
				t.Errorf("%+v is outside the script", finding)
			}
		}
	})
}

func checkLayers(p *plan.Plan) (report.Checked, []report.Control) {
	table := &classes.Table{Classes: map[string]*classes.Class{"Node": {Name: "Node"}}}
	for _, name := range []string{"Node2D", "Sprite2D", "Control", "Label", "Timer"} {
		table.Classes[name] = &classes.Class{Name: name, Base: "Node"}
	}
	return check.RunAll(context.Background(), check.Input{Plan: p, Dir: "/planted", Table: table}, []check.Check{layers.Check{}})
}

func findingsOf(p *plan.Plan) []gates.Finding {
	checked, _ := checkLayers(p)
	return checked.Findings
}

func controlsOf(p *plan.Plan) []report.Control {
	_, controls := checkLayers(p)
	return controls
}
