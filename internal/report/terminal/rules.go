package terminal

import (
	"fmt"
	"strings"

	"gdgate/internal/rules"
)

const entryWidth = 100

// Rules lists the rules of some groups, each with its default level.
func (s *Screen) Rules(groups ...rules.Group) {
	for _, group := range groups {
		s.Line(Good, string(group.Reason), "  "+group.Title)
		for _, rule := range group.Rules() {
			s.Linef("  %-24s %-10s %s", rule.ID, rule.Default(), rule.Title)
		}
		s.Linef("")
	}
	s.Linef("`gdgate explain RULE` shows an example, and how to repair it.")
}

// Rule prints a rule's entry of the manual.
func (s *Screen) Rule(rule *rules.Rule) {
	s.Line(Good, string(rule.ID), fmt.Sprintf("  %s (%s; default: %s)", rule.Title, rule.Group, rule.Default()))
	s.paragraph(rule.Fault)
	s.paragraph(rule.Repair)
	s.Linef("")
	styles := map[byte]Style{'-': Bad, '+': Good, '@': Faint}
	for line := range strings.Lines(rule.Diff()) {
		s.Line(styles[line[0]], strings.ReplaceAll(strings.TrimSuffix(line, "\n"), "\t", "    "), "")
	}
	if !rule.IsAlwaysRed {
		s.Linef("")
		s.Linef("To excuse one line of a script: # gdgate: ignore %s", rule.ID)
		s.Linef(`To set its level, under [warnings] in gdgate.toml: %s = "error", "warn" or "off"`, rule.ID)
	}
}

// paragraph writes an empty line, and then the text broken at its spaces.
func (s *Screen) paragraph(text string) {
	s.Linef("")
	line := ""
	for word := range strings.FieldsSeq(text) {
		if len(line)+len(word) >= entryWidth {
			s.Linef("%s", line)
			line = ""
		}
		line = strings.TrimPrefix(line+" "+word, " ")
	}
	s.Linef("%s", line)
}
