// Package explore searches a game for errors by playing it.
// It keeps the routes that reached something new, and plays on from the rare ones.
package explore

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"gdgate/internal/command/cover"
	"gdgate/internal/plan"
	"gdgate/internal/report"
	"gdgate/internal/scenerun/export"
	"gdgate/internal/scenerun/smoke"
	"gdgate/internal/session"
	"gdgate/runner"
)

// Options is what the command line asks for.
type Options struct {
	Time time.Duration
	Seed int64
	Save bool
	// Pictures asks for one of each step of a route, if there is a display.
	Pictures bool
	// Replay, unless it is "", names a route to play in place of a search. Window lets a person watch that.
	Replay string
	Window bool
	// Again is the command line to which --replay is added.
	Again string
	// Blind turns the feedback off, so that a benchmark can show what it is worth.
	Blind bool
}

// Observer is told of a search as it goes.
type Observer interface {
	report.Observer
	Advanced(report.Progress)
	Phase(name string)
}

// Add makes the scene's suite the plan's only one, and returns its name. pack is "", or the file to play. An error is a refusal.
func Add(p *plan.Plan, scene, from, pack string) ([]string, error) {
	switch {
	case p.Project == nil:
		return nil, fmt.Errorf("there is no Godot project in %s, so no game to explore; set `project` in %s", p.Root, plan.ConfigFile)
	case p.Project.Major() == 3:
		return nil, errors.New("explore needs Godot 4.2 or later, and this is a Godot 3 project; use `gdgate smoke --play --repeat 20`")
	}
	suite, err := smoke.ForExploring(p, scene, from)
	if err == nil && pack != "" {
		suite, err = export.OnPack(p, suite, pack)
	}
	if err != nil {
		return nil, err
	}
	p.GameOnly, p.Notes, p.LeftOut = true, nil, nil
	p.Suites = append(p.Suites, suite)
	return []string{suite.Name}, nil
}

// Run proves the gates, checks the project and searches. The plan has been through Add.
func Run(ctx context.Context, p *plan.Resolved, options Options, observer Observer) (*report.Run, error) {
	measure, err := cover.Prepare(ctx, p.Plan, cover.Options{Min: new(0.0), Uncounted: addonsInPlay(p.Plan)})
	if err != nil {
		return nil, err
	}
	p.Request.Recorder = measure.Recorder
	var s *search
	var unplayed error
	run, err := runner.RunWith(ctx, p, observer, func(ctx context.Context, opened *session.Session, run *report.Run) {
		s = newSearch(opened, options, measure, observer)
		if options.Replay != "" {
			unplayed = s.playAgain(ctx)
		} else {
			s.explore(ctx)
			s.shrinkAll(ctx)
			s.remember()
		}
		s.storeRoutes()
		s.takePictures(ctx)
		s.enter(run)
	})
	if err != nil || unplayed != nil || s == nil {
		return run, cmp.Or(err, unplayed)
	}
	// Only now, since the run holds it against a game if the project's files change under it.
	s.enterFailures(run)
	run.LeftOut = 0 // the user's suites were never asked for
	return run, measure.Enter(ctx, run)
}
