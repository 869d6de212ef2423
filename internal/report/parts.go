package report

import (
	"slices"

	"gdgate/gates"
)

// Leftovers stands for a reason in the part that holds the red leftovers of every check.
const Leftovers gates.Reason = "leftovers"

// standsApart has the parts with which a game still loads, in the order of showing, and what a finding of each is called.
var standsApart = []Part{
	{Reason: gates.Wiring, noun: "broken reference"},
	{Reason: gates.Misuse, noun: "faulty line"},
	{Reason: gates.Export, noun: "export fault"},
	{Reason: gates.Unrun, noun: "lost test"},
	{Reason: Leftovers, noun: "leftover"},
}

// Part is findings that stand apart from the type-check.
type Part struct {
	Reason gates.Reason
	Typecheck
	noun string
}

// partOf names the part of a red finding.
func partOf(reason gates.Reason, grade gates.Grade) gates.Reason {
	if grade == gates.Leftover {
		return Leftovers
	}
	return reason
}

func isApart(name gates.Reason) bool {
	return slices.ContainsFunc(standsApart, func(part Part) bool { return part.Reason == name })
}

// StandsApart reports whether a finding does not stop the suites.
func (f Finding) StandsApart() bool { return isApart(partOf(f.Reason, f.Grade)) }

// StopsSuites is false if the game still loads, for all that the checks found.
func (c Checked) StopsSuites() bool {
	return slices.ContainsFunc(c.Findings, func(f gates.Finding) bool { return !isApart(partOf(f.Reason, f.Grade)) })
}

// Split gives the type-check alone, and each other part that has something to say.
func (t Typecheck) Split() (rest Typecheck, parts []Part) {
	rest = t
	for _, part := range standsApart {
		rest.Findings, part.Findings = splitBy(rest.Findings, func(f Finding) bool { return partOf(f.Reason, f.Grade) == part.Reason })
		rest.Warnings, part.Warnings = splitBy(rest.Warnings, func(f Finding) bool { return f.Reason == part.Reason })
		part.Result = Pass
		if len(part.Findings) > 0 {
			part.Result = Fail
		}
		if len(part.Findings)+len(part.Warnings) > 0 {
			parts = append(parts, part)
		}
	}
	if len(t.Findings) > 0 && len(rest.Findings) == 0 {
		rest.Result = Pass
	}
	return rest, parts
}

func splitBy(findings []Finding, takes func(Finding) bool) (rest, taken []Finding) {
	for _, finding := range findings {
		if takes(finding) {
			taken = append(taken, finding)
		} else {
			rest = append(rest, finding)
		}
	}
	return rest, taken
}
