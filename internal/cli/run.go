package cli

import (
	"cmp"
	"errors"

	"gdgate/internal/plan"
)

// testFlags chooses among the tests of a suite.
type testFlags struct {
	Tests []string `short:"k" name:"test" sep:"none" placeholder:"PATTERN" help:"Only the tests with this in their names. It may be a glob."`
}

type runCommand struct {
	reporting
	shardFlags `embed:""`
	Filters    []string `arg:"" optional:"" name:"filter" help:"A path, a glob or part of a suite's name."`
	testFlags  `embed:""`
	Failed     bool   `help:"Only the suites that were red or unfinished last time."`
	FailFast   bool   `help:"Stop at the first suite that fails."`
	Repeat     int    `default:"1" placeholder:"N" help:"Run each suite N times, and fail if any run does."`
	Seed       *int64 `placeholder:"N" help:"Passed to suites as GDGATE_SEED. Repeats count up from it."`
	Cached     *bool  `negatable:"" help:"Reuse the last passing result if nothing at all has changed (the default with --staged)."`
	Changed    bool   `help:"Only the suites that the uncommitted changes can affect."`
}

func (c *runCommand) Run(a *app) error {
	if err := checkRepeat(c.Repeat); err != nil {
		return err
	}
	request := a.request(c.Filters...)
	request.FailFast, request.Repeat, request.Seed = c.FailFast, c.Repeat, c.Seed
	request.Tests, request.Failed = c.Tests, c.Failed
	// CI is the gate of record, so it never repeats a green.
	request.Cached = *cmp.Or(c.Cached, &a.Staged) && !inCI()
	switch {
	case c.Failed && (c.asked() || c.Changed):
		return errors.New("--failed chooses the suites by itself; leave out --changed and --shard")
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
