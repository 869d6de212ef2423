package smoke

import (
	"fmt"

	"gdgate/internal/plan"
	"gdgate/internal/scenerun/trip"
)

// ForExploring is the suite from which the explorer's trips are made. Its scene is the one that was named, or the main scene.
func ForExploring(p *plan.Plan, named, from string) (plan.Suite, error) {
	request := Request{From: from, Play: true}
	if named != "" {
		request.Scenes = []string{named}
	} else if _, set := mainScene(p.Project); !set {
		return plan.Suite{}, fmt.Errorf("%w; name the scene to start from", ErrNoMainScene)
	}
	scenes, err := request.scenes(p)
	if err != nil {
		return plan.Suite{}, err
	}
	if len(scenes) > 1 {
		return plan.Suite{}, fmt.Errorf("%q holds %d scenes, and the explorer starts from one; name its file", named, len(scenes))
	}
	suite := OnTrip(Of(p.Project, request.settingsFor(p, scenes[0]), scenes[0]), trip.Orders{})
	suite.Name = "explore:" + scenes[0]
	return suite, nil
}

// OnTrip is the same suite with other orders.
func OnTrip(suite plan.Suite, orders trip.Orders) plan.Suite {
	run := *suite.Smoke
	run.Trip, suite.Smoke = orders.String(), &run
	return suite
}

// IsMain reports whether a smoke suite starts the project's main scene.
func IsMain(suite plan.Suite) bool { return suite.Smoke.Main }
