package cli

import (
	"fmt"
	"strings"

	"gdgate/internal/plan"
	"gdgate/internal/report"
	"gdgate/internal/report/terminal"
)

type listCommand struct {
	testFlags `embed:""`
	Filters   []string `arg:"" optional:"" name:"filter" help:"A path, a glob or part of a suite's name."`
}

func (c *listCommand) Run(a *app) error {
	p, err := a.load()
	if err != nil {
		return err
	}
	request := a.request(c.Filters...)
	request.Tests = c.Tests
	resolved, err := plan.Resolve(p, *request)
	switch {
	case err != nil && (len(p.Suites) > 0 || a.Reports.JSON != ""):
		return err
	case a.Reports.JSON != "":
		return a.writeListing(resolved)
	case err != nil:
		resolved = plan.Resolved{Plan: p, Request: *a.request()}.Narrow(nil)
	}
	for _, suite := range resolved.Chosen {
		a.screen.Line(terminal.Good, "suite", strings.TrimRight(fmt.Sprintf("     %-40s %s", suite.Name, describe(suite)), " "))
	}
	for _, control := range resolved.ChosenControls {
		a.screen.Linef("control   %-40s must end as %s", control.Name, control.Reason)
	}
	for _, left := range p.LeftOut {
		style := terminal.Faint
		if left.Warn {
			style = terminal.Doubt
		}
		a.screen.Line(style, "left out", fmt.Sprintf("  %s: %s", left.Path, left.Why))
	}
	for _, text := range p.Notes {
		a.printer().Note(text)
	}
	if err != nil {
		p.LeftOut = nil // shown above
		return p.ErrNoSuites()
	}
	a.screen.Linef("%s would run", report.Plural(len(resolved.Chosen), "suite"))
	return nil
}

func frameworkOf(suite plan.Suite) string {
	switch {
	case suite.Framework == nil:
		return ""
	case len(suite.Only) > 0:
		return suite.Framework.Name + ", only " + strings.Join(suite.Only, " ")
	}
	return suite.Framework.Name + ", " + report.Plural(len(suite.Framework.Tests), "test")
}

func describe(suite plan.Suite) string {
	var traits []string
	for _, trait := range []struct {
		has  bool
		text string
	}{
		{suite.Missing != "", "missing: " + suite.Missing},
		{len(suite.Command) > 0, "command: " + strings.Join(suite.Command, " ")},
		{suite.Path != "" && suite.Path != suite.Name, suite.Path},
		{suite.Kit != nil && len(suite.Only) > 0, "only " + strings.Join(suite.Only, " ")},
		{suite.Framework != nil, frameworkOf(suite)},
		{len(suite.Tags) > 0, "tags: " + strings.Join(suite.Tags, " ")},
		{suite.Serial, "serial"},
		{suite.UserDir != "", "user_dir: " + suite.UserDir},
		{suite.Rules.PinnedChecks > 0, "pinned at " + report.Plural(suite.Rules.PinnedChecks, "check")},
	} {
		if trait.has {
			traits = append(traits, trait.text)
		}
	}
	return strings.Join(traits, ", ")
}
