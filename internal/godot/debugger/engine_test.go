package debugger

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"gdgate/internal/godot/project"
	"gdgate/internal/test/env"
)

func load(t *testing.T, archive string) *project.Project {
	game, err := project.Load(env.Project(t, archive))
	if err != nil {
		t.Fatal(err)
	}
	return game
}

const emptyProject = "-- project.godot --\nconfig_version=5\n"

// play runs main.gd, under the recorder unless that is nil.
func play(t *testing.T, game *project.Project, recorder *Recorder) (ran Record, stdout, stderr string) {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, env.Godot(t), "--headless", "--path", game.Dir, "--script", "res://main.gd")
	var out, errs bytes.Buffer
	cmd.Env, cmd.Stdout, cmd.Stderr = env.Environ(t.TempDir()), &out, &errs
	var attached *Process
	var err error
	if recorder != nil {
		if attached, err = recorder.Attach(cmd.Args, []Suite{{Name: "main"}}, &out, &errs); err != nil {
			t.Fatal(err)
		}
		cmd.Args, cmd.Stdin, cmd.Stdout, cmd.Stderr = slices.Insert(cmd.Args, 1, attached.Flags...), attached.Stdin, attached.Stdout, attached.Stderr
	}
	if err = cmd.Run(); err == nil && attached != nil {
		ran, err = attached.Close()
	}
	if err != nil {
		t.Fatalf("%v\n%s%s", err, &out, &errs)
	}
	return ran, out.String(), errs.String()
}

// marked is the lines of every script that end in one of the marks.
func marked(game *project.Project, marks ...string) Record {
	lines := Record{}
	for _, script := range game.AllScripts() {
		for i, line := range strings.Split(script.Source, "\n") {
			if slices.ContainsFunc(marks, func(mark string) bool { return strings.HasSuffix(line, mark) }) {
				lines[Place{SourceOf(game, script), i + 1}] = true
			}
		}
	}
	return lines
}

func everyStatement(t *testing.T) *project.Project {
	source, err := os.ReadFile("testdata/every_statement.gd")
	if err != nil {
		t.Fatal(err)
	}
	return load(t, emptyProject+"-- main.gd --\n"+string(source))
}

func TestTheLinesThatCount(t *testing.T) {
	game, counted := everyStatement(t), Record{}
	for _, statement := range OutlineOf(game.Scripts["main.gd"].Tree()).Statements {
		counted[Place{"res://main.gd", statement.Line}] = true
	}
	if diff := cmp.Diff(marked(game, "#+", "#-"), counted); diff != "" {
		t.Error(diff)
	}
}

// Every kind of line that counts is seen when it runs, and the output is that of a plain run.
func TestTheEngineStopsOnEachKindOfLine(t *testing.T) {
	game := everyStatement(t)
	_, plainOut, plainErr := play(t, game, nil)
	ran, stdout, stderr := play(t, game, NewRecorder(game, game.AllScripts()))
	if diff := cmp.Diff(marked(game, "#+"), ran); diff != "" {
		t.Error(diff)
	}
	if diff := cmp.Diff(plainOut+plainErr, stdout+stderr); diff != "" {
		t.Error(diff)
	}
}

const earlyAndElsewhere = emptyProject + `[autoload]
Early="*res://early.tscn"
-- early.tscn --
[gd_scene format=3]
[sub_resource type="GDScript" id="GDScript_a"]
script/source = "extends Node
func _init():
	preload(\"res://lib.gd\").for_autoload() #+
func unused():
	pass
"
[node name="Early" type="Node"]
script = SubResource("GDScript_a")
-- item.tres --
[gd_resource type="Resource" format=3]
[ext_resource type="Script" path="res://item.gd" id="1"]
[resource]
script = ExtResource("1")
-- item.gd --
extends Resource
func _init():
	preload("res://lib.gd").for_resource() #+
-- lib.gd --
static func for_autoload():
	pass #+
static func for_resource():
	pass #+
static func fails(nothing):
	nothing.call_it() #+
	pass
-- my scripts/spaced.gd --
static func twice():
	for i in 2: #+
		pass #+
-- main.gd --
extends SceneTree
const ITEM = preload("res://item.tres")
func _initialize():
	preload("res://my scripts/spaced.gd").twice() #+
	preload("res://lib.gd").fails(null) #+
	quit() #+
`

func TestWhatRunsBeforeTheSuiteIsSeenOnAFullCommandLine(t *testing.T) {
	game := load(t, earlyAndElsewhere)
	recorder := NewRecorder(game, game.AllScripts())
	required, _ := recorder.requiredPlaces([]string{"res://main.gd"})
	recorder.room = required.size
	_, plainOut, plainErr := play(t, game, nil)
	ran, stdout, stderr := play(t, game, recorder)
	if diff := cmp.Diff(marked(game, "#+"), ran); diff != "" {
		t.Error(diff)
	}
	if diff := cmp.Diff(plainOut+plainErr, stdout+stderr); diff != "" || !strings.Contains(stderr, "SCRIPT ERROR") {
		t.Error(stderr, diff)
	}
}

func TestThreadsThatStopAtOnce(t *testing.T) {
	const threads, lines = 6, 150
	archive := emptyProject + fmt.Sprintf(`-- main.gd --
extends SceneTree
func _initialize():
	var threads := [] #+
	for i in %d: #+
		threads.append(Thread.new()) #+
		threads[i].start(load("res://work_%%d.gd" %% i).work) #+
	for thread in threads: #+
		thread.wait_to_finish() #+
	quit() #+
`, threads)
	for i := range threads {
		archive += fmt.Sprintf("-- work_%d.gd --\nstatic func work():\n%s", i, strings.Repeat("\tprint('busy') #+\n", lines))
	}
	game := load(t, archive)
	ran, stdout, _ := play(t, game, NewRecorder(game, game.AllScripts()))
	if diff := cmp.Diff(marked(game, "#+"), ran); diff != "" {
		t.Error(diff)
	}
	if _, printed, _ := strings.Cut(stdout, "\n\n"); printed != strings.Repeat("busy\n", threads*lines) {
		t.Errorf("the output is not the suite's alone: %q", strings.ReplaceAll(printed, "busy\n", ""))
	}
}
