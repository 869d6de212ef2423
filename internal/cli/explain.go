package cli

import (
	"fmt"

	"gdgate/gates"
	"gdgate/internal/rules"
)

type explainCommand struct {
	Rule string `arg:"" optional:"" help:"The id of a rule, or a group such as wiring. With none, all rules are listed."`
}

func (c explainCommand) Run(a *app) error {
	id := gates.Kind(c.Rule)
	if rule := rules.Find(id); rule != nil {
		a.screen.Rule(rule)
		return nil
	}
	if group := rules.FindGroup(gates.Reason(id)); group != nil {
		a.screen.Rules(*group)
		return nil
	}
	if id == "" {
		a.screen.Rules(rules.Groups...)
		return nil
	}
	if rule := rules.Nearest(id); rule != nil {
		return fmt.Errorf("there is no rule %q; did you mean %s?", id, rule.ID)
	}
	return fmt.Errorf("there is no rule %q; `gdgate explain` lists them", id)
}
