package cli

import (
	"errors"
	"fmt"

	"gdgate/internal/command/shard"
	"gdgate/internal/plan"
)

type shardFlags struct {
	Shard   *string `placeholder:"I/N" help:"Run part I of the suites, split in N. Join the parts with gdgate merge."`
	Timings string  `placeholder:"FILE" help:"Balance the shards by the times in this JSON report."`
}

func (f shardFlags) asked() bool { return f.Shard != nil || f.Timings != "" }

func (f shardFlags) inputs() []string { return []string{f.Timings} }

func (f shardFlags) read() (part shard.Shard, timings plan.Timings, err error) {
	if f.Shard == nil {
		return part, nil, errors.New("--timings only balances shards; add --shard I/N, or leave it out")
	}
	if part, err = shard.Parse(*f.Shard); err != nil {
		return part, nil, fmt.Errorf("--shard: %w", err)
	}
	if f.Timings != "" {
		if timings, err = shard.ReadTimings(f.Timings); err != nil {
			return part, nil, fmt.Errorf("--timings: %w", err)
		}
	}
	return part, timings, nil
}

// askForShard narrows a request to one part of a split run, if the flags name one.
func (a *app) askForShard(request *plan.Request, flags shardFlags) error {
	changed := request.Changed != nil
	switch {
	case request.Failed && (flags.asked() || changed):
		return errors.New("--failed chooses the suites by itself; leave out --changed and --shard")
	case !flags.asked():
		return nil
	case a.Staged || changed:
		return errors.New("shards test a whole checkout; leave out --staged and --changed, or --shard")
	}
	part, timings, err := flags.read()
	request.Shard, request.Timings = new(plan.Shard(part)), timings
	return err
}
