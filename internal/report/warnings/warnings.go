// Package warnings decides which findings are red, shown, excused or dropped. Those of checks and of suites all pass through it.
package warnings

import (
	"fmt"
	"strings"
	"sync"

	"gdgate/gates"
	"gdgate/internal/plan"
	"gdgate/internal/plan/pins"
	"gdgate/internal/report"
	"gdgate/internal/sys/text"
)

// Policy is what one run does with warnings.
type Policy struct {
	plan     *plan.Plan
	comments []*comment
	// excusing finds the comments for a line and a kind.
	excusing map[target][]*comment

	// mu guards what has been matched: these, and the mark on each comment.
	mu      sync.Mutex
	matched pins.Findings
	// outgrown has the pins of leftovers that would hold for what is now a break.
	outgrown map[pins.Finding]bool
}

// For takes a resolved plan.
func For(p *plan.Plan) *Policy {
	policy := &Policy{
		plan: p, comments: commentsIn(p.Project), excusing: map[target][]*comment{},
		matched: pins.Findings{}, outgrown: map[pins.Finding]bool{},
	}
	for _, c := range policy.comments {
		policy.excusing[c.target] = append(policy.excusing[c.target], c)
	}
	return policy
}

// ForControls has none of the project's settings, which must not sway a control.
func ForControls(strict bool) *Policy { return For(&plan.Plan{Strict: strict}) }

// Sorted is what became of some warnings. Its files are as the engine names them.
type Sorted struct {
	Red, Shown []gates.Finding
	Excused    []report.Excuse
}

// Sort excuses each place of a warning by itself, and keeps the warning for those that are left.
// If there is no policy, it only shows them.
func (p *Policy) Sort(warnings []gates.Finding) (sorted Sorted) {
	if p == nil {
		return Sorted{Shown: warnings}
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	spent := pins.Findings{}
	for _, warning := range warnings {
		level := p.plan.LevelFor(warning)
		if level == plan.Off {
			continue
		}
		pinnable := plan.WarningKinds[plan.KindOf(warning)] == plan.InSource && plan.WarningKinds[warning.Rule] != plan.InPack
		sorted.add(warning, level, func(excuse *report.Excuse) bool {
			return p.excusedByComment(excuse, excuse.Kind, excuse.Rule) || pinnable && p.excusedByPin(excuse, spent)
		})
	}
	return sorted
}

// SortFaults takes the findings of checks that no setting or comment for their group can soften.
// Each is red unless it is pinned, or its own rule is named.
func (p *Policy) SortFaults(faults []gates.Finding) (sorted Sorted) {
	if p == nil {
		return Sorted{Red: faults}
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	spent := pins.Findings{}
	for _, fault := range faults {
		level := p.plan.LevelOfFault(fault)
		if level == plan.Off {
			continue
		}
		sorted.add(fault, level, func(excuse *report.Excuse) bool {
			return p.excusedByComment(excuse, excuse.Rule) || CanPin(fault.Reason) && p.excusedByPin(excuse, spent)
		})
	}
	return sorted
}

// CanPin is false of the reasons which mean that something else may have gone unseen.
func CanPin(reason gates.Reason) bool {
	return reason != gates.Muted && reason != gates.Crash && reason != gates.Timeout
}

// add keeps a finding for the places that are not excused. The test fills in what excuses a place.
func (s *Sorted) add(finding gates.Finding, level plan.Level, isExcused func(*report.Excuse) bool) {
	var left []report.Place
	for _, place := range finding.Places() {
		excuse := report.Excuse{
			Kind: plan.KindOf(finding), Rule: finding.Rule, Grade: finding.Grade,
			Message: finding.Message, File: place.File, Line: place.Line,
		}
		if isExcused(&excuse) {
			s.Excused = append(s.Excused, excuse)
		} else {
			left = append(left, place)
		}
	}
	switch {
	case len(left) == 0:
	case level == plan.Error:
		s.Red = append(s.Red, finding.At(left...))
	default:
		s.Shown = append(s.Shown, finding.At(left...))
	}
}

// excusedByComment looks for a comment with one of the names. A name that [warnings] does not take excuses nothing.
func (p *Policy) excusedByComment(excuse *report.Excuse, names ...gates.Kind) bool {
	for _, name := range names {
		if plan.WarningKinds[name] == 0 {
			continue
		}
		for _, c := range p.excusing[target{excuse.File, excuse.Line, name}] {
			c.matched, excuse.By = true, report.ByComment
		}
	}
	return excuse.By != ""
}

// excusedByPin spends one place of a pin. A pin holds for only as many places as it counts.
func (p *Policy) excusedByPin(excuse *report.Excuse, spent pins.Findings) bool {
	file, inProject := strings.CutPrefix(excuse.File, "res://")
	if !inProject {
		return false
	}
	pin := pins.Finding{Kind: excuse.Kind, File: strings.ToValidUTF8(file, "?"), Message: strings.ToValidUTF8(excuse.Message, "?")}
	isLeftover := excuse.Grade == gates.Leftover
	hasRoom := func(pin pins.Finding) bool { return spent[pin] < p.plan.PinnedFindings[pin] }
	if isLeftover && !hasRoom(pin) {
		pin = pin.AsLeftover()
	}
	isAccepted := p.plan.PinsAll || p.plan.PinsLeftovers && isLeftover
	if !isAccepted && !hasRoom(pin) {
		p.outgrown[pin.AsLeftover()] = true
		return false
	}
	spent[pin]++
	p.matched[pin] = max(p.matched[pin], spent[pin]) // the checks may run twice
	excuse.By, excuse.Pin = report.ByPin, pin
	return true
}

// mostPinsNamed keeps a large clean-up from burying the result.
const mostPinsNamed = 10

// Unmatched names the excuses that excused nothing, after the checks have read the whole project.
// Of a warning at run time, that can be told only if every suite ran.
func (p *Policy) Unmatched(paths report.PathMapper, everySuiteRan bool) (notes []string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	checked := p.plan.Checked()
	for _, c := range p.comments {
		where := report.Place{File: paths.Path(c.file), Line: c.standsOn}
		switch origin := plan.WarningKinds[c.kind]; {
		case !checked(strings.TrimPrefix(c.file, "res://")):
		case origin == 0:
			notes = append(notes, fmt.Sprintf("%s: `gdgate: ignore` must be followed by a rule or a kind of warning; %s",
				where, adviceFor(c.kind)))
		case !c.matched && p.plan.LevelOf(c.kind) != plan.Off && (origin == plan.InSource || origin == plan.AtRunTime && everySuiteRan):
			notes = append(notes, fmt.Sprintf("%s: `gdgate: ignore %s` excuses nothing; remove it", where, c.kind))
		}
	}
	gone := 0
	for _, pin := range p.plan.PinnedFindings.Beyond(p.matched) {
		// A leftover that has become a break is shown as one.
		if p.outgrown[pin] {
			continue
		}
		unknown := pin.Kind == pins.InSmokeRun && !everySuiteRan || p.plan.GameOnly
		if unknown || p.plan.LevelOf(pin.AtAnyGrade().Kind) == plan.Off {
			continue
		}
		gone++
		if gone <= mostPinsNamed {
			pin.File = paths.Path("res://" + pin.File)
			notes = append(notes, "pinned, but no longer found: "+pin.String())
		}
	}
	if gone > 0 {
		notes = append(notes, fmt.Sprintf("run `gdgate pin` to take %s out of %s, so that none can come back unseen", text.Plural(gone, "finding"), plan.LockFile))
	}
	return notes
}
