// Package rules has every named rule. A rule reads the model of a project, and starts no process.
//
// To add a rule, write two files that are named after its id. freed_before_guard.go is an example.
//
//  1. ID.go calls register with a Rule: its id, group and grade, its entry in the manual, a planted project and a
//     healthy one, and a function. The function takes a Pass, and calls Report for each fault.
//  2. testdata/ID.txtar is a project with a mark on each line that must draw a finding. See Example for the marks.
//     Further projects are named ID.ANYTHING.txtar.
//
// Run `go test ./internal/rules -update`, which tries both and writes docs/reference/rules.md. Nothing else lists the rule:
// its id then works in [warnings], in comments and in `gdgate explain`, and every run proves it on its planted project.
// After a merge conflict in that page, run the command again.
package rules

import (
	"slices"
	"strings"

	"gdgate/gates"
	"gdgate/internal/sys/text"
)

// Rule is one kind of fault that can be seen in a project's files.
type Rule struct {
	// ID is promised, as a key of [warnings].
	ID gates.Kind
	// Group is the reason code of its findings. It is also the kind under which they are pinned.
	Group gates.Reason
	// Grade is that of its findings, and so gives their level: a guess is a warning, and the others are red.
	Grade gates.Grade
	// Topic is needed if the grade is that of a leftover.
	Topic gates.Topic

	// Title names the fault in a few words, with no full stop. Fault says what goes wrong, and Repair what to do. All are Markdown.
	Title, Fault, Repair string
	// Planted has exactly one marked line. Healthy has only the files that differ from Planted, and draws no finding.
	Planted, Healthy Example

	// IsOptIn keeps it off until [warnings] gives it a level. IsAlwaysRed means that nothing can soften it.
	IsOptIn, IsAlwaysRed bool

	// FoundBy names the package that reports it, in place of Run. Such a rule needs the plan or the engine.
	// That package's tests try its examples, with ruletest.Examples.
	FoundBy string
	// NeedsGodot4 keeps it, and its plant, out of a run on Godot 3.
	NeedsGodot4 bool
	// InTests makes it read test files too. Most rules skip those, since a test may do wrong on purpose.
	InTests bool
	Run     func(*Pass)
}

var all []*Rule

func register(rule Rule) *Rule {
	at, _ := slices.BinarySearchFunc(all, rule.ID, byID)
	all = slices.Insert(all, at, &rule)
	return &rule
}

func byID(rule *Rule, id gates.Kind) int { return strings.Compare(string(rule.ID), string(id)) }

// Finding starts a finding of the rule.
func (r *Rule) Finding(at gates.Place, message, hint string) gates.Finding {
	return gates.Finding{Reason: r.Group, Rule: r.ID, Grade: r.Grade, Topic: r.Topic, Message: message, Hint: hint}.At(at)
}

// All lists the rules in the order of their ids. The list is shared.
func All() []*Rule { return all }

// Find returns nil if no rule has the id.
func Find(id gates.Kind) *Rule {
	if at, found := slices.BinarySearchFunc(all, id, byID); found {
		return all[at]
	}
	return nil
}

// Nearest returns the rule whose id is so like the name that the name may be a slip, or nil.
func Nearest(name gates.Kind) *Rule {
	const mostEdits = 0.4 // of the name's length
	var ids []string
	for _, rule := range all {
		ids = append(ids, string(rule.ID))
	}
	if best := text.Nearest(string(name), ids, text.WholeName)[0]; best.Distance <= mostEdits {
		return Find(gates.Kind(best.Name))
	}
	return nil
}
