package cli

import (
	"cmp"
	"errors"

	"gdgate/internal/plan"
)

type runCommand struct {
	reporting
	shardFlags `embed:""`
	Filters    []string `arg:"" optional:"" name:"filter" help:"A path, a glob or part of a suite's name."`
	FailFast   bool     `help:"Stop at the first suite that fails."`
	Repeat     int      `default:"1" placeholder:"N" help:"Run each suite N times, and fail if any run does."`
	Seed       *int64   `placeholder:"N" help:"Passed to suites as GDGATE_SEED. Repeats count up from it."`
	Cached     *bool    `negatable:"" help:"Reuse the last passing result if nothing at all has changed (the default with --staged)."`
	Changed    bool     `help:"Only the suites that the uncommitted changes can affect."`
}

func (c *runCommand) Run(a *app) error {
	if err := checkRepeat(c.Repeat); err != nil {
		return err
	}
	request := a.request(c.Filters...)
	request.FailFast, request.Repeat, request.Seed = c.FailFast, c.Repeat, c.Seed
	// CI is the gate of record, so it never repeats a green.
	request.Cached = *cmp.Or(c.Cached, &a.Staged) && !inCI()
	switch {
	case c.asked() && (a.Staged || c.Changed):
		return errors.New("shards test a whole checkout; leave out --staged and --changed, or --shard")
	case c.asked():
		return a.judgeShard(request, c.shardFlags)
	case c.Changed:
		request.Changed = &plan.Changes{}
	}
	return a.judge(request)
}

func checkRepeat(times int) error {
	if times < 1 || times > 1_000_000 {
		return errors.New("--repeat must be from 1 to 1000000")
	}
	return nil
}

type checkCommand struct{ reporting }

func (*checkCommand) Run(a *app) error {
	request := a.request()
	request.Scope = plan.CheckOnly
	return a.judge(request)
}

type controlsCommand struct{ reporting }

func (*controlsCommand) Run(a *app) error {
	request := a.request()
	request.Scope = plan.ControlsOnly
	return a.judge(request)
}
