// Package wiring finds references that lead nowhere: node paths, connections, stored values, file
// paths and names. A false alarm costs more than a miss, so whatever may be made at run time stays silent.
package wiring

import (
	"context"
	"path"
	"path/filepath"

	"gdgate/gates"
	"gdgate/internal/check"
	"gdgate/internal/godot/infer"
	"gdgate/internal/godot/project"
	"gdgate/internal/plan"
)

// Check is the wiring check.
type Check struct{}

// Run starts the engine only for what no file tells: the nodes of a model, a translation, a uid or a name that no class lists.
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
		engineIsOlder: in.EngineIsOlder(),
		planted:       planted,
		reaches:       in.Reaches,
	}
	var result check.Result
	findings := surveyTwice(infer.New(game, in.Classes()), scope, func(engine *oracle) {
		result.Log = in.Executor.LogPath(logName)
		if err := engine.consult(ctx, in, result.Log); err != nil {
			result.Warnings = []gates.Finding{{
				Reason: gates.Wiring, Grade: gates.Guess,
				Message: "not every reference could be checked: " + err.Error(), Hint: "Its log is " + filepath.Base(result.Log) + ".",
			}}
		}
	})
	result.Warnings = append(result.Warnings, findings...)
	return result
}

const logName = "_wiring"
