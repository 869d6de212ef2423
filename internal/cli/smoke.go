package cli

import (
	"errors"
	"math/rand/v2"
	"time"

	"gdgate/internal/plan"
	"gdgate/internal/scenerun/smoke"
)

var errDuration = errors.New("--duration must be above zero, such as 5s or 2m")

type smokeCommand struct {
	reporting
	Scenes       []string       `arg:"" optional:"" name:"scene" help:"A scene, a folder or a glob. Without one, the main scene."`
	All          bool           `help:"Run every scene of the game. One that is a child in another runs there."`
	Play         bool           `help:"Also press the input actions and the visible buttons, at random."`
	Duration     *time.Duration `placeholder:"5s" help:"Game time for each scene: 5s, or 20s with --play."`
	Seed         *int64         `placeholder:"N" help:"Seeds the inputs and the game's random numbers, to replay a failure."`
	Repeat       int            `default:"1" placeholder:"N" help:"Run each scene N times, each with the next seed."`
	failFastFlag `embed:""`
	failedFlag   `embed:""`
	shardFlags   `embed:""`
}

func (c *smokeCommand) Run(a *app) error {
	wanted, again := smoke.Request{Scenes: c.Scenes, From: a.dir(), All: c.All, Play: c.Play}, "smoke"
	if err := checkRepeat(c.Repeat); err != nil {
		return err
	}
	request := a.request()
	request.Repeat, request.Seed = c.Repeat, c.Seed
	request.FailFast, request.Failed = c.FailFast, c.Failed
	if c.Play {
		again += " --play"
		if c.Seed == nil {
			request.Seed = new(rand.Int64N(1_000_000))
		}
	}
	if c.Duration != nil {
		if *c.Duration <= 0 {
			return errDuration
		}
		wanted.Duration, again = *c.Duration, again+" --duration="+c.Duration.String()
	}
	addScenes := func(p *plan.Plan, request *plan.Request) (err error) {
		request.Filters, err = smoke.Add(p, wanted)
		return err
	}
	// `gdgate run` knows only the scenes in gdgate.toml, so a scene is run again with this command.
	return a.perform(preset{request: request, shard: c.shardFlags, amend: addScenes, again: again})
}
