// Package warnings decides which warnings are red. Those of checks and of suites all pass through it.
package warnings

import (
	"gdgate/gates"
	"gdgate/internal/plan"
)

// Policy is what one run does with warnings.
type Policy struct {
	strict bool
}

// For takes a resolved plan.
func For(p *plan.Plan) *Policy { return &Policy{strict: p.Strict} }

// ForControls has none of the project's settings, which must not sway a control.
func ForControls(strict bool) *Policy { return &Policy{strict: strict} }

// Sorted is what became of some warnings.
type Sorted struct {
	Red, Shown []gates.Finding
}

// Sort only shows the warnings if there is no policy.
func (p *Policy) Sort(warnings []gates.Finding) Sorted {
	if p != nil && p.strict {
		return Sorted{Red: warnings}
	}
	return Sorted{Shown: warnings}
}
