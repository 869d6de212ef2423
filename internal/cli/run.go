package cli

import (
	"cmp"

	"gdgate/internal/plan"
)

type runCommand struct {
	reporting
	shardFlags  `embed:""`
	suiteFlags  `embed:""`
	failedFlag  `embed:""`
	Cached      *bool `negatable:"" help:"Reuse each suite's last pass while the files that it read are unchanged (the default with --staged)."`
	changedFlag `embed:""`
	Since       *string `placeholder:"REV" help:"As --changed, for all that has changed since this branch left REV."`
}

func (c *runCommand) Run(a *app) error {
	request, err := c.request(a)
	if err != nil {
		return err
	}
	since, err := revisionOf(c.Since)
	if err != nil {
		return err
	}
	request.Failed = c.Failed
	// CI is the gate of record, so it reuses results only when it is told to.
	request.Cached = *cmp.Or(c.Cached, new(a.Staged && !inCI()))
	if c.Changed || since != "" {
		request.Changed = &plan.Changes{Since: since}
	}
	return a.perform(preset{request: request, shard: c.shardFlags})
}

type controlsCommand struct{ reporting }

func (*controlsCommand) Run(a *app) error {
	request := a.request()
	request.Scope = plan.ControlsOnly
	return a.perform(preset{request: request})
}
