package e2e

import (
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"gdgate/internal/test/env"
)

var (
	//go:embed testdata/replay.sh
	replayLauncher string
	//go:embed testdata/list-classes.sh
	listClasses string
)

// replaying is command with the engine of replayingGodot, for a test that is about neither the controls nor the import.
func replaying(t testing.TB, dir string, args ...string) *exec.Cmd {
	cmd := command(t, patience, dir, args...)
	cmd.Env = append(cmd.Env, "GODOT="+replayingGodot(t), "LIST_CLASSES=1")
	return cmd
}

func replayed(t testing.TB, dir string, args ...string) ran {
	t.Helper()
	return finish(t, replaying(t, dir, args...))
}

// replayingGodot returns a launcher that replays --version, and the controls of a project with no settings.
func replayingGodot(t testing.TB) string {
	env.Godot(t)
	if err := installLauncher(); err != nil {
		t.Fatal(err)
	}
	return launcherPath()
}

func launcherPath() string { return filepath.Join(filepath.Dir(program), "tapes", "godot") }

var installLauncher = sync.OnceValue(func() error {
	tapes := filepath.Dir(launcherPath())
	engine, _ := exec.LookPath(os.Getenv("GODOT"))
	launcher := strings.NewReplacer("ENGINE_PATH", engine, "TAPES_PATH", tapes).Replace(replayLauncher)
	err := errors.Join(
		os.Mkdir(tapes, 0o755),
		os.WriteFile(launcherPath(), []byte(launcher), 0o755),
		os.WriteFile(filepath.Join(tapes, "list-classes.sh"), []byte(listClasses), 0o644),
	)
	if err != nil {
		return err
	}
	recorded, err := record(projectFile)
	if err != nil {
		return err
	}
	return os.Symlink(recorded, filepath.Join(tapes, "bare"))
})

// needsOtherFiles matches the settings with which a start depends on more than project.godot, and those of Godot 3.
var needsOtherFiles = regexp.MustCompile(`(?m)^\[autoload\]|^run/main_loop_type|^config_version=4|(?:res|uid)://`)

var mainScene = regexp.MustCompile(`(?m)^run/main_scene="res://.*$`)

// recordControls lets the launcher replay the controls for each project in dir.
// Where they do not end as planted, nothing is kept, and the test meets that on the real engine.
func recordControls(dir string) {
	_ = filepath.WalkDir(dir, func(path string, _ fs.DirEntry, _ error) error {
		if filepath.Base(path) != "project.godot" {
			return nil
		}
		source, _ := os.ReadFile(path)
		settings := mainScene.ReplaceAllString(string(source), "")
		if !needsOtherFiles.MatchString(settings) {
			_, _ = record(settings)
		}
		return nil
	})
}

// recordings has a function for each folder of tapes, which fills it once.
var recordings sync.Map

// record returns the folder with the tapes for a project.godot.
func record(settings string) (tapes string, err error) {
	dir, err := os.MkdirTemp(filepath.Dir(program), "recording-")
	if err != nil {
		return "", err
	}
	game, fresh := filepath.Join(dir, "game"), filepath.Join(dir, "tapes")
	err = errors.Join(
		os.Mkdir(game, 0o755),
		os.Mkdir(fresh, 0o755),
		os.WriteFile(filepath.Join(game, "project.godot"), []byte(settings), 0o644),
	)
	if err != nil {
		return "", err
	}
	run := func(path string, args ...string) (string, error) {
		cmd := exec.Command(path, args...)
		cmd.Dir = game
		cmd.Env = append(env.Environ(dir), "RECORD_IN="+fresh)
		output, err := cmd.CombinedOutput()
		return string(output), err
	}
	name, err := run(launcherPath(), "--tapes")
	if err != nil {
		return "", err
	}
	tapes = filepath.Join(filepath.Dir(launcherPath()), strings.TrimSpace(name))
	once, _ := recordings.LoadOrStore(tapes, sync.OnceValue(func() error {
		output, err := run(program, "controls", "--godot", launcherPath())
		if recorded, _ := filepath.Glob(filepath.Join(fresh, "*.gd*.code")); err != nil || len(recorded) == 0 {
			return fmt.Errorf("no control was recorded:\n%s", output)
		}
		return os.Rename(fresh, tapes)
	}))
	return tapes, once.(func() error)()
}
