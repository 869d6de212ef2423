package check

import (
	"slices"
	"strings"

	"gdgate/gates"
	"gdgate/internal/rules"
)

// The engine never reports the faults of unseenRules as it loads a file. It reports those of memberRules only in code.
var (
	unseenRules = []*rules.Rule{
		rules.MissingNode, rules.MissingUniqueName, rules.MissingAnimation, rules.MissingAction, rules.EmptyGroup,
		rules.MissingTranslation, rules.LostOverride, rules.LostValue, rules.HandlerArguments,
	}
	memberRules = []*rules.Rule{rules.MissingMethod, rules.MissingSignal, rules.MissingProperty}
)

// standsAlone reports whether a finding cannot repeat an error of the type-check, and so holds whatever that finds.
func (in Input) standsAlone(finding gates.Finding) bool {
	rule := rules.Find(finding.Rule)
	if slices.Contains(memberRules, rule) {
		return !slices.ContainsFunc(finding.Places(), in.mayBeCode)
	}
	return slices.Contains(unseenRules, rule)
}

func (in Input) mayBeCode(place gates.Place) bool {
	resource := in.Plan.Project.Resources[strings.TrimPrefix(place.File, "res://")]
	return resource == nil || len(resource.Scripts) > 0
}

// tellEarly hands over those warnings of one check that the joined result is certain to have.
func (in Input) tellEarly(warnings []gates.Finding) {
	if in.Executor.Early == nil {
		return
	}
	mustWait := func(f gates.Finding) bool { return in.PlantAt(f.File) != "" || !in.standsAlone(f) }
	certain := slices.DeleteFunc(slices.Clone(warnings), mustWait)
	sorted := in.Executor.Warnings.Sort(withoutAllowed(certain, in.Plan.Rules.AllowErrors))
	if len(sorted.Red)+len(sorted.Shown) > 0 {
		in.Executor.Early(breaksFirst(sorted.Red), sorted.Shown)
	}
}
