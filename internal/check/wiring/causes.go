package wiring

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"gdgate/gates"
	"gdgate/internal/rules"
)

// spot is a place, and the name that its file has in the project.
type spot struct {
	file string
	gates.Place
}

func lineOf(file string, line int) spot { return spot{file, rules.AtLine(file, line)} }

// cause is one thing that is missing. Uses with the same message share it.
type cause struct {
	rule    *rules.Rule
	message string
	// hint is put off, because most causes turn out to be none.
	hint func() string
	// confirm, if set, asks the engine what is too costly to ask unless the cause is about to be reported.
	confirm func()
	// scene is the one that lacks the thing, if a script can work in others.
	scene string
	// isGuess means that the thing may not be needed at all. isLoud means that the engine raises an error even for a connection.
	isGuess, isLoud bool
}

func (c *cause) in(scene string) *cause {
	c.scene = scene
	return c
}

func because(rule *rules.Rule, hint func() string, format string, args ...any) *cause {
	return &cause{rule: rule, message: fmt.Sprintf(format, args...), hint: hint}
}

func say(hint string) func() string { return func() string { return hint } }

// causes gathers the uses of each cause.
type causes struct {
	wanted, reaches func(file string) bool
	list            []*cause
	uses            map[string][]gates.Place
	// worst has the severity of each cause, which is that of its worst use.
	worst map[string]severity
}

// report is for a use that fails, or does nothing, when its line runs.
func (c *causes) report(why *cause, at spot) { c.reportAs(breaks, why, at) }

func (c *causes) reportAs(use severity, why *cause, at spot) {
	if why == nil || !c.wanted(at.file) {
		return
	}
	if why.confirm != nil {
		why.confirm()
	}
	if c.uses == nil {
		c.uses, c.worst = map[string][]gates.Place{}, map[string]severity{}
	}
	use = c.severityOf(use, why, at)
	if before, seen := c.worst[why.message]; !seen || use.rank() < before.rank() {
		c.worst[why.message] = use
	}
	if c.uses[why.message] == nil {
		c.list = append(c.list, why)
	}
	c.uses[why.message] = append(c.uses[why.message], at.Place)
}

func (c *causes) findings() []gates.Finding {
	var findings []gates.Finding
	for _, why := range c.list {
		uses := c.uses[why.message]
		slices.SortFunc(uses, func(a, b gates.Place) int {
			return cmp.Or(strings.Compare(a.File, b.File), a.Line-b.Line, a.Column-b.Column)
		})
		// A pin counts lines, however often the name stands on one.
		uses = slices.CompactFunc(uses, func(a, b gates.Place) bool { return a.WholeLine() == b.WholeLine() })
		finding := why.rule.Finding(uses[0], why.message, why.hint()).At(uses...)
		finding.Grade, finding.Topic = c.worst[why.message].grade, c.worst[why.message].topic
		findings = append(findings, finding)
	}
	slices.SortStableFunc(findings, func(a, b gates.Finding) int { return cmp.Or(strings.Compare(a.File, b.File), a.Line-b.Line) })
	return findings
}
