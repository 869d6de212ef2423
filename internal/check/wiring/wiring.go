// Package wiring finds references that lead nowhere: node paths, connections, stored values, file
// paths and names. A false alarm costs more than a miss, so whatever may be made at run time stays silent.
package wiring

import (
	"context"
	"path/filepath"

	"gdgate/gates"
	"gdgate/internal/check"
)

// Check is the wiring check.
type Check struct{}

// Infers marks the check as one that reads the model.
func (Check) Infers() {}

// Run starts the engine only for what no file tells: the nodes of a model, a translation, a uid or a name that no class lists.
func (Check) Run(ctx context.Context, in check.Input) check.Result {
	covers, isTest, planted := in.Plan.Checked(), in.TestFiles(), map[string]string{}
	for _, plant := range in.Plants {
		planted[in.NameOf(plant)] = plant.Source
	}
	scope := scope{
		covers:        func(name string) bool { return planted[name] != "" || covers(name) },
		testing:       func(name string) bool { return planted[name] == "" && isTest(name) },
		engineIsOlder: in.EngineIsOlder(),
		planted:       planted,
		reaches:       in.Reaches,
	}
	var result check.Result
	findings := surveyTwice(in.Model(), scope, func(engine *oracle) {
		result.Log = in.Executor.LogPath(logName)
		if err := engine.consult(ctx, in, result.Log); err != nil {
			result.Warnings = []gates.Finding{{
				Reason: gates.Wiring, Grade: gates.Break,
				Message: "not every reference could be checked: " + err.Error(),
				Hint:    "Its log is " + filepath.Base(result.Log) + ". If it only ran out of time, raise `timeout` in gdgate.toml.",
			}}
		}
	})
	result.Warnings = append(result.Warnings, findings...)
	return result
}

const logName = "_wiring"
