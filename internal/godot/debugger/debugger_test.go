package debugger

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"gdgate/internal/godot"
	"gdgate/internal/godot/gdscript"
)

func stopAt(place, function string) string {
	return "\nDebugger Break, Reason: 'Breakpoint'\n*Frame 0 - " + place + " in function '" + function + "'\nEnter \"help\" for assistance.\ndebug> "
}

func TestConsole(t *testing.T) {
	whole := stopAt("res://a.gd:3", "f") + "Removed breakpoint at res://a.gd:3\ndebug> "
	for name, c := range map[string]struct {
		printed, passed, stops, lost string
	}{
		"in mid-line":       {printed: "half" + whole + " a line\n", passed: "half a line\n", stops: "[res://a.gd:3]"},
		"on Windows":        {printed: strings.ReplaceAll("one\n"+whole+"two\n", "\n", "\r\n"), passed: "one\r\ntwo\r\n", stops: "[res://a.gd:3]"},
		"the game's words":  {printed: "debug> help\nAdded breakpoint at x\n*Frame 0 - a:1\n", passed: "debug> help\nAdded breakpoint at x\n*Frame 0 - a:1\n", stops: "[]"},
		"a parse error":     {printed: stopAt("res://a.gd:3", ""), stops: "[:0]"},
		"cut short":         {printed: stopAt("res://a.gd:3", "f"), stops: "[res://a.gd:3]", lost: "unanswered"},
		"printing is off":   {printed: "debug> ", passed: "debug> ", stops: "[]", lost: "print_to_stdout"},
		"ends like a start": {printed: "Debugger", passed: "Debugger", stops: "[]"},
	} {
		var out bytes.Buffer
		var stops []Place
		console := &console{out: &out, send: func(string) {}, stop: func(at Place) []string {
			if stops = append(stops, at); at.Line == 0 {
				return nil
			}
			return []string{"delete " + at.String()}
		}}
		_, _ = console.Write([]byte(c.printed))
		err := console.close()
		if out.String() != c.passed || fmt.Sprint(stops) != c.stops || (err == nil) != (c.lost == "") || !strings.Contains(fmt.Sprint(err), c.lost) {
			t.Errorf("%s: passed %q, stopped at %v, and ended with %v", name, &out, stops, err)
		}
	}
}

func TestAStopMayComeInPieces(t *testing.T) {
	printed := "before" + stopAt("res://a.gd:3", "f") + "after\n"
	for cut := range printed {
		var out bytes.Buffer
		var stops []Place
		console := &console{out: &out, send: func(string) {}, stop: func(at Place) []string { stops = append(stops, at); return nil }}
		_, _ = console.Write([]byte(printed[:cut]))
		_, _ = console.Write([]byte(printed[cut:]))
		// A line's end is never held back, in case it is the suite's.
		if err := console.close(); err != nil || len(stops) != 1 || strings.Replace(out.String(), "before\n", "before", 1) != "beforeafter\n" {
			t.Errorf("cut at %d: passed %q, stopped at %v, and ended with %v", cut, &out, stops, err)
		}
	}
}

// On Windows the engine takes all that one read gives for one command.
func TestEachPromptGetsOneCommand(t *testing.T) {
	for name, c := range map[string]struct{ printed, want []string }{
		"a stop": {
			printed: []string{
				stopAt("res://a.gd:3", "f"), "Added breakpoint at res://a.gd:4\n", "debug> ",
				"Removed breakpoint at res://a.gd:3\ndebug> ",
			},
			want: []string{"br res://a.gd:4\n", "", "delete res://a.gd:3\n", "c\n"},
		},
		"printing is off": {printed: []string{"debug> ", "debug> "}, want: []string{"delete\n", "c\n"}},
	} {
		var sent string
		console := &console{out: io.Discard, send: func(text string) { sent += text }, stop: func(Place) []string {
			return []string{"br res://a.gd:4", "delete res://a.gd:3"}
		}}
		for i, piece := range c.printed {
			sent = ""
			_, _ = console.Write([]byte(piece))
			if sent != c.want[i] {
				t.Errorf("%s: sent %q after %q", name, sent, piece)
			}
		}
	}
}

func TestOnlyTheParsersWarningsAreDropped(t *testing.T) {
	const trace = "     GDScript backtrace (most recent call first):\n         [0] f (res://t.gd:3)\n"
	const parsers, own = "WARNING: unused\n     at: GDScript::reload (res://a.gd:2)\n" + trace, "WARNING: low fuel\n     at: push_warning (x.cpp:1)\n" + trace
	const failure = "SCRIPT ERROR: Parse Error: no\n     at: GDScript::reload (res://a.gd:2)\n"
	var out bytes.Buffer
	filter := &warningFilter{out: &out}
	for piece := range slices.Chunk([]byte(parsers+own+parsers+failure+"WARNING: last"), 7) {
		_, _ = filter.Write(piece)
	}
	if filter.flush(); out.String() != own+failure+"WARNING: last" {
		t.Errorf("passed %q", &out)
	}
}

