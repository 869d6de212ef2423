package rules

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"gdgate/gates"
	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/project"
)

// Pass is one rule's turn on one project.
type Pass struct {
	*Subject
	rule   *Rule
	faults []Fault
}

// Fault is what a rule reports.
type Fault struct {
	// At comes from AtNode or AtLine.
	At gates.Place
	// Message says what is wrong. Faults with the same one are shown as one finding with several places.
	// A pin goes by the message, so keep line numbers and counts of uses out of it.
	Message string
	// Hint says what to do, in whole sentences.
	Hint string
	// IsGuess lowers this one fault from the rule's grade.
	IsGuess bool
	// Needs is another file without which the fault cannot show, or "". If nothing reaches that file, a break is a leftover.
	Needs string
}

// Judges reports whether the rule's faults in a file count.
func (p *Pass) Judges(name string) bool { return p.Covers(name) && (p.rule.InTests || !p.IsTest(name)) }

// Scripts lists the scripts to judge, built-in ones too. One with a syntax error is left to the type-check.
func (p *Pass) Scripts() []*project.Script {
	return slices.DeleteFunc(p.Game.AllScripts(), func(script *project.Script) bool {
		return script.Tree().Err != nil || !p.Judges(script.Path)
	})
}

// Resources goes through the scenes and resources to judge, with their paths.
func (p *Pass) Resources() iter.Seq2[string, *project.Resource] {
	return func(yield func(string, *project.Resource) bool) {
		for _, file := range p.Game.Files {
			resource := p.Game.Resources[file.Path]
			if resource != nil && resource.Err == nil && p.Judges(file.Path) && !yield(file.Path, resource) {
				return
			}
		}
	}
}

// Each goes through the nodes of one type, such as *gdscript.Call, in the scripts to judge.
func Each[T gdscript.Node](p *Pass) iter.Seq2[*project.Script, T] {
	return func(yield func(*project.Script, T) bool) {
		for _, script := range p.Scripts() {
			for _, node := range p.Nodes(script) {
				if wanted, ok := node.(T); ok && !yield(script, wanted) {
					return
				}
			}
		}
	}
}

// Report drops a fault in a file that the rule does not judge.
func (p *Pass) Report(fault Fault) {
	if p.Judges(nameIn(fault.At)) {
		p.faults = append(p.faults, fault)
	}
}

// Judge runs the rule on a project. The findings name their files as the engine does.
func (r *Rule) Judge(subject *Subject) (findings []gates.Finding) {
	pass := &Pass{Subject: subject, rule: r}
	r.Run(pass)
	slices.SortStableFunc(pass.faults, func(a, b Fault) int {
		return cmp.Or(strings.Compare(a.At.File, b.At.File), a.At.Line-b.At.Line, a.At.Column-b.At.Column)
	})
	type cause struct {
		message string
		grade   gates.Grade
		line    gates.Place
	}
	known := map[cause]int{}
	for _, fault := range pass.faults {
		finding := pass.findingOf(fault)
		shared := cause{message: finding.Message, grade: finding.Grade}
		if r.Group == gates.Typecheck {
			shared.line = fault.At.WholeLine() // each line is a finding of its own, as with the engine's errors
		}
		at, seen := known[shared]
		if !seen {
			known[shared] = len(findings)
			findings = append(findings, finding)
		} else if lastPlace(findings[at]).WholeLine() != fault.At.WholeLine() {
			findings[at].Also = append(findings[at].Also, fault.At)
		}
	}
	return findings
}

func lastPlace(finding gates.Finding) gates.Place {
	if len(finding.Also) == 0 {
		return finding.Place()
	}
	return finding.Also[len(finding.Also)-1]
}

func (p *Pass) findingOf(fault Fault) gates.Finding {
	finding := p.rule.Finding(fault.At, fault.Message, fault.Hint)
	isReached := p.Reaches(nameIn(fault.At)) && (fault.Needs == "" || p.Reaches(fault.Needs))
	switch {
	case fault.IsGuess:
		finding.Grade, finding.Topic = gates.Guess, ""
	case p.rule.Grade == gates.Break && !isReached:
		finding.Grade, finding.Topic = gates.Leftover, gates.UnusedFile
	}
	return finding
}
