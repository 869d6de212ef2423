package rules

import (
	"fmt"
	"slices"
	"strings"

	"gdgate/gates"
)

const preface = `# Rules

<!-- Written by "go test ./internal/rules -update" from the rules themselves. Do not edit. -->

Each finding of ` + "`gdgate check`" + ` names its rule, and ` + "`gdgate explain RULE`" + ` prints the rule's entry.
To change a rule's level, or to excuse one line, see [Live with old findings](../warnings.md).
In each example, the lines with a minus are faulty, and those with a plus repair them.
`

// Manual is docs/reference/rules.md.
func Manual() string {
	var page, entries strings.Builder
	page.WriteString(preface)
	for _, group := range Groups {
		members := group.Rules()
		if len(members) == 0 {
			continue
		}
		fmt.Fprintf(&page, "\n| %s (`%s`) | Rule | Default |\n|---|---|---|\n", group.Title, group.Reason)
		fmt.Fprintf(&entries, "\n## %s\n", group.Title)
		for _, rule := range members {
			fmt.Fprintf(&page, "| %s | [`%s`](#%[2]s) | %s |\n", rule.Title, rule.ID, rule.Default())
			fmt.Fprintf(&entries, "\n### %s\n\n%s", rule.ID, rule.Entry())
		}
	}
	return page.String() + entries.String()
}

// Entry is the rule's part of the manual, without its heading.
func (r *Rule) Entry() string {
	return fmt.Sprintf("%s\n\n%s\n\n```diff\n%s```\n", r.Fault, r.Repair, r.Diff())
}

// Default says what becomes of the rule's findings with no settings.
func (r *Rule) Default() string {
	switch {
	case r.IsAlwaysRed:
		return "always red"
	case r.IsOptIn:
		return "off"
	case r.Grade == gates.Guess:
		return "warning"
	}
	return "red"
}

// Diff shows the whole of the planted project, with the changes that make it the healthy one.
func (r *Rule) Diff() string {
	var text strings.Builder
	before, after := map[string][]string{}, map[string][]string{}
	var names []string
	for _, file := range r.Planted.Files() {
		names = append(names, file.Name)
		before[file.Name] = linesOf(file)
	}
	for _, file := range r.Repaired().Files() {
		if !slices.Contains(names, file.Name) {
			names = append(names, file.Name)
		}
		after[file.Name] = linesOf(file)
	}
	for _, name := range names {
		fmt.Fprintf(&text, "@@ %s @@\n", name)
		for _, line := range merge(before[name], after[name]) {
			text.WriteString(strings.TrimRight(line, " ") + "\n")
		}
	}
	return text.String()
}

func linesOf(file ExampleFile) []string {
	return strings.Split(strings.TrimRight(file.Text, "\n"), "\n")
}

// merge puts a minus before each line that goes, and a plus before each that comes.
func merge(before, after []string) (lines []string) {
	for len(before)+len(after) > 0 {
		switch {
		case len(before) > 0 && len(after) > 0 && before[0] == after[0]:
			lines = append(lines, " "+before[0])
			before, after = before[1:], after[1:]
		case len(before) > 0 && !slices.Contains(after, before[0]):
			lines = append(lines, "-"+before[0])
			before = before[1:]
		default:
			lines = append(lines, "+"+after[0])
			after = after[1:]
		}
	}
	return lines
}
