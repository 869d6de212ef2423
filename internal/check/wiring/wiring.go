// Package wiring finds references that lead nowhere: node paths, connections, stored values, file
// paths and names. A false alarm costs more than a miss, so whatever may be made at run time stays silent.
package wiring

import (
	"context"
	"path"
	"path/filepath"

	"gdgate/gates"
	"gdgate/internal/check"
	"gdgate/internal/godot/project"
	"gdgate/internal/plan"
)

// Check is the wiring check.
type Check struct{}

// Run reads the project twice: first to learn what only the engine can answer, then with its answers.
func (Check) Run(ctx context.Context, in check.Input) check.Result {
	game, covers := in.Plan.Project, in.Plan.Checked()
	if in.OnlyPlants {
		game = &project.Project{Dir: game.Dir}
	}
	planted := map[string]string{}
	for _, plant := range in.Plants {
		planted[path.Join(filepath.Base(in.Dir), plant.Name)] = plant.Source
	}
	game = game.With(planted)
	sides := plan.SidesOf(in.Plan)
	scope := scope{
		covers:        func(name string) bool { return planted[name] != "" || covers(name) },
		testing:       func(name string) bool { return planted[name] == "" && sides.Tests(game.Abs(name)) },
		engineIsOlder: game.Minor() > in.Executor.Engine.Minor,
		planted:       planted,
		reaches:       in.Reaches,
	}
	known, oracle := readNames(game), newOracle()
	newSurvey(game, known, oracle, scope).run()

	result := check.Result{Log: in.Executor.LogPath(logName(in))}
	if err := oracle.consult(ctx, in, result.Log); err != nil {
		result.Warnings = []gates.Finding{{
			Reason: gates.Wiring, Grade: gates.Guess,
			Message: "not every reference could be checked: " + err.Error(), Hint: "Its log is " + filepath.Base(result.Log) + ".",
		}}
	}
	result.Warnings = append(result.Warnings, newSurvey(game, known, oracle, scope).run()...)
	return result
}

func logName(in check.Input) string {
	if in.OnlyPlants {
		return "controls/wiring"
	}
	return "_wiring"
}
