package explore

import (
	"context"
	"path/filepath"
	"strconv"
	"strings"

	"gdgate/internal/executor/display"
	"gdgate/internal/report"
	"gdgate/internal/scenerun/trip"
)

const mostPictured = 10

// takePictures plays the first routes once more, in a window. Nothing that happens there is judged.
func (s *search) takePictures(ctx context.Context) {
	if !s.options.Pictures || len(s.failures) == 0 || display.Check() != nil {
		return
	}
	s.observer.Phase("taking pictures of the routes")
	for i, f := range s.failures[:min(len(s.failures), mostPictured)] {
		f.pictured = s.travel(ctx, "pictures-"+strconv.Itoa(i+1), f.route.Then(trip.Settle), trip.Orders{Pictures: true, Wall: longestTrip})
	}
}

// placePictures puts the folder of its process before the name of each picture.
func placePictures(stops []trip.Stop, artifacts []string) {
	for i, stop := range stops {
		for _, file := range artifacts {
			if folder, found := strings.CutSuffix(filepath.ToSlash(file), "/"+stop.Picture); found {
				stops[i].Picture = filepath.Base(folder) + "/" + stop.Picture
			}
		}
	}
}

// enterPictures shows a route as the steps of a test that failed at its end.
func (s *search) enterPictures(suite *report.Suite, j *journey, finding report.Finding) {
	if j == nil || len(j.artifacts) == 0 {
		return
	}
	test := report.Test{Name: finding.Message, Result: report.Fail, Message: finding.Message, File: finding.File, Line: finding.Line}
	for _, stop := range j.Stops {
		test.Steps = append(test.Steps, report.Step{Name: stop.Words, Result: report.Pass, Picture: stop.Picture})
	}
	test.Steps[0].Name = "start the game"
	test.Steps[len(test.Steps)-1].Result = report.Fail
	suite.Tests = append(suite.Tests, test)
	suite.Artifacts = append(suite.Artifacts, s.Paths.Paths(j.artifacts)...)
}
