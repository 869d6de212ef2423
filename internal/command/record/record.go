// Package record opens the game in a window, and writes what a person does there as an end-to-end test.
package record

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"

	"gdgate/internal/command/debug"
	"gdgate/internal/command/kit"
	"gdgate/internal/command/newsuite"
	"gdgate/internal/executor/display"
	"gdgate/internal/plan"
	"gdgate/internal/scenerun/player"
	"gdgate/internal/scenerun/smoke"
)

var (
	//go:embed recorder.gd
	recorder []byte
	//go:embed transcript.gd
	transcript []byte
)

// The main loop is the project's own, if it has one, with no more added than this.
const launcher = "extends %s\n\nvar gdgate_recorder: RefCounted = preload(\"recorder.gd\").new(self)\n"

// Request is what `gdgate record` asks for. File and Scene are as they were typed in the folder From.
type Request struct {
	File, Scene, From string
	// Output takes what the game prints, and Tell what gdgate has to say meanwhile.
	Output io.Writer
	Tell   func(string)
}

// Result is the test that was written. Path is relative to the project.
type Result struct {
	Path         string
	Steps        int
	InstalledKit bool
}

// Record returns once the game has ended. It never replaces a file.
func Record(ctx context.Context, p *plan.Plan, request Request) (Result, error) {
	name, err := destination(p, request)
	if err != nil {
		return Result{}, err
	}
	game, err := gameOf(p, request)
	if err != nil {
		return Result{}, err
	}
	if !display.Exists() {
		return Result{}, errors.New("there is no display to open a window on; run this on a desktop")
	}
	source, err := play(ctx, p, game, testName(name), request)
	if err != nil {
		return Result{}, err
	}
	result := Result{Steps: strings.Count(source, "\n\tawait ")}
	if result.Steps == 0 {
		return Result{}, errors.New("nothing was done in the game, so no test was written; play it before you close its window")
	}
	result.Path, err = kit.WriteTest(p.Project.Dir, name, source)
	if err != nil {
		return Result{}, fmt.Errorf("cannot write %s: %w; here is the test, so that it is not lost:\n%s", name, err, source)
	}
	result.InstalledKit, err = kit.InstallForPlay(p.Project.Dir)
	if err != nil {
		return result, fmt.Errorf("%s was written, but it needs the kit: %w", result.Path, err)
	}
	return result, nil
}

// gameOf is the suite that would start the scene in a smoke run.
func gameOf(p *plan.Plan, request Request) (plan.Suite, error) {
	if request.Scene == "" {
		game, err := smoke.OfMainScene(p.Project, smoke.Settings(p, plan.Smoke{}))
		if err != nil {
			return game, fmt.Errorf("%w; name a scene with --scene", err)
		}
		return game, nil
	}
	scene, err := newsuite.InProject(p.Project, request.From, request.Scene)
	if err != nil {
		return plan.Suite{}, err
	}
	if !p.Project.Has(scene) || !(plan.Suite{Path: scene}).IsScene() {
		return plan.Suite{}, fmt.Errorf("%s is no scene of the project; give --scene the path of a .tscn file", request.Scene)
	}
	return smoke.Of(p.Project, smoke.Settings(p, plan.Smoke{}), scene), nil
}

// play gives the source of the test. The game has an empty user://, as it will in that test.
func play(ctx context.Context, p *plan.Plan, game plan.Suite, test string, request Request) (string, error) {
	dir, err := os.MkdirTemp("", "gdgate-record-")
	if err != nil {
		return "", fmt.Errorf("%w; free some space, or point TMPDIR at a writable folder", err)
	}
	defer os.RemoveAll(dir)
	suite, err := launch(game, dir, test)
	if err != nil {
		return "", fmt.Errorf("%w; free some space, or point TMPDIR at a writable folder", err)
	}
	alone := *p
	alone.Suites, alone.GameOnly = []plan.Suite{suite}, true
	resolved, err := plan.Resolve(&alone, plan.Request{})
	if err != nil {
		return "", err
	}
	process, err := debug.Prepare(ctx, resolved, debug.Options{Window: true}, request.Tell)
	if err != nil {
		return "", err
	}
	request.Tell("play the game; close its window, or press Ctrl-C here, to write the test")
	ending, err := process.Run(os.Stdin, request.Output, request.Output)
	if err != nil {
		return "", err
	}
	source, err := os.ReadFile(suite.Env[toVariable])
	if errors.Is(err, fs.ErrNotExist) {
		return "", fmt.Errorf("the game ended before its first frame (%s); find out why with `gdgate smoke`", ending)
	}
	return string(source), err
}

const toVariable = "GDGATE_RECORD_TO"

// launch writes the recorder into dir, and returns the suite that has the engine start the game under it.
func launch(game plan.Suite, dir, test string) (plan.Suite, error) {
	base, scene := "SceneTree", game.EnginePath()
	if game.Smoke.MainLoop != "" {
		base = strconv.Quote("res://" + game.Smoke.MainLoop)
	}
	suite := plan.Suite{
		Name: "record", Path: filepath.Join(dir, "gdgate_record.gd"), EngineArgs: []string{scene}, Missing: game.Missing,
		Env: map[string]string{toVariable: filepath.Join(dir, "recorded.txt"), "GDGATE_RECORD_TEST": test, "GDGATE_RECORD_SCENE": scene},
	}
	if game.Smoke.Main {
		suite.Env["GDGATE_RECORD_SCENE"] = ""
	}
	return suite, errors.Join(player.Write(dir),
		os.WriteFile(suite.Path, fmt.Appendf(nil, launcher, base), 0o644),
		os.WriteFile(filepath.Join(dir, "recorder.gd"), recorder, 0o644),
		os.WriteFile(filepath.Join(dir, "transcript.gd"), transcript, 0o644))
}

func testName(file string) string {
	return kit.TestName(strings.TrimSuffix(path.Base(file), ".gd"), "recorded")
}
