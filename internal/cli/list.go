package cli

import (
	"fmt"
	"strings"

	"gdgate/internal/plan"
	"gdgate/internal/report/terminal"
	"gdgate/internal/sys/text"
	"gdgate/runner"
)

type listCommand struct {
	testFlags `embed:""`
	Filters   []string `arg:"" optional:"" name:"filter" help:"A path, a glob or part of a suite's name."`
	Cached    bool     `help:"Say of each suite whether a run with --cached would reuse it, or which file makes it run."`
}

func (c *listCommand) Run(a *app) error {
	p, err := a.load()
	if err != nil {
		return err
	}
	request := a.request(c.Filters...)
	request.Tests = c.Tests
	resolved, err := plan.Resolve(p, *request)
	// due is nil unless it was asked for. It has the suites that would run, and why.
	var due map[string]string
	if c.Cached && err == nil {
		printer := a.printer()
		due, err = runner.Due(a.ctx, resolved, printer.Began, printer.Note)
		a.screen.Ended()
		if err != nil {
			return err
		}
	}
	switch {
	case err != nil && (len(p.Suites) > 0 || a.Reports.JSON != ""):
		return err
	case a.Reports.JSON != "":
		return a.writeListing(resolved, due)
	case err != nil:
		resolved = plan.Resolved{Plan: p, Request: *a.request()}.Narrow(nil)
	}
	for _, suite := range resolved.Chosen {
		style, lead, detail := terminal.Good, "suite", describe(suite)
		if why, runs := due[suite.Name]; runs {
			style, lead, detail = terminal.Doubt, "runs", why
		} else if due != nil {
			lead = "reused"
		}
		a.screen.Line(style, lead, strings.TrimRight(fmt.Sprintf("%*s%-40s %s", 10-len(lead), "", suite.Name, detail), " "))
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
	if due != nil {
		a.screen.Linef("%s would run, and %d would be reused", text.Plural(len(due), "suite"), len(resolved.Chosen)-len(due))
	} else {
		a.screen.Linef("%s would run", text.Plural(len(resolved.Chosen), "suite"))
	}
	return nil
}

func describeTests(suite plan.Suite) string {
	traits := suite.Traits()
	switch {
	case len(suite.Only) > 0:
		return strings.TrimPrefix(traits.Framework+", only "+strings.Join(suite.Only, " "), ", ")
	case traits.Framework != "":
		return traits.Framework + ", " + text.Plural(len(traits.Tests), "test")
	}
	return ""
}

func describe(suite plan.Suite) string {
	var traits []string
	tests := describeTests(suite)
	for _, trait := range []struct {
		has  bool
		text string
	}{
		{suite.Missing != "", "missing: " + suite.Missing},
		{len(suite.Command) > 0, "command: " + strings.Join(suite.Command, " ")},
		{suite.Path != "" && suite.Path != suite.Name, suite.Path},
		{tests != "", tests},
		{len(suite.Tags) > 0, "tags: " + strings.Join(suite.Tags, " ")},
		{suite.Serial, "serial"},
		{suite.UserDir != "", "user_dir: " + suite.UserDir},
		{suite.Rules.PinnedChecks > 0, "pinned at " + text.Plural(suite.Rules.PinnedChecks, "check")},
	} {
		if trait.has {
			traits = append(traits, trait.text)
		}
	}
	return strings.Join(traits, ", ")
}
