package explore

import (
	"errors"
	"fmt"
	"path"
	"strconv"
	"strings"

	"gdgate/gates"
	"gdgate/internal/command/kit"
	"gdgate/internal/plan"
	"gdgate/internal/scenerun/smoke"
	"gdgate/internal/scenerun/trip"
	"gdgate/internal/sys/text"
)

// save writes a failure's route as a test, and returns its path.
func (s *search) save(f *failure) (string, error) {
	switch {
	case !f.replays:
		return "", errors.New("a test of it would pass by chance")
	case f.endsTests:
		return "", errors.New("the game quits on this route, and a test outlives only get_tree().quit() in a .gd file, from Godot 4.4 on")
	}
	game := s.Plan.Project
	if _, err := kit.InstallForPlay(game.Dir); err != nil {
		return "", err
	}
	scene := "res://" + s.suite.Path
	if smoke.IsMain(s.suite) {
		scene = ""
	}
	name, err := kit.WriteTest(game.Dir, "tests/"+nameOf(f)+".gd", testOf(f, scene))
	return game.Abs(name), err
}

func nameOf(f *failure) string {
	subject := strings.TrimSuffix(path.Base(f.finding.File), path.Ext(f.finding.File))
	if strings.Contains(f.finding.Message, trip.Frozen) {
		subject = "pause"
	}
	return kit.TestName("explored "+subject, "")
}

func testOf(f *failure, scene string) string {
	arguments := "self"
	if scene != "" || f.route.Seed != trip.DefaultSeed {
		arguments += ", " + strconv.Quote(scene)
	}
	if f.route.Seed != trip.DefaultSeed {
		arguments += ", " + strconv.Itoa(f.route.Seed)
	}
	lines := []string{"var game: Game = await Game.start(" + arguments + ")"}
	for _, step := range f.route.Then(trip.Settle).Steps {
		lines = append(lines, step.Code)
	}
	if strings.Contains(f.finding.Message, trip.Frozen) {
		lines = append(lines, `await game.expect(func() -> bool: return not (Engine.get_main_loop() as SceneTree).paused, "the pause to end")`)
	}
	declarations := ""
	if f.finding.Reason == gates.EngineError {
		declarations = "## A call that the engine refuses fails this test, as it did the explorer.\nconst " + plan.KitFailOnEngineErrors + ": bool = true\n"
	}
	message := text.Shorten(strings.Join(strings.Fields(f.finding.Message), " "), 100)
	return fmt.Sprintf(`extends "res://%[1]s/suite.gd"
## `+"`gdgate explore`"+` met this on the route below: %[2]s

const Game = preload("res://%[1]s/game.gd")
## The game's clock and random numbers are as they were for the explorer.
const REPEATABLE: bool = true
%[4]s

func test_the_route_ends_well() -> void:
	%[3]s
`, kit.Dir, message, strings.Join(lines, "\n\t"), declarations)
}
