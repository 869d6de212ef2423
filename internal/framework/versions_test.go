package framework

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gdgate/internal/test/env"
)

func TestAMisfitIsNamedWithTheVersionToGet(t *testing.T) {
	const (
		gut    = "-- t.gd --\nextends GutTest\n-- addons/gut/gut_cmdln.gd --\n-- addons/gut/plugin.cfg --\n"
		gdUnit = "-- addons/gdUnit4/bin/GdUnitCmdTool.gd --\n-- addons/gdUnit4/plugin.cfg --\n"
	)
	version := func(number string) string { return "[plugin]\n\nversion=\"" + number + "\"\n" }
	for _, test := range []struct {
		files string
		minor int
		want  string // "" if it fits
	}{
		{gut + version("9.6.0"), 6, ""},
		{gut + "\uFEFF[plugin]\r\nversion = \"9.5.1\"\r\n", 6, ""},
		{gut + version("9.3.1"), 6, "GUT 9.3.1 does not work with gdgate on Godot 4.x. Get GUT 9.6.0"},
		{gut + version("9.7.0"), 4, "Get GUT 9.4.0"},
		{gut + version("9.60.0"), 6, "GUT 9.60.0 does not"},
		{gut + version("9.6.0"), 9, "the version of GUT for Godot 4.9"},
		{gut, 5, "gives no version, and does not work with gdgate on Godot 4.x. Get GUT 9.5.0"},
		{"-- t.gd --\nextends GutTest\n", 6, "GUT is not installed, but t.gd needs it on Godot 4.x: there is no addons/gut/gut_cmdln.gd. Get GUT 9.6.0"},
		{gdUnit + version("6.2.0"), 6, ""},
		{gdUnit + version("6.0.3"), 6, "Get gdUnit4 6.1.3"},
		{gdUnit + version("6.1.3"), 7, "Get gdUnit4 6.2.1"},
		{gdUnit + version("4.5.0"), 4, "Get gdUnit4 5.1.1"},
		{gdUnit + version("4.5.0"), 2, "needs gdUnit4 5.0 or later, and so Godot 4.3"},
	} {
		_, uses := find(t, env.Project(t, "-- project.godot --\n"+test.files))
		message, hint := uses[0].Misfit("4.x", 4, test.minor)
		if got, fits := message+". "+hint, uses[0].Fits(test.minor); fits != (test.want == "") || !strings.Contains(got, test.want) {
			t.Errorf("on 4.%d, fits: %v, %q; want %q\n%s", test.minor, fits, got, test.want, test.files)
		}
	}
}

func TestTheAdvisedFirstTestWouldRun(t *testing.T) {
	for _, config := range []string{`{}`, `{"dirs": ["res://specs/unit/"], "prefix": "spec_", "suffix": ".t.gd"}`} {
		_, uses := find(t, env.Project(t, "-- project.godot --\n-- addons/gut/gut_cmdln.gd --\n-- .gutconfig.json --\n"+config))
		parts := regexp.MustCompile(`such as (\S+\.gd) that extends GutTest`).FindStringSubmatch(uses[0].FirstTest())
		if parts == nil || uses[0].Scope != nil && !uses[0].Scope(parts[1]) {
			t.Errorf("%s: %s", config, uses[0].FirstTest())
		}
	}
}

// Before 4.5 the engine does not say who called, so hooks are known by when they run.
func TestHooksAreBlamedWithoutBacktraces(t *testing.T) {
	for _, folder := range versions(t) {
		for _, c := range transcriptsOf(t, folder) {
			if !strings.Contains(c.path[strings.LastIndex(c.path, folder):], "hook") {
				continue
			}
			order, ran := c.order(t, t.TempDir()), c.recording()
			want := outcomes(ran.replay(order))
			ran.stderr = without(ran.stderr, `(?m)^ +(?:GDScript backtrace|\[\d+\] ).*\n`)
			for _, order.Minor = range []int{4, 6} {
				if results := ran.replay(order); outcomes(results) != want {
					t.Errorf("%s on 4.%d: got %q, want %q\n%s", c.path, order.Minor, outcomes(results), want, describe(results))
				}
			}
		}
	}
}

