package runner

import (
	"fmt"
	"slices"

	"gdgate/internal/executor/display"
	"gdgate/internal/plan"
	"gdgate/internal/report"
)

// requireDisplay refuses at once a run that needs a display and can have none.
func (r *run) requireDisplay() error {
	if r.Plan.Request.Scope == plan.CheckOnly {
		return nil
	}
	var drawing []string
	for _, suite := range r.Plan.Chosen {
		// The controls alone run no suite, but a screenshot's control stands for it.
		if r.Plan.Request.Scope == plan.ControlsOnly && (suite.PictureSize() == plan.Size{} || slices.Contains(r.Plan.Request.SkipTags, plan.DisplayTag)) {
			continue
		}
		if suite.Display {
			drawing = append(drawing, suite.Name)
		}
	}
	for _, control := range r.Plan.ChosenControls {
		if control.Display {
			drawing = append(drawing, control.Name)
		}
	}
	if err := display.Check(); err != nil && len(drawing) > 0 {
		return fmt.Errorf("%s must be drawn, but %w", report.Some(drawing), err)
	}
	return nil
}
