package smoke

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"gdgate/gates"
	"gdgate/internal/godot/project"
	"gdgate/internal/plan"
	"gdgate/internal/scenerun/trip"
)

const prefix, playSuffix = "smoke:", ":play"

// ErrNoMainScene is for a project that the engine could not start either.
var ErrNoMainScene = errors.New(project.File + " sets no main scene")

// Settings is a suite with the project's settings and no scene yet. The project's verdict pattern
// is not among them, since gdgate prints the verdict.
func Settings(p *plan.Plan, run plan.Smoke) plan.Suite {
	if game := p.Project; game != nil {
		run.MainLoop, run.RealTime = mainLoopOf(game), loadsOnOwnThread(game)
		run.Scenes, run.Others = requestable(game)
		run.UsesTemp = slices.ContainsFunc(game.AllScripts(), usesTemp)
		run.Moves = movesFor(p, run)
	}
	return plan.Suite{Smoke: &run, FixedFPS: FPS, Rules: gates.Rules{AllowErrors: p.Rules.AllowErrors}}
}

func usesTemp(script *project.Script) bool {
	return strings.Contains(script.Source, "OS.get_temp_dir(") || strings.Contains(script.Source, "Access.create_temp(")
}

func movesFor(p *plan.Plan, run plan.Smoke) string {
	if !run.Play || p.Project.Major() == 3 {
		return ""
	}
	return trip.Orders{Vocabulary: trip.VocabularyOf(p.Project, p.Covered())}.String()
}

// SecondStart is a short run of the same scene, to be given the user:// of the first. It is false if the suite gets none.
func SecondStart(suite plan.Suite) (plan.Suite, bool) {
	run := *suite.Smoke
	if run.Moves == "" || run.Trip != "" || len(suite.Rules.ExpectErrors) > 0 {
		return suite, false
	}
	run.Frames = max(1, run.Frames/5)
	run.Moves = withRoute(run.Moves, nil, 1)
	suite.Name, suite.Smoke = suite.Name+":again", &run
	return suite, true
}

func mainLoopOf(game *project.Project) string {
	name := strings.Join(game.Settings.Get("application/run/main_loop_type").Strings(), "")
	if script := game.Classes[name]; script != nil && game.NativeBase(script) == "SceneTree" {
		return script.Path
	}
	return ""
}

// Of is the suite that runs one scene with these settings.
func Of(game *project.Project, settings plan.Suite, scene string) plan.Suite {
	suite, run := settings, *settings.Smoke
	main, _ := mainScene(game)
	run.Main = scene == main
	suite.Name, suite.Path, suite.Smoke, suite.Missing = prefix+scene, scene, &run, ""
	if run.Play {
		suite.Name += playSuffix
	}
	switch {
	case game.Has(scene):
	case run.Main:
		suite.Missing = fmt.Sprintf("the main scene %s does not exist; restore it, or choose another in Project Settings, under Application > Run", scene)
	default:
		suite.Missing = fmt.Sprintf("%s is listed in %s but does not exist; restore it, or take it out of its [[smoke]]", scene, plan.ConfigFile)
	}
	return suite
}

// OfMainScene is red, rather than an error, if the main scene is set but gone.
func OfMainScene(game *project.Project, settings plan.Suite) (plan.Suite, error) {
	scene, set := mainScene(game)
	if !set {
		return plan.Suite{}, ErrNoMainScene
	}
	return Of(game, settings, scene), nil
}

// mainScene gives a uid that no scene has as it is written.
func mainScene(game *project.Project) (scene string, set bool) {
	reference := game.MainScene()
	if scene = game.Resolve(project.File, reference); scene == "" {
		scene = reference
	}
	return scene, reference != ""
}

// sceneIn takes the name of a smoke suite for that of its scene.
func sceneIn(name string) string {
	if scene, is := strings.CutPrefix(name, prefix); is {
		return strings.TrimSuffix(scene, playSuffix)
	}
	return name
}