func TestOnlyTheFrameworksOwnStartIsExcused(t *testing.T) {
	const (
		own    = "SCRIPT ERROR: Nil\n   at: _static_init (res://addons/gut/gut_loader.gd:35)\n"
		caller = "   GDScript backtrace (most recent call first):\n       [1] run (res://hook.gd:4)\n"
		red    = "script-error, script-error"
	)
	c := loadTranscript(t, "gut", "passes")
	order := c.order(t, t.TempDir())
	for name, test := range map[string]struct{ before, after, want string }{
		"its own":                 {own, "", "pass, pass"},
		"called by the project":   {own + caller, "", red},
		"in a hook of the run":    {recordedMark + `{"is":"hooks"}` + "\n" + own, "", red},
		"after the tests":         {"", own, red},
		"in the project":          {strings.Replace(own, "addons/gut", "game", 1), "", red},
		"in another function":     {strings.Replace(own, "_static_init", "add_script", 1), "", red},
		"beside one of a project": {own + "SCRIPT ERROR: x\n   at: _ready (res://game.gd:3)\n", "", red},
	} {
		ran := c.recording()
		ran.stderr = test.before + ran.stderr + test.after
		if got := outcomes(ran.replay(order)); got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
	reader := quietReader(order)
	_, stderr := reader.Streams()
	_, _ = stderr.Write([]byte(own))
	if count, _ := reader.Progress(); count != 0 {
		t.Error("a slow start would be stopped as one that hangs after an error")
	}
}

// gdUnit4 before 6.1 does not say which error was declared.
func TestAnUnnamedDeclarationExcusesNoOtherError(t *testing.T) {
	c := loadTranscript(t, "gdunit4-6.0.3", "declared")
	order, ran := c.order(t, t.TempDir()), c.recording()
	before, after, _ := strings.Cut(ran.stderr, "SCRIPT ERROR: ")
	ran.stderr = before + "SCRIPT ERROR: another\n   at: f (res://game.gd:3)\nSCRIPT ERROR: " + after
	if got := outcomeOf(ran.replay(order)[0]); got != "script-error script-error" {
		t.Errorf("with two errors: %s", got)
	}
	order.Entries[0].Rules.ExpectErrors = map[string]int{"explode": 1}
	if got := outcomeOf(ran.replay(order)[0]); got != "script-error" {
		t.Errorf("with the declared one in expect_errors: %s", got)
	}
}

func TestTheLauncherForGodot41HasNoTypedLoop(t *testing.T) {
	order := loadTranscript(t, "gut", "passes").order(t, t.TempDir())
	for _, order.Minor = range []int{1, 2} {
		launch, err := order.Launch()
		source, _ := os.ReadFile(launch.Script)
		loops := regexp.MustCompile(`\tfor \w+(:| in)`).FindAllString(string(source), -1)
		if err != nil || len(loops) == 0 || slices.ContainsFunc(loops, func(loop string) bool { return strings.HasSuffix(loop, ":") == (order.Minor == 1) }) {
			t.Errorf("4.%d: %q, %v", order.Minor, loops, err)
		}
	}
}

func TestTheOldSettingThatHidesErrorsIsNotPassedOn(t *testing.T) {
	order := loadTranscript(t, "gut", "config-hides-own-errors").order(t, t.TempDir())
	launch, err := order.Launch()
	if err != nil {
		t.Fatal(err)
	}
	config, err := os.ReadFile(strings.TrimPrefix(launch.Args[0], "-gconfig="))
	if notes := order.Entries[0].Notes; err != nil || strings.Contains(string(config), "errors_do_not_cause_failure") || len(notes) != 1 {
		t.Errorf("%s, notes %q, %v", config, notes, err)
	}
}
