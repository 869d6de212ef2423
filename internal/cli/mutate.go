package cli

import (
	"cmp"
	"errors"

	"gdgate/internal/command/mutate"
	"gdgate/internal/command/shard"
	"gdgate/internal/plan/tomlfile"
	"gdgate/internal/report"
	"gdgate/internal/report/terminal"
)

type mutateCommand struct {
	reporting
	Paths    []string `arg:"" optional:"" name:"path" help:"A script, a folder or a glob. Without one, every script of the game."`
	Since    *string  `placeholder:"REV" help:"Only the lines that have changed since this branch left REV."`
	MinScore *float64 `placeholder:"PERCENT" help:"Pass if the suites notice at least this share of the bugs that compile."`
	Shard    *string  `placeholder:"I/N" help:"Try part I of the mutants, split in N. Join the parts with gdgate merge."`
}

func (c *mutateCommand) options() (mutate.Options, error) {
	since, err := revisionOf(c.Since)
	options := mutate.Options{Paths: c.Paths, Since: since, MinScore: c.MinScore}
	switch {
	case err != nil:
		return options, err
	case c.MinScore != nil && !tomlfile.IsPercentage(*c.MinScore):
		return options, errors.New("--min-score is a percentage; give 0, or a number from 1 to 100, such as 80")
	case c.Shard != nil:
		part, _, err := shardFlags{Shard: c.Shard}.read()
		options.Shard = &part
		return options, err
	}
	return options, nil
}

func (c *mutateCommand) Run(a *app) error {
	options, err := c.options()
	if err != nil {
		return err
	}
	p, err := a.load()
	if err != nil {
		return err
	}
	var sources report.Sources
	if options.Shard != nil {
		if sources, err = shard.SourcesOf(a.ctx, p); err != nil {
			return err
		}
	}
	resolved, err := a.resolve(p)
	if err != nil {
		return err
	}
	printer := a.printer()
	run, err := mutate.Run(a.ctx, resolved, options, &terminal.MutationPrinter{Printer: printer})
	if err != nil {
		return a.finishIfInterrupted(report.MutateScope, err)
	}
	if options.Shard != nil {
		run.Shard = options.Shard.Record(run, p, resolved.Selected, sources, resolved.Fingerprint(a.version(), run.Scope, *cmp.Or(c.MinScore, new(-1.0))))
	}
	if run.Mutation != nil {
		printer.MutationEnded(run.Mutation)
		printer.LateControls(run)
	}
	return a.finish(run)
}
