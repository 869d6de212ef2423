package explore

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"gdgate/fixtures"
	"gdgate/internal/command/kit"
	"gdgate/internal/plan"
	"gdgate/internal/scenerun/smoke"
	"gdgate/internal/scenerun/trip"
	"gdgate/internal/sys/text"
)

var notInName = regexp.MustCompile(`[^a-z0-9]+`)

// save writes a failure's route as a test, and returns its path.
func (s *search) save(f *failure) (string, error) {
	switch {
	case !f.replays:
		return "", errors.New("a test of it would pass by chance")
	case f.quits:
		return "", errors.New("the game quits on this route, which would end a test")
	}
	game := s.Plan.Project
	if _, err := os.Stat(game.Abs(plan.KitGame)); err != nil {
		if _, err := kit.Install(fixtures.Kit(), game.Dir); err != nil {
			return "", err
		}
	}
	scene := "res://" + s.suite.Path
	if smoke.IsMain(s.suite) {
		scene = ""
	}
	return writeNew(game.Abs("tests"), nameOf(f), testOf(f, scene))
}

func nameOf(f *failure) string {
	subject := strings.TrimSuffix(path.Base(f.finding.File), path.Ext(f.finding.File))
	if strings.Contains(f.finding.Message, trip.Frozen) {
		subject = "pause"
	}
	return strings.TrimRight("test_explored_"+notInName.ReplaceAllString(strings.ToLower(subject), "_"), "_")
}

func testOf(f *failure, scene string) string {
	arguments := "self"
	if scene != "" || f.route.Seed != defaultSeed {
		arguments += ", " + strconv.Quote(scene)
	}
	if f.route.Seed != defaultSeed {
		arguments += ", " + strconv.Itoa(f.route.Seed)
	}
	lines := []string{"var game: Game = await Game.start(" + arguments + ")"}
	for _, step := range f.route.then(settle).Steps {
		lines = append(lines, step.Code)
	}
	if strings.Contains(f.finding.Message, trip.Frozen) {
		lines = append(lines, `await game.expect(func() -> bool: return not (Engine.get_main_loop() as SceneTree).paused, "the pause to end")`)
	}
	message := text.Shorten(strings.Join(strings.Fields(f.finding.Message), " "), 100)
	return fmt.Sprintf(`extends "res://%[1]s/suite.gd"
## `+"`gdgate explore`"+` met this on the route below: %[2]s

const Game = preload("res://%[1]s/game.gd")


func test_the_route_ends_well() -> void:
	%[3]s
`, kit.Dir, message, strings.Join(lines, "\n\t"))
}

// writeNew never overwrites: it numbers the name until that is free, or holds this very text.
func writeNew(dir, name, source string) (string, error) {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return "", err
	}
	for number := 1; ; number++ {
		target := filepath.Join(dir, name+".gd")
		if number > 1 {
			target = filepath.Join(dir, fmt.Sprintf("%s_%d.gd", name, number))
		}
		file, err := os.OpenFile(target, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
		if err == nil {
			_, err = file.WriteString(source)
			return target, errors.Join(err, file.Close())
		}
		if !errors.Is(err, fs.ErrExist) {
			return "", err
		}
		if present, _ := os.ReadFile(target); string(present) == source {
			return target, nil
		}
	}
}
