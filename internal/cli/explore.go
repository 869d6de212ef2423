package cli

import (
	"cmp"
	"errors"
	"math/rand/v2"
	"time"

	"gdgate/internal/command/explore"
	"gdgate/internal/plan"
	"gdgate/internal/report/terminal"
)

type exploreCommand struct {
	reporting
	Scene string        `arg:"" optional:"" help:"The scene to start from. Without one, the main scene."`
	Time  time.Duration `default:"2m" placeholder:"2m" help:"How long to search. Shortening the routes to failures comes after."`
	Seed  *int64        `placeholder:"N" help:"Seeds the explorer's choices."`
	Save  bool          `help:"Write the route to each failure as an end-to-end test in tests/."`
	Pack  *string       `placeholder:"FILE" help:"Play this exported pack, and not the project."`
}

func (c *exploreCommand) Run(a *app) error {
	switch {
	case c.Time <= 0:
		return errors.New("--time must be above zero, such as 30s or 10m")
	case c.Save && c.Pack != nil:
		return errors.New("a saved test runs the project, where a fault of the pack may not show; leave out --save or --pack")
	case a.Staged:
		return errors.New("explore plays the working tree, and keeps what it learns there; leave out --staged")
	}
	p, err := a.load()
	if err != nil {
		return err
	}
	pack, err := packFile(c.Pack)
	if err != nil {
		return err
	}
	request := a.request()
	request.Filters, err = explore.Add(p, c.Scene, a.dir(), pack)
	if err != nil {
		return err
	}
	resolved, err := plan.Resolve(p, *request)
	if err != nil {
		return err
	}
	options := explore.Options{Time: c.Time, Seed: *cmp.Or(c.Seed, new(rand.Int64N(1_000_000))), Save: c.Save, Pictures: a.Reports.HTML != ""}
	printer := &terminal.ExplorationPrinter{Printer: a.printer()}
	run, err := explore.Run(a.ctx, resolved, options, printer)
	a.screen.Ended()
	if err != nil {
		return err
	}
	printer.Explored(run)
	return a.finish(run)
}
