package cli

import (
	"errors"

	"gdgate/internal/command/shard"
	"gdgate/internal/plan"
	"gdgate/internal/report"
	"gdgate/internal/report/terminal"
)

type mergeCommand struct {
	reporting
	coverageFlags `embed:""`
	Files         []string `arg:"" name:"report" help:"The --json report of each shard."`
}

func (c *mergeCommand) inputs() []string { return c.Files }

func (c *mergeCommand) Run(a *app) error {
	parts := make([]shard.Part, len(c.Files))
	for i, file := range c.Files {
		data, err := shard.ReadFile(file)
		if err == nil {
			parts[i], err = shard.ParsePart(file, data)
		}
		if err != nil {
			return err
		}
	}
	if err := shard.OfOneKind(parts); err != nil {
		return err
	}
	checkout, err := a.checkoutSources()
	if err != nil {
		return err
	}
	run := shard.Merge(parts, checkout)
	run.Base = a.cwd
	a.showMerged(run)
	if err := a.showMergedCoverage(run, c.coverageFlags); err != nil {
		return err
	}
	return a.finish(run)
}

// checkoutSources is nil if there is no project here and none was named.
func (a *app) checkoutSources() (*report.Sources, error) {
	p, err := a.load()
	if errors.Is(err, plan.ErrNoProject) && a.Dir == "" {
		a.printer().Note("there is no project here, so the reports are held to each other but not to a checkout")
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	sources, err := shard.SourcesOf(a.ctx, p)
	return &sources, err
}

func (a *app) showMerged(run *report.Run) {
	printer := a.printer()
	printer.Checked(run)
	for _, suite := range run.Suites {
		if suite.Result != report.NotRun {
			printer.SuiteEnded(suite)
		}
	}
	if run.Mutation != nil {
		printer.Mutation(run.Mutation)
	}
	for _, gap := range run.Gaps {
		a.screen.Line(terminal.Bad, "FAIL", "  "+gap)
	}
}
