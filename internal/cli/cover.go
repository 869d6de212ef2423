package cli

import (
	"cmp"
	"errors"

	"gdgate/internal/command/cover"
	"gdgate/internal/command/shard"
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
	Filters       []string `arg:"" optional:"" name:"filter" help:"A path, a glob or part of a suite's name."`
	Min           *float64 `placeholder:"PERCENT" help:"Fail if less than this share of the lines ran."`
	Since         *string  `placeholder:"REV" help:"Count only the lines that have changed since this branch left REV, and name each that never ran."`
}

func (c *coverCommand) Run(a *app) error {
	options := cover.Options{Since: *cmp.Or(c.Since, new("")), Min: c.Min}
	if c.Since != nil && options.Since == "" {
		return errEmptySince
	} else if c.Min != nil && !tomlfile.IsPercentage(*c.Min) {
		return errors.New("--min is a percentage; give 0, or a number from 1 to 100, such as 80")
	}
	p, err := a.load()
	if err != nil {
		return err
	}
	request := a.request(c.Filters...)
	var sources report.Sources
	if c.asked() {
		part, timings, err := c.read()
		if err != nil {
			return err
		}
		request.Shard, request.Timings = new(plan.Shard(part)), timings
		if sources, err = shard.SourcesOf(a.ctx, p); err != nil {
			return err
		}
	}
	resolved, err := plan.Resolve(p, *request)
	if err != nil {
		return err
	}
	measure, err := cover.Prepare(a.ctx, p, options)
	if err != nil {
		return err
	}
	request.Recorder = measure.Recorder
	run, err := a.gate(p, request)
	if err != nil {
		return err
	}
	if err := measure.Enter(a.ctx, run); err != nil {
		return err
	}
	for _, note := range measure.Notes(resolved.Chosen) {
		run.Notes = append(run.Notes, note)
		a.printer().Note(note)
	}
	if part := request.Shard; part != nil {
		run.Shard = shard.Shard(*part).Record(run, p, resolved.Selected, sources, resolved.Fingerprint(a.version(), measure.Settings()))
	}
	a.printer().Coverage(run)
	return a.finish(run)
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
		cover.AddSources(a.ctx, run, p.Project)
	}
	a.printer().Coverage(run)
	return nil
}
