package explore

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"time"

	"gdgate/gates"
	"gdgate/internal/report"
	"gdgate/internal/scenerun/smoke"
)

// enter records how far the search got.
func (s *search) enter(run *report.Run) {
	record := &s.record
	record.Scenes, record.UnreachedScenes, record.Failures = []string{}, []string{}, []report.Failure{}
	for scene := range s.scenes {
		record.Scenes = append(record.Scenes, s.Paths.Path("res://"+scene))
	}
	slices.Sort(record.Scenes)
	for _, scene := range smoke.Matching(s.Plan.Plan, "**") {
		if !s.scenes[scene] {
			record.UnreachedScenes = append(record.UnreachedScenes, s.Paths.Path("res://"+scene))
		}
	}
	run.Exploration = record
	suite := &run.Suites[0]
	suite.Seed, suite.Command = strconv.FormatInt(s.options.Seed, 10), "explore"
	suite.Start, suite.Seconds = s.began.Sub(run.Started).Seconds(), time.Since(s.began).Seconds()
	suite.CPUSeconds = s.cpu.Seconds()
	switch {
	case len(s.failures) > 0:
		suite.Result = report.Fail
	case record.Trips > 0:
		suite.Result = report.Pass
	}
}

// enterFailures gives each finding its route, and saves that as a test if it was asked to.
func (s *search) enterFailures(run *report.Run) {
	for _, f := range s.failures {
		told := report.Failure{ID: f.id(), Route: f.route.Words(), Seed: f.route.Seed, Steps: []json.RawMessage{}, Replays: f.replays}
		for _, step := range f.route.Steps {
			told.Steps = append(told.Steps, step.Data)
		}
		hints := []string{f.finding.Hint, f.route.Hint()}
		if !f.replays {
			hints = append(hints, "This route did not bring it back. It may depend on a thread or the date.")
		}
		if s.options.Save && !run.Interrupted {
			if path, err := s.save(f); err != nil {
				hints = append(hints, "Not saved: "+err.Error()+".")
			} else {
				told.Test = s.Paths.Path(path)
				hints = append(hints, "Saved as "+told.Test)
			}
		}
		finding := f.finding
		finding.Hint = strings.TrimSpace(strings.Join(hints, "\n"))
		told.Finding = s.Paths.Findings([]gates.Finding{finding})[0]
		told.Finding.Again = s.options.Again + " --replay=" + told.ID
		run.Suites[0].Findings = append(run.Suites[0].Findings, told.Finding)
		s.enterPictures(&run.Suites[0], f.pictured, told.Finding)
		run.Exploration.Failures = append(run.Exploration.Failures, told)
	}
}
