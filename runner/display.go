package runner

import (
	"fmt"
	"slices"

	"gdgate/internal/executor/display"
	"gdgate/internal/plan"
	"gdgate/internal/report"
)

// planDisplay refuses at once a run that needs a display and can have none, and has the
// blank-scene control proved if any screenshot is to be taken.
func (r *run) planDisplay() error {
	if r.request.Scope == plan.CheckOnly {
		return nil
	}
	var drawing []string
	for _, suite := range r.suites {
		// The controls alone run no suite, but a screenshot's control stands for it.
		if r.request.Scope == plan.ControlsOnly && (suite.Shot == nil || slices.Contains(r.request.SkipTags, plan.DisplayTag)) {
			continue
		}
		if suite.Display {
			drawing = append(drawing, suite.Name)
		}
		if suite.Shot != nil {
			r.executor.Screenshots = suite.Shot.Sizes[0]
		}
	}
	for _, control := range r.plan.ControlsFor(r.suites, r.request.Selection) {
		if control.Display {
			drawing = append(drawing, control.Name)
		}
	}
	if err := display.Check(); err != nil && len(drawing) > 0 {
		return fmt.Errorf("%s must be drawn, but %w", report.Some(drawing), err)
	}
	return nil
}
