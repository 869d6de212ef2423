package check

import (
	"path"
	"path/filepath"
	"sync"

	"gdgate/internal/godot/infer"
	"gdgate/internal/godot/project"
	"gdgate/internal/plan"
)

// Inferring is a Check that reads Input.Model. Such checks share one model, and so run one after another.
type Inferring interface {
	Check
	Infers()
}

// NameOf is the path at which the model has a plant that joins the project.
func (in Input) NameOf(plant Plant) string { return path.Join(filepath.Base(in.Dir), plant.Name) }

// modelWith puts off making the model of the project and of the plants that join it.
func (in Input) modelWith(plants []Plant) func() *infer.Model {
	return sync.OnceValue(func() *infer.Model {
		game, planted := in.Plan.Project, map[string]string{}
		if in.OnlyPlants {
			game = &project.Project{Dir: game.Dir}
		}
		for _, plant := range plants {
			if plant.Joins {
				planted[in.NameOf(plant)] = plant.Source
			}
		}
		return infer.New(game.With(planted), in.Classes())
	})
}

// TestFiles returns a function that reports whether a file of the project serves only tests. It is for one goroutine.
func (in Input) TestFiles() func(name string) bool {
	sides, answers := plan.SidesOf(in.Plan), map[string]bool{}
	return func(name string) bool {
		answer, known := answers[name]
		if !known {
			answer = sides.Tests(in.Plan.Project.Abs(name))
			answers[name] = answer
		}
		return answer
	}
}
