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
	Failed     bool    `help:"Only the suites that were red or unfinished last time."`
	FailFast   bool    `help:"Stop at the first suite that fails."`
	Repeat     int     `default:"1" placeholder:"N" help:"Run each suite N times, and fail if any run does."`
	Seed       *int64  `placeholder:"N" help:"Passed to suites as GDGATE_SEED. Repeats count up from it."`
	Cached     *bool   `negatable:"" help:"Reuse each suite's last pass while the files that it read are unchanged (the default with --staged)."`
	Changed    bool    `help:"Only the suites that the uncommitted changes can affect."`
	Since      *string `placeholder:"REV" help:"As --changed, for all that has changed since this branch left REV."`
}

func (c *runCommand) Run(a *app) error {
	if err := checkRepeat(c.Repeat); err != nil {
		return err
	}
	request := a.request(c.Filters...)
	request.FailFast, request.Repeat, request.Seed = c.FailFast, c.Repeat, c.Seed
	request.Tests, request.Failed = c.Tests, c.Failed
	// CI is the gate of record, so it reuses results only when it is told to.
	request.Cached = *cmp.Or(c.Cached, new(a.Staged && !inCI()))
	c.Changed = c.Changed || c.Since != nil
	switch {
	case c.Since != nil && *c.Since == "":
		return errEmptySince
	case c.Failed && (c.asked() || c.Changed):
		return errors.New("--failed chooses the suites by itself; leave out --changed and --shard")
	case c.asked() && (a.Staged || c.Changed):
		return errors.New("shards test a whole checkout; leave out --staged and --changed, or --shard")
	case c.asked():
		return a.judgeShard(request, c.shardFlags)
	case c.Changed:
		request.Changed = &plan.Changes{Since: *cmp.Or(c.Since, new(""))}
	}
	return a.judge(request)
}

var errEmptySince = errors.New("--since is empty; name a commit, such as origin/main")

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
