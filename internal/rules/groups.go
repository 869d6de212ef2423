package rules

import "gdgate/gates"

// Group is the rules that share a reason code.
type Group struct {
	Reason gates.Reason
	// Title heads its part of the manual.
	Title string
}

// Groups is in the order of the manual.
var Groups = []Group{
	{gates.Typecheck, "Files that do not load"},
	{gates.Wiring, "Broken references"},
	{gates.Misuse, "Code that fails when it runs"},
	{gates.Export, "Faults of an exported game"},
	{gates.Unrun, "Tests that never run"},
	{gates.Architecture, "Broken layers"},
	{gates.Muted, "Hidden errors"},
}

// FindGroup returns nil for a reason that no rule has.
func FindGroup(reason gates.Reason) *Group {
	for i := range Groups {
		if Groups[i].Reason == reason {
			return &Groups[i]
		}
	}
	return nil
}

// Rules lists the rules of the group.
func (g Group) Rules() (members []*Rule) {
	for _, rule := range all {
		if rule.Group == g.Reason {
			members = append(members, rule)
		}
	}
	return members
}
