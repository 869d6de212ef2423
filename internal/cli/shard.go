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

// judgeShard is judge for one part of a split run.
func (a *app) judgeShard(request *plan.Request, flags shardFlags) error {
	part, timings, err := flags.read()
	if err != nil {
		return err
	}
	p, err := a.load()
	if err != nil {
		return err
	}
	// Before the import or any suite can write.
	sources, err := shard.SourcesOf(a.ctx, p)
	if err != nil {
		return err
	}
	request.Shard, request.Timings = new(plan.Shard(part)), timings
	resolved, err := plan.Resolve(p, *request)
	if err != nil {
		return err
	}
	run, err := a.gate(p, request)
	if err != nil {
		return err
	}
	run.Shard = part.Record(run, p, resolved.Selected, sources, resolved.Fingerprint(a.version()))
	return a.finish(run)
}
