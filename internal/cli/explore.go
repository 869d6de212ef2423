package cli

import (
	"cmp"
	"errors"
	"math/rand/v2"
	"time"

	"gdgate/internal/command/explore"
	"gdgate/internal/executor/display"
	"gdgate/internal/plan"
	"gdgate/internal/report"
	"gdgate/internal/report/stream"
	"gdgate/internal/report/terminal"
	"gdgate/internal/sys/text"
)

type exploreCommand struct {
	reporting
	Scene  string        `arg:"" optional:"" help:"The scene to start from. Without one, the main scene."`
	Time   time.Duration `default:"2m" placeholder:"2m" help:"How long to search. Shortening the routes to failures comes after."`
	Seed   *int64        `placeholder:"N" help:"Seeds the explorer's choices."`
	Save   bool          `help:"Write the route to each failure as an end-to-end test in tests/."`
	Pack   *string       `placeholder:"FILE" help:"Play this exported pack, and not the project."`
	Replay string        `placeholder:"ID" help:"Only play the route to a failure that was found before."`
	Window bool          `help:"With --replay, show the game in a window, at a person's pace."`
}

func (c *exploreCommand) Run(a *app) error {
	switch {
	case c.Time <= 0:
		return errors.New("--time must be above zero, such as 30s or 10m")
	case c.Save && c.Pack != nil:
		return errors.New("a saved test runs the project, where a fault of the pack may not show; leave out --save or --pack")
	case c.Window && c.Replay == "":
		return errors.New("--window goes with --replay; take that from the line `again:` under a failure")
	case c.Window && !display.Exists():
		return errors.New("there is no display to open a window on; run this on a desktop, or leave out --window")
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
	options.Replay, options.Window = c.Replay, c.Window
	a.useAgain(c.again())
	options.Again = a.again.Run
	printer := &terminal.ExplorationPrinter{Printer: a.printer()}
	run, err := explore.Run(a.ctx, resolved, options, exploring{a.observer(resolved, printer.Printer), printer, a.stream})
	a.screen.Ended()
	if err != nil {
		return err
	}
	printer.Explored(run)
	return a.finish(run)
}

// again is the command with the scene and the pack, which a route needs.
func (c *exploreCommand) again() string {
	command := "explore"
	if c.Scene != "" {
		command += " " + text.ShellWord(c.Scene)
	}
	if c.Pack != nil {
		command += " " + text.ShellWord("--pack="+*c.Pack)
	}
	return command
}

// exploring adds to a run's observer what only a search tells.
type exploring struct {
	report.Observer
	printer *terminal.ExplorationPrinter
	stream  *stream.Stream
}

func (e exploring) Advanced(now report.Progress) {
	e.stream.Advanced(now)
	e.printer.Advanced(now)
}

func (e exploring) Phase(name string) {
	e.stream.Began(name)
	e.printer.Phase(name)
}
