package cli

import (
	"errors"
	"path/filepath"
	"time"

	"gdgate/internal/plan"
	"gdgate/internal/scenerun/export"
	"gdgate/internal/sys/text"
)

type exportCommand struct {
	reporting
	Presets      []string       `arg:"" optional:"" name:"preset" help:"The name of an export preset. Without one, all of them."`
	Pack         *string        `placeholder:"FILE" help:"Test this .pck, .zip or exported program, and export nothing."`
	Duration     *time.Duration `placeholder:"20s" help:"Game time for which each pack is played."`
	Seed         *int64         `placeholder:"N" help:"Seeds the inputs and the game's random numbers."`
	failFastFlag `embed:""`
	shardFlags   `embed:""`
}

func (c *exportCommand) Run(a *app) (err error) {
	wanted, again := export.Request{Presets: c.Presets}, "export"
	wanted.File, err = packFile(c.Pack)
	if err != nil {
		return err
	}
	if c.Pack != nil {
		again += " " + text.ShellWord("--pack="+*c.Pack)
	}
	if c.Duration != nil {
		if *c.Duration <= 0 {
			return errDuration
		}
		wanted.Duration = *c.Duration
		again += " --duration=" + c.Duration.String()
	}
	request := a.request()
	request.Seed, request.FailFast = c.Seed, c.FailFast
	addPresets := func(p *plan.Plan, request *plan.Request) (err error) {
		request.Filters, err = export.Add(p, wanted)
		return err
	}
	return a.perform(preset{request: request, shard: c.shardFlags, amend: addPresets, again: again})
}

// packFile is the absolute path that --pack names, or "" without that flag.
func packFile(flag *string) (string, error) {
	switch {
	case flag == nil:
		return "", nil
	case *flag == "":
		return "", errors.New("--pack is empty; name an exported file, such as build/game.pck")
	}
	return filepath.Abs(*flag)
}
