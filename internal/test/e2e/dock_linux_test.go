package e2e

import (
	"bufio"
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"gdgate/internal/test/env"
)

const dockProject = `-- addons/user/plugin.cfg --
[plugin]
name="user"
description=""
author=""
version=""
script="dock_user.gd"
-- dot.svg --
<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4"><rect width="4" height="4" fill="red"/></svg>
-- tests/test_hud.gd --
extends "res://addons/gdgate/suite.gd"

func test_shows_the_score() -> void:
	var hud: Node = load("res://hud.tscn").instantiate()
	hud.show_score(3)
	check_equal(hud.get_child(0).text, "3", "the score")
	hud.free()

func test_starts_at_zero() -> void:
	if "/debug/" in OS.get_user_data_dir():
		breakpoint
	check(true, "it starts")
`

const editorSettings = `[gd_resource type="EditorSettings" format=3]
[resource]
network/debug/remote_port = %d
network/language_server/remote_port = 0
network/debug_adapter/remote_port = 0
`

// testdata/dock_user.gd has the steps. They share one start of the editor, which is costly.
func TestTheDockInTheRealEditor(t *testing.T) {
	t.Parallel()
	engine, display := env.Godot(t), ownDisplay(t)
	dir := env.Project(t, dockProject)
	if err := os.CopyFS(dir, os.DirFS(env.Path("fixtures", "orchard"))); err != nil {
		t.Fatal(err)
	}
	gdgate(t, dir, "kit", "install").wants(t, 0, "turn on gdgate in Project > Project Settings > Plugins")
	env.Write(t, filepath.Join(dir, "addons", "user", "dock_user.gd"), readText(t, filepath.Join("testdata", "dock_user.gd")))
	settings, main := filepath.Join(dir, "project.godot"), filepath.Join(dir, "main.gd")
	env.Write(t, settings, readText(t, settings)+
		"[editor_plugins]\nenabled=PackedStringArray(\"res://addons/gdgate/plugin.cfg\", \"res://addons/user/plugin.cfg\")\n")
	env.Write(t, main, strings.Replace(readText(t, main), "add_child(apple)", "get_node_or_null(str(_apples)).add_child(apple)", 1))

	// Drawing in software would be most of the test's time.
	drawing := "dummy"
	if os.Getenv("SHOTS") != "" {
		drawing = "opengl3"
	}
	editor := exec.CommandContext(t.Context(), engine, "--editor", "--path", dir,
		"--rendering-driver", drawing, "--disable-render-loop", "--audio-driver", "Dummy")
	home := t.TempDir()
	// The editor's servers get ports of their own, so that none meets a developer's open editor.
	env.Write(t, filepath.Join(home, "CONFIG", "godot", "editor_settings-4.tres"), fmt.Sprintf(editorSettings, 20000+rand.IntN(10000)))
	editor.Env = append(env.Environ(home), display, "PATH="+filepath.Dir(program)+":"+os.Getenv("PATH"))
	stderr, _ := editor.StderrPipe()
	if err := editor.Start(); err != nil {
		t.Fatal(err)
	}
	var said []string
	for lines := bufio.NewScanner(stderr); lines.Scan(); {
		said = append(said, lines.Text())
		t.Log(lines.Text())
		if strings.HasPrefix(lines.Text(), "dock: done") || strings.HasPrefix(lines.Text(), "SCRIPT ERROR") {
			break
		}
	}
	if len(said) == 0 || said[len(said)-1] != "dock: done" {
		t.Error("the steps did not reach their end")
	}
	if len(processesOn(dir)) < 2 {
		t.Errorf("the editor and its gdgate should be running, but there are only %q", processesOn(dir))
	}
	_ = editor.Process.Kill()
	_ = editor.Wait()
	await(t, time.Minute, "no process outlives even an editor that is killed", func() bool { return len(processesOn(dir)) == 0 })
}

// processesOn lists the command lines that name a folder.
func processesOn(dir string) (found []string) {
	paths, _ := filepath.Glob("/proc/[0-9]*/cmdline")
	for _, path := range paths {
		if line, _ := os.ReadFile(path); bytes.Contains(line, []byte(dir)) {
			found = append(found, string(line))
		}
	}
	return found
}
