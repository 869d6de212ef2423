package warnings

import (
	"slices"
	"strings"

	"gdgate/gates"
	"gdgate/internal/plan/pins"
	"gdgate/internal/report"
)

// PinsSmokeErrors reports whether any error of a smoke run may be excused.
func (p *Policy) PinsSmokeErrors() bool {
	isOfSmoke := func(pin pins.Finding) bool { return pin.Kind == pins.InSmokeRun }
	return p != nil && (p.plan.PinsAll || slices.ContainsFunc(p.plan.PinnedFindings.Sorted(), isOfSmoke))
}

// ExcuseSmokeError looks for the pin of an error, which holds however often the error comes.
// An error with no place in the project is pinned under the scene that ran.
func (p *Policy) ExcuseSmokeError(finding gates.Finding, scene string) (excuse report.Excuse, pinned bool) {
	if p == nil {
		return report.Excuse{}, false
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	excuse = report.Excuse{Kind: pins.InSmokeRun, Grade: gates.Break, Message: finding.Message, File: finding.File, Line: finding.Line}
	if !strings.HasPrefix(excuse.File, "res://") {
		excuse.File, excuse.Line = "res://"+scene, 0
	}
	pinned = p.excusedByPin(&excuse, pins.Findings{})
	return excuse, pinned
}
