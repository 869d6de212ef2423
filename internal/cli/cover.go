package cli

import (
	"errors"

	"gdgate/internal/command/cover"
	"gdgate/internal/plan"
	"gdgate/internal/plan/tomlfile"
	"gdgate/internal/report"
	"gdgate/internal/report/ci"
)

// coverageFlags are the reports that only a run with coverage has.
type coverageFlags struct {
	LCOV      string `name:"lcov" placeholder:"FILE" help:"Write the coverage as an LCOV tracefile."`
	Cobertura string `placeholder:"FILE" help:"Write the coverage as Cobertura XML."`
}

func (f coverageFlags) ownReports() []reportFile {
	return []reportFile{{"--lcov", f.LCOV, ".info", ci.LCOV}, {"--cobertura", f.Cobertura, ".xml", ci.Cobertura}}
}

type coverCommand struct {
	reporting
	shardFlags    `embed:""`
	coverageFlags `embed:""`
	suiteFlags    `embed:""`
	failedFlag    `embed:""`
	changedFlag   `embed:""`
	Min           *float64 `placeholder:"PERCENT" help:"Fail if less than this share of the lines ran."`
	Since         *string  `placeholder:"REV" help:"Count only the lines that have changed since this branch left REV, and name each that never ran."`
}

func (c *coverCommand) Run(a *app) error {
	request, err := c.request(a)
	if err != nil {
		return err
	}
	since, err := revisionOf(c.Since)
	switch {
	case err != nil:
		return err
	case c.Min != nil && !tomlfile.IsPercentage(*c.Min):
		return errors.New("--min is a percentage; give 0, or a number from 1 to 100, such as 80")
	case a.Staged && since != "":
		return errors.New("--since counts the lines of the working tree, not those that are staged; leave out --staged or --since")
	}
	request.Failed = c.Failed
	if c.Changed {
		request.Changed = &plan.Changes{Since: since}
	}
	return a.perform(preset{request: request, shard: c.shardFlags, coverage: &cover.Options{Since: since, Min: c.Min}})
}

func (a *app) showCoverage(run *report.Run, measure *cover.Measure) error {
	if err := measure.Enter(a.ctx, run); err != nil {
		return err
	}
	for _, note := range measure.Notes(run) {
		run.Notes = append(run.Notes, note)
		a.printer().Note(note)
	}
	a.printer().Coverage(run)
	return nil
}

// showMergedCoverage takes the sources from the checkout, to which the merge has held the shards.
func (a *app) showMergedCoverage(run *report.Run, asked coverageFlags) error {
	if run.Coverage == nil {
		if asked != (coverageFlags{}) && run.Result() == report.Green {
			return errors.New("the reports hold no coverage; make them with `gdgate cover --shard`, or leave out --lcov and --cobertura")
		}
		return nil
	}
	if p, err := a.load(); err == nil && p.Project != nil {
		cover.AddSources(a.ctx, run, p)
	}
	a.printer().Coverage(run)
	return nil
}
