package suites

import (
	"fmt"
	"image"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"gdgate/internal/plan"
	"gdgate/internal/test/env"
)

func TestTheManualsScreenshotsArePlanned(t *testing.T) {
	manual, err := os.ReadFile(env.Path("docs", "screenshots.md"))
	if err != nil {
		t.Fatal(err)
	}
	archive := godot4 + mainLoops("tests/test_fog.gd") + "-- title.tscn --\n-- hud.tscn --\n-- ui/menu.tscn --\n-- ui/shop.tscn --\n-- ui/shop.gd --\n-- gdgate.toml --\n"
	for _, block := range strings.Split(string(manual), "```toml\n")[1:] {
		example, _, _ := strings.Cut(block, "```")
		archive += example
	}
	p, err := Load(env.Project(t, archive))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, s := range p.Suites {
		got = append(got, fmt.Sprint(s.Name, " ", s.Tags, s.Shot, s.Env, s.Args, s.Missing != ""))
	}
	const shot = " [display] &{[390x844 844x390 1920x1080] 30} "
	want := []string{
		"tests/test_fog.gd [display] <nil> map[] [] false",
		"shot:title.tscn [display] &{[390x844 1280x720] 6} map[] [] false",
		"shot:ui/menu.tscn:day" + shot + "map[] [] false",
		"shot:ui/menu.tscn:night" + shot + "map[THEME:night] [] false",
		"shot:ui/menu.tscn:german" + shot + "map[] [--locale de] false",
		"shot:ui/shop.tscn:day" + shot + "map[] [] false",
		"shot:ui/shop.tscn:night" + shot + "map[THEME:night] [] false",
		"shot:ui/shop.tscn:german" + shot + "map[] [--locale de] false",
		"shot:hud.tscn [display] &{[1280x720] 6} map[] [] false",
	}
	comparison := plan.Comparison{Threshold: 8, AllowedPixels: 20, NodeMasks: []string{"Top/Clock", "/root/FpsCounter"}, RectMasks: []image.Rectangle{image.Rect(0, 680, 200, 720)}}
	if got := p.Suites[len(p.Suites)-1].Comparison; !reflect.DeepEqual(got, &comparison) || p.Suites[2].Comparison != nil {
		t.Errorf("compared as %+v", got)
	}
	if !slices.Equal(got, want) {
		t.Errorf("planned:\n%s", strings.Join(got, "\n"))
	}
}

func TestASceneThatIsGoneStaysInThePlan(t *testing.T) {
	p, err := Load(env.Project(t, godot4+"-- gdgate.toml --\n[[screenshot]]\nscenes = ['res://gone.tscn']\n"))
	if err != nil || len(p.Suites) != 1 || !strings.Contains(p.Suites[0].Missing, "gone.tscn is listed") {
		t.Fatalf("%+v, %v", p, err)
	}
}

func TestScreenshotMistakes(t *testing.T) {
	const scene = "scenes = ['a.tscn']\n"
	const compared = scene + "compare = true\n"
	for table, want := range map[string]string{
		"":                                     ":1: scenes: name at least one",
		"scenes = ['b*.tscn']":                 `:2: scenes: "b*.tscn" matches no scene`,
		"scenes = ['../a.tscn']":               "matches no scene",
		scene + "sizes = ['tablet']":           `:3: sizes: "tablet" is no size`,
		scene + "sizes = ['80x80px']":          "is no size",
		scene + "sizes = ['9000x80']":          "keep each side from 64 to 8192",
		scene + "sizes = ['80x80', '80x80']":   "listed twice",
		scene + "variants = [{ env = {} }]":    ":3: name: give the variant a name",
		scene + "variant = []":                 "the nearest known key is variants",
		scene + "masks = ['Clock']":            ":3: masks: is for pictures that are compared; add compare = true",
		scene + "threshold = 9":                "add compare = true",
		compared + "threshold = 0.2":           ":4: threshold: must be a whole number",
		compared + "threshold = 128":           "keep it from 0 to 127",
		compared + "allowed_pixels = -1":       "at least 0",
		compared + "masks = [0, 0, 9, 9]":      "[x, y, width, height]",
		compared + "masks = [[0, 0, 9]]":       "[x, y, width, height]",
		compared + "masks = [[9, 9, -5, 5]]":   "[x, y, width, height]",
		compared + "masks = [' ']":             "a list of node paths",
		scene + "wait = 1":                     "with a unit",
		scene + "engine_args = ['--headless']": "would draw nothing",
		scene + "[[screenshot]]\n" + scene:     `:4: scenes: a second suite is called "shot:a.tscn"`,
	} {
		if got := loadError(t, godot4+"-- a.tscn --\n-- gdgate.toml --\n[[screenshot]]\n"+table+"\n"); !strings.Contains(got, want) {
			t.Errorf("%q gives %q, want %q", table, got, want)
		}
	}
	for _, game := range []string{"", "-- project.godot --\nconfig_version=4\n"} {
		if got := loadError(t, game+"-- gdgate.toml --\n[[screenshot]]\n"+scene); !strings.Contains(got, "need a Godot 4 project") {
			t.Error(got)
		}
	}
}

func TestOnlyTheKitsCheckPictureMakesASuiteDraw(t *testing.T) {
	const (
		base    = "-- addons/gdgate/suite.gd --\nextends SceneTree\n"
		offered = "func check_picture(name):\n\tpass\n"
		suite   = "-- tests/test_a.gd --\nextends 'res://addons/gdgate/suite.gd'\nfunc test_a():\n"
		control = "-- gdgate.toml --\n[[control]]\npath = 'tests/test_a.gd'\nreason = 'fail-verdict'\n"
	)
	for archive, want := range map[string]bool{
		base + offered + suite + "\tawait check_picture('a')\n":        true,
		base + offered + suite + "\tpass # await check_picture('a')\n": false,
		base + suite + "\tcheck_picture('a')\n" + offered:              false,
	} {
		p, err := Load(env.Project(t, godot4+archive+control))
		if err != nil {
			t.Fatal(err)
		}
		if s := p.Suites[0]; s.Compares() != want || s.Display != want || (s.FixedFPS == 60) != want || slices.Contains(s.Tags, plan.DisplayTag) != want {
			t.Errorf("%s: %+v", archive, s)
		}
		if c := p.Controls[0]; c.Compares() || c.Display != want {
			t.Errorf("%s: the control is %+v", archive, c)
		}
	}
}
