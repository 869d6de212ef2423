package check

import (
	"slices"
	"strings"

	"gdgate/gates"
	"gdgate/internal/godot/deps"
	"gdgate/internal/plan"
	"gdgate/internal/rules"
)

// filesInUse starts from the tests and the scenes that the plan runs, as well as from the game.
func filesInUse(p *plan.Plan) func(file string) bool {
	var starts []string
	for _, suite := range p.WithControls() {
		starts = append(starts, suite.Path)
		for _, word := range slices.Concat(suite.Command, suite.Args, suite.EngineArgs) {
			starts = append(starts, p.Project.Resolve("", word[strings.LastIndexByte(word, '=')+1:]))
		}
	}
	sides := plan.SidesOf(p)
	var testing []string
	for _, file := range p.Project.Files {
		if deps.MayBeUnused(p.Project, file.Path) && sides.Tests(p.Project.Abs(file.Path)) {
			testing = append(testing, file.Path)
		}
	}
	return deps.InUse(p.Project, slices.Concat(starts, testing)...)
}

// Reaches reports whether the game or its tests can come to load a file of the project. When in doubt, they can.
func (in Input) Reaches(name string) bool {
	game := in.Plan.Project
	return game == nil || in.inUse == nil || !deps.MayBeUnused(game, name) || in.inUse()(name)
}

// gradeFaults grades what is red under any setting. Only a file that does not load is harmless for being unused.
func (in Input) gradeFaults(faults []gates.Finding) []gates.Finding {
	for i := range faults {
		faults[i].Grade = gates.Break
		if faults[i].Reason == gates.Typecheck {
			faults[i] = in.leftoverIfUnused(faults[i])
		}
	}
	return faults
}

// gradeWarnings keeps a missing await as a guess in a test, where it can lose a check. Elsewhere it has no grade, and so is off.
func (in Input) gradeWarnings(warnings []gates.Finding) []gates.Finding {
	for i, warning := range warnings {
		if warning.Rule != rules.MissingAwait.ID || in.PlantAt(warning.File) != "" {
			continue
		}
		warnings[i].Kind = warning.Rule
		if !in.isTest(warning.File) {
			warnings[i].Grade = ""
		}
	}
	return warnings
}

func (in Input) isTest(file string) bool {
	name, inProject := strings.CutPrefix(file, "res://")
	return inProject && plan.SidesOf(in.Plan).Tests(in.Plan.Project.Abs(name))
}

func (in Input) leftoverIfUnused(finding gates.Finding) gates.Finding {
	for _, place := range finding.Places() {
		name, inProject := strings.CutPrefix(place.File, "res://")
		if !inProject || in.Reaches(name) {
			return finding
		}
	}
	finding.Grade, finding.Topic = gates.Leftover, gates.UnusedFile
	return finding
}

func breaksFirst(findings []gates.Finding) []gates.Finding {
	rank := map[gates.Grade]int{gates.Break: -1, gates.Leftover: 1}
	slices.SortStableFunc(findings, func(a, b gates.Finding) int { return rank[a.Grade] - rank[b.Grade] })
	return findings
}