func TestBranchesAreKnownExactlyOrNotAtAll(t *testing.T) {
	for body, want := range map[string][]int{
		"if a:\n  f()\n else:\n  g()":                   {3, 5},
		"if a:\n  f()\n g()":                            {3, 0},
		"if a:\n  return\n g()":                         {3, 4},
		"if a:\n  return\n elif b:\n  f()\n g()":        {3, 5, 0},
		"if a:\n  return":                               {3, 0},
		"if a: return\n g()":                            {0, 3},
		"if a:\n  f()\n else: g()":                      {3, 4},
		"match a:\n  1: f()\n  _:\n   g()":              {0, 5},
		"match a:\n  var b when b:\n   f()\n g()":       {4, 0},
		"match a:\n  1:\n   return\n const C = 1\n g()": {4, 6},
	} {
		file := gdscript.Parse("func x(a, b):\n " + body + "\n")
		if decisions := OutlineOf(file).Decisions; file.Err != nil || len(decisions) != 1 || !slices.Equal(decisions[0].Ways, want) {
			t.Errorf("%q: %v, %v; want %v", body, file.Err, decisions, want)
		}
	}
}

const twoSuites = emptyProject + `-- a.gd --
var made = 1
func f():
	pass
	pass
-- test_1.gd --
func test():
	pass
-- test_2.gd --
func test():
	pass
`

func attach(t *testing.T, r *Recorder, suites ...Suite) *Process {
	p, err := r.Attach(nil, suites, io.Discard, io.Discard)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = p.Close() })
	return p
}

func wantCommands(t *testing.T, p *Process, script string, line int, want ...string) {
	t.Helper()
	if diff := cmp.Diff(want, p.stop(Place{"res://" + script, line})); diff != "" {
		t.Error(diff)
	}
}

func TestALineCostsOneStopInAWholeRun(t *testing.T) {
	game := load(t, twoSuites)
	r := NewRecorder(game, game.AllScripts()[:1])
	control := attach(t, r)
	if wantCommands(t, control, "a.gd", 1, "br res://a.gd:3", "delete res://a.gd:1"); r.Ran(Place{"res://a.gd", 1}) {
		t.Error("a control's line counts")
	}
	first := attach(t, r, Suite{Name: "first"})
	wantCommands(t, first, "a.gd", 1, "br res://a.gd:3", "delete res://a.gd:1")
	wantCommands(t, first, "a.gd", 3, "br res://a.gd:4", "delete res://a.gd:3")
	wantCommands(t, first, "a.gd", 4, "delete res://a.gd:4")
	wantCommands(t, attach(t, r, Suite{Name: "second"}), "a.gd", 1, "delete res://a.gd:1")
	if got := r.Suites("res://a.gd"); !slices.Equal(got, []string{"first", "second"}) {
		t.Errorf("reached by %v", got)
	}
	r.Whole = true
	wantCommands(t, attach(t, r, Suite{Name: "third"}), "a.gd", 1, "br res://a.gd:3", "delete res://a.gd:1")
}

func TestEachFileOfAProcessGetsItsOwnCredit(t *testing.T) {
	game := load(t, twoSuites)
	r := NewRecorder(game, game.AllScripts()[:1])
	p := attach(t, r, Suite{"one", "test_1.gd"}, Suite{"two", "test_2.gd"}, Suite{Name: "three"})
	p.Began(0)
	p.stop(Place{"res://a.gd", 1})
	p.Began(1)
	wantCommands(t, p, "test_2.gd", 2, "br res://a.gd:1", "delete res://test_2.gd:2")
	p.stop(Place{"res://a.gd", 1})
	if got := r.Suites("res://a.gd"); !slices.Equal(got, []string{"one", "two"}) {
		t.Errorf("reached by %v", got)
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct {
		engine        godot.Engine
		archive, want string
	}{
		{godot.Engine{Major: 3, Minor: 6, Version: "3.6"}, "", "is Godot 3.6"},
		{godot.Engine{Major: 4, Minor: 1, Version: "4.1"}, "", "is Godot 4.1"},
		{godot.Engine{Major: 4, Minor: 2}, "", "<nil>"},
		{godot.Engine{Major: 4, Minor: 6}, "[application]\nrun/flush_stdout_on_print.debug=false\n", "project.godot:3"},
		{godot.Engine{Major: 4, Minor: 6}, "-- a, b.gd --\nvar a = 1\n", "cannot watch res://a, b.gd"},
	} {
		game := load(t, emptyProject+c.archive)
		recorder := NewRecorder(game, game.AllScripts())
		recorder.system = "linux"
		if err := recorder.Refusal(c.engine); !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}

func TestWindowsNeedsAnEngineThatReadsAPipe(t *testing.T) {
	recorder := NewRecorder(load(t, emptyProject), nil)
	recorder.system = "windows"
	older, newer := recorder.Refusal(godot.Engine{Major: 4, Minor: 3}), recorder.Refusal(godot.Engine{Major: 4, Minor: 4})
	if !strings.Contains(fmt.Sprint(older), "Godot 4.4 or later") || newer != nil {
		t.Errorf("4.3: %v; 4.4: %v", older, newer)
	}
}

func TestAScriptThatNeverStopsHasNoRecord(t *testing.T) {
	r := NewRecorder(load(t, twoSuites), nil)
	for start, lost := range map[string]bool{"res://test_1.gd": true, "res://in_csharp.tscn": false} {
		p, err := r.Attach([]string{start}, nil, io.Discard, io.Discard)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := p.Close(); (err != nil) != lost {
			t.Errorf("%s: %v", start, err)
		}
	}
}
